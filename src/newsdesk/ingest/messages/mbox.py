"""Cuts an mbox into messages.

The standard library's `mailbox` needs a file on disk, and splits at any line that starts "From ".
"""

import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, dropwhile, pairwise
from typing import IO

# Not every writer escapes "From " in a body, so a separator needs a date or a header after it.
_SEPARATOR = re.compile(
    r"^From (?:.{0,300}[A-Z][a-z]{2} [A-Z][a-z]{2} {1,2}\d\d? \d\d?:\d\d.{0,20} \d{4}.{0,40}\n"
    r"|(?:\S{0,300} ?|.{0,300}\d:\d\d.{0,40})\n[A-Za-z][\w-]{0,80}:\s)",
    re.ASCII | re.MULTILINE,
)
_HEADER = re.compile(r"[A-Za-z][\w-]{0,80}:\s", re.ASCII)
_DATED = re.compile(r".{0,300}\d\d:\d\d:\d\d.{0,20} \d{4}\n")
_ESCAPED = re.compile(rb"^>(?=>*+From )", re.MULTILINE)
_BYTES_AS_THEY_ARE = "latin-1"


def is_mbox(start: bytes, name: str) -> bool:
    """Also when its first line is damaged or lost."""
    text = b"\n".join(start.splitlines()).decode(_BYTES_AS_THEY_ARE).lstrip("\n")
    if _SEPARATOR.match(text) or name.lower().removesuffix(".gz").endswith(("mbox", ".mbx")):
        return True
    if _HEADER.match(text) or not _HEADER.match(text.partition("\n")[2]):
        return False  # one message may well quote a separator
    return bool(_DATED.match(text) or _SEPARATOR.search(text))


def split_mbox(file: IO[bytes], max_bytes: int) -> Iterator[bytes | None]:
    """Each message without its separator and escapes, or None for one over `max_bytes`."""
    with TextIOWrapper(file, _BYTES_AS_THEY_ARE) as text:
        lines: Iterator[str] = dropwhile(str.isspace, text)
        if _HEADER.match(first := next(lines, "")):
            lines = chain([first], lines)
        message: list[str] = []
        size = 0
        for line, following in pairwise(chain(lines, [""])):
            if line.startswith("From ") and _SEPARATOR.match(line + following):
                yield _unescaped(message) if size <= max_bytes else None
                message, size = [], 0
            elif (size := size + len(line)) <= max_bytes:
                message.append(line)
        yield _unescaped(message) if size <= max_bytes else None


def _unescaped(lines: list[str]) -> bytes:
    return _ESCAPED.sub(b"", "".join(lines).encode(_BYTES_AS_THEY_ARE))
