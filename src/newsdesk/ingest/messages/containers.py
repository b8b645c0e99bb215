"""Streams the raw messages of a folder, a tar or zip archive, an mbox or a single file."""

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from newsdesk.errors import SourceError
from newsdesk.ingest.messages.folders import folder_files, passed_over, printable
from newsdesk.ingest.messages.mbox import is_mbox, split_mbox
from newsdesk.records import Skipped

MAX_MESSAGE_BYTES = 50_000_000
TOO_LARGE = f"larger than {MAX_MESSAGE_BYTES // 10**6} MB"
BINARY = "binary file or inner archive"

_BLOCK_BYTES = 2**16
_COMPRESSED = re.compile(rb"(\x1f\x8b\x08)|(BZh[1-9]1AY&SY)|\xfd7zXZ\0")
_LEAD_IN = re.compile(rb"(?:\xef\xbb\xbf)?[\r\n]*")
_HEADER = re.compile(rb"\0{0,8}(?:[ \t].*\n)*+[A-Za-z][\w-]*+:")
_NUMBERED = re.compile(r"(?:^|/)(?!(?:cur|new|\.\.?)/)([^/]+)/\d+(?:\.(?:txt|eml))?(?:\.gz)?$")
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, UnicodeError)


class RawMessage(NamedTuple):
    place: str
    content: bytes
    folder: str | None = None  # the GROUP of GROUP/NUMBER
    folder_is_wrapper: bool = False  # it holds the whole archive, and so names no group


Found = Iterator[RawMessage | Skipped]


def raw_messages(path: Path) -> Found:
    """The same messages in the same order on every call. Damage raises SourceError."""
    if path.is_dir():
        return _folder(path)
    with _reading("at its start"), path.open("rb") as file:
        if file.read(4) in (b"PK\x03\x04", b"PK\x05\x06"):
            return _zip(path)
        file.seek(0)
        start = _decompressed(file).read(tarfile.BLOCKSIZE)
    if not start:
        raise SourceError("the file is empty.")
    if _is_tar(start):
        return _tar(path)
    if _is_binary(start):
        raise SourceError(
            "not a folder, tar, zip, mbox or message that can be read. Export it as an mbox."
        )
    return _file(path, path.name)


def _folder(folder: Path) -> Found:
    for name in folder_files(folder):
        if isinstance(name, Skipped):
            yield name
        else:
            yield from _file(folder / name, name)


def _file(path: Path, name: str) -> Found:
    with _reading(f"in {name}"), path.open("rb") as file:
        yield from _member(file, name)


def _zip(path: Path) -> Found:
    with _reading("in its list of files"), zipfile.ZipFile(path) as archive:
        if {"[Content_Types].xml", "META-INF/manifest.xml"} & set(archive.namelist()):
            raise SourceError(
                "this is a workbook or an office document, not an archive of posts. "
                'Save it as .xlsx or "CSV UTF-8".'
            )
        listed = ((m.filename.replace("\\", "/"), m) for m in archive.infolist())
        members = sorted((m for m in listed if not m[0].endswith("/")), key=lambda m: m[0])
        is_wrapped = _share_a_folder(name for name, _ in members)
        for name, member in members:
            if skipped := passed_over(name, not stat.S_ISLNK(member.external_attr >> 16)):
                yield skipped
                continue
            if member.flag_bits & 1:
                raise SourceError(f"{printable(name)} needs a password. Unpack the archive first.")
            with _reading(f"in {name}"), archive.open(member) as file:
                yield from _member(file, name, is_wrapped and len(_steps(name)) == 2)


def _tar(path: Path) -> Found:
    @cache
    def is_wrapped() -> bool:  # a second pass, which only archives of FOLDER/NUMBER need
        with tarfile.open(path) as archive:
            return _share_a_folder(member.name for member in archive if not member.isdir())

    with _reading("among its files"), path.open("rb") as file, _decompressed(file) as stream:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for member in archive:
                name = member.name
                if member.isdir():
                    continue
                if skipped := passed_over(name, member.isfile()):
                    yield skipped
                    continue
                in_folder = len(_steps(name)) == 2 and _NUMBERED.search(name)
                in_wrapper = bool(in_folder and is_wrapped())
                with _reading(f"in {name}"):
                    content = cast("IO[bytes]", archive.extractfile(member))
                    yield from _member(content, name, in_wrapper)
        # `tarfile` takes a damaged or missing header for the end, which is really a run of zeros.
        if set(stream.read(MAX_MESSAGE_BYTES)) != {0}:
            raise EOFError("the archive has no proper end")


def _member(file: IO[bytes], name: str, in_wrapper: bool = False) -> Found:
    """The messages of one file, which may be compressed and may be an mbox."""
    name, stream = printable(name), _decompressed(file)
    stream.read(lead_in.end() if (lead_in := _LEAD_IN.match(stream.peek())) else 0)
    start = stream.peek()
    numbered = _NUMBERED.search(name)
    folder = numbered[1] if numbered else None
    if _is_binary(start):
        yield Skipped(name, BINARY)
    elif is_mbox(start, name):
        for number, content in enumerate(split_mbox(stream, MAX_MESSAGE_BYTES), 1):
            place = f"{name}, message {number}"
            if content is None:
                yield Skipped(place, TOO_LARGE)
            else:
                yield RawMessage(place, content, folder, in_wrapper)
    elif len(content := stream.read(MAX_MESSAGE_BYTES + 1)) > MAX_MESSAGE_BYTES:
        yield Skipped(name, TOO_LARGE)
    else:
        content = content if b"\n" in start else content.replace(b"\r", b"\n")  # classic Mac OS
        yield RawMessage(name, content, folder, in_wrapper)


def _decompressed(file: Any) -> BufferedReader:
    stream = BufferedReader(file, _BLOCK_BYTES)
    if not (magic := _COMPRESSED.match(stream.peek())):
        return stream
    opener: Any = gzip.open if magic[1] else bz2.open if magic[2] else lzma.open
    return BufferedReader(opener(stream), _BLOCK_BYTES)


def _is_tar(start: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(start, "utf-8", "replace")
    except tarfile.HeaderError:
        return start[257:263] == b"ustar\0"  # a damaged one
    return True


def _is_binary(start: bytes) -> bool:
    if _HEADER.match(start) or start.startswith(b"From "):  # then a NUL is only a stray byte
        return False
    return b"\0" in start or start.startswith(b"%PDF")


def _steps(name: str) -> list[str]:
    return [step for step in name.split("/") if step not in ("", ".")]


def _share_a_folder(names: Iterable[str]) -> bool:
    tops = (s[0] for name in names if len(s := _steps(name)) > 1 and not passed_over(name, True))
    first = next(tops, None)
    return all(top == first for top in tops)


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise SourceError(f"{printable(place)}: {error}. Unpack the archive first.") from error
    except (*_DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise SourceError(f"cannot be read {printable(place)}: {error.strerror}.") from error
        raise SourceError(
            f"cut short or damaged {printable(place)} ({error}). Copy or download it again."
        ) from error
