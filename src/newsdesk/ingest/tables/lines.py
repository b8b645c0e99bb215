"""A file, gzipped or not, as lines of text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from newsdesk.errors import SourceError

MAX_LINE_LENGTH = 10_000_000  # characters, in a line and in a cell
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_LINES_SAMPLED = 200
_WORDS_SHOWN = 4
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive, or a workbook other than .xlsx (.ods, .xlsb, .numbers)",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF",
}
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
# What UTF-8, and the encodings of other scripts, look like when they are taken for Windows-1252.
_NOT_WESTERN = re.compile("[\udc80-\udcff]|Ã[\xa1-\xbf]|â€|[\xbf-\xff]{5}")
_SAVE_AS = 'Save it as "CSV UTF-8".'
_OR_NAME = "Or name its encoding in the collection, as in `encoding: windows-1250`."


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Lines with their endings. Bytes that do not fit the file's encoding are an error."""
    number = 0
    try:
        fault = f"the text is not {encoding}" if encoding else "the encoding is mixed or unknown"
        encoding = encoding or guess_encoding(path)
        misread = _NOT_WESTERN if encoding == "cp1252" else _UNDECODED_BYTE
        with io.TextIOWrapper(_open(path), encoding, "surrogateescape", newline="") as text:
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE_LENGTH), ""), 1):
                if len(line) == MAX_LINE_LENGTH:
                    raise SourceError(
                        f"line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters."
                    )
                if not line.isascii():
                    if misread.search(line):
                        raise SourceError(f"line {number}: {fault}. {_SAVE_AS} {_OR_NAME}")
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


def guess_encoding(path: Path) -> str:
    if not (sample := _telling_sample(path)):
        return "utf-8"
    import chardet

    guess = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)
    return guess["encoding"] or "utf-8"


def guessed_words(path: Path) -> list[str]:
    """If the file is taken for Windows-1252, a few words by which a person can tell if it is."""
    if guess_encoding(path) != "cp1252":
        return []
    words = re.findall(r'[^\0- ,;|"]{1,30}', _telling_sample(path).decode("cp1252", "replace"))
    return list(dict.fromkeys(word for word in words if not word.isascii()))[:_WORDS_SHOWN]


def _telling_sample(path: Path) -> bytes:
    """The first lines that are not plain ASCII, however far in. The others would drown them."""
    with _open(path) as file:
        return b"".join(islice((line for line in file if not line.isascii()), _LINES_SAMPLED))
