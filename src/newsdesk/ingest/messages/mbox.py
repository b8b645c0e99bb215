"""Cuts an mbox into messages, block by block.

The standard library's `mailbox` needs a file on disk, and splits at any line that starts "From ".
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

# Not every writer escapes "From " in a body, so a separator needs a date or a header after it.
_FROM_LINE = (
    rb"From (?:.{0,300}[A-Z][a-z]{2} [A-Z][a-z]{2} {1,2}\d\d? \d\d?:\d\d.{0,20} \d{4}.{0,40}\n"
    rb"|(?:\S{0,300} ?\r?|.{0,300}\d:\d\d.{0,40})\n[A-Za-z][\w-]{0,80}:\s)"
)
_START = re.compile(_FROM_LINE)
_SEPARATOR = re.compile(rb"\n(?=%s)" % _FROM_LINE)
_HEADER = re.compile(rb"[A-Za-z][\w-]{0,80}:\s")
_DATED = re.compile(rb".{0,300}\d\d:\d\d:\d\d.{0,20} \d{4}\r?\n" + _HEADER.pattern)
_LONGEST_SEPARATOR = 512
_STAND_IN = b"From - Thu Jan  1 00:00:00 1970\n"
_ESCAPED = re.compile(rb"\n>(?=>*+From )")


def is_mbox(start: bytes) -> bool:
    return _START.match(start) is not None


def mended_start(start: bytes, name: str) -> bytes:
    """The start with a separator, if it is that of an mbox whose first line is damaged or lost."""
    if is_mbox(start):
        return start
    is_named = name.lower().removesuffix(".gz").endswith(("mbox", ".mbx"))
    if _HEADER.match(start):  # one message may well quote a separator
        return _STAND_IN + start if is_named else start
    rest = start.partition(b"\n")[2]
    if _HEADER.match(rest) and (is_named or _DATED.match(start) or _SEPARATOR.search(start)):
        return _STAND_IN + rest
    return _STAND_IN + start if is_named and _SEPARATOR.search(start) else start


def split_mbox(blocks: Iterable[bytes], max_bytes: int) -> Iterator[bytes | None]:
    """Each message without its separator and escapes, or None for one over `max_bytes`."""
    pieces: list[bytes] = []
    size = 0
    for piece, is_last in _pieces(blocks):
        size += len(piece)
        if size <= max_bytes:
            pieces.append(piece)
        if is_last:
            yield _unwrapped(b"".join(pieces)) if size <= max_bytes else None
            pieces, size = [], 0


def _pieces(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """The same bytes, cut so that each piece lies in one message, and whether it ends that."""
    rest = b""
    for block in chain(filter(None, blocks), [b""]):
        data, start = rest + block, 0
        settled = len(data) - _LONGEST_SEPARATOR if block else len(data)
        for separator in _SEPARATOR.finditer(data):
            if separator.start() >= settled:
                break
            yield data[start : separator.end()], True
            start = separator.end()
        end = max(start, settled)
        yield data[start:end], not block
        rest = data[end:]


def _unwrapped(message: bytes) -> bytes:
    return _ESCAPED.sub(b"\n", message).partition(b"\n")[2]
