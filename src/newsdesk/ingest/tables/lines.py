"""A file, gzipped or not, as lines of text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from newsdesk.errors import SourceError

MAX_LINE_LENGTH = 10_000_000  # characters, in a line and in a cell
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Offered to the detector so that they are refused, instead of passing for Windows-1252.
_REFUSED_ENCODINGS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5")

_SAMPLE_BYTES = 2**13
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet (.xlsx, .ods) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
}
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_UTF_8_READ_AS_1252 = re.compile("[\udc80-\udcff]|Ã[\xa1-\xbf]|â€")
_SAVE_AS = 'Save it as "CSV UTF-8".'


def read_lines(path: Path) -> Iterator[str]:
    """Lines with their endings. Bytes that do not fit the file's encoding are an error."""
    number = 0
    try:
        encoding = _encoding(path)
        misread = _UTF_8_READ_AS_1252 if encoding == "cp1252" else _UNDECODED_BYTE
        with io.TextIOWrapper(_open(path), encoding, "surrogateescape", newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE_LENGTH), ""), 1):
                if len(line) == MAX_LINE_LENGTH:
                    raise SourceError(
                        f"line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters."
                    )
                if not line.isascii():
                    if misread.search(line):
                        raise SourceError(f"line {number}: the file mixes encodings. {_SAVE_AS}")
                    line = line.removeprefix("\ufeff")  # joined files have one in the middle
                yield line
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        place = f"after line {number}: " if number else ""
        raise SourceError(f"{place}the file is cut short or damaged ({error}).") from error
    except OSError as error:
        raise SourceError(f"cannot be read: {error.strerror}.") from error


def _open(path: Path) -> gzip.GzipFile | io.BufferedReader:
    with path.open("rb") as file:
        start = file.read(4)
    if start in _OTHER_FORMATS:
        raise SourceError(f"this is {_OTHER_FORMATS[start]}, not a text table. {_SAVE_AS}")
    return gzip.open(path) if start.startswith(b"\x1f\x8b") else path.open("rb")


def _encoding(path: Path) -> str:
    import chardet

    encoding = chardet.detect(
        _telling_sample(path), include_encodings=ENCODINGS + _REFUSED_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is None or encoding not in ENCODINGS:
        raise SourceError(f"not text in UTF-8, UTF-16 or Windows-1252. {_SAVE_AS}")
    return encoding


def _telling_sample(path: Path) -> bytes:
    """The first block that is not ASCII, however far in, up to the end of its line."""
    with _open(path) as file:
        first = block = file.read(_SAMPLE_BYTES)
        while block and block.isascii():
            block = file.read(_SAMPLE_BYTES)
        return (block or first) + file.readline(_SAMPLE_BYTES)
