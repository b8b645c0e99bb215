"""Reviews as keys: a signature to compare by, and the index keys that find candidates."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from newsdesk.ingest.identity import key_of
from newsdesk.records import Entry

RUN_WORDS = 5  # an anchor is a run of this many words
INNER_ANCHORS = 3
# The top bits of a key are its item's, so that a review's keys share a page of the index.
KEY_BITS = 40
KEY_MASK = (1 << KEY_BITS) - 1

_ROWS_AT_ONCE = 200  # their arrays fit in the processor's cache
_FIRST_LETTER, _LETTERS = 0x100, 0x700  # of a signature: two bytes each in UTF-8
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FIRST_BYTES = np.array([256**n - 1 for n in range(9)], np.uint64)
_BREAKS = string.punctuation.encode() + bytes(range(32))
_FOLD = bytes.maketrans(
    _BREAKS + string.ascii_uppercase.encode(), b" " * len(_BREAKS) + string.ascii_lowercase.encode()
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")  # found faster than with +
# Thai, Lao, Burmese, Khmer, kana and Han, which put no spaces between words.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]"
)
_READ_MORE = re.compile(rb"(?:read *more *)+$")
_NOBODY = frozenset({b"", b"anonymous", b"anon", b"guest", b"aguest", b"unknown", b"deleted"})


class Review(NamedTuple):
    """A review's keys. 0 stands for a field that the row lacks."""

    item: int
    site: int  # the row's own source
    external_id: int
    author: int
    day: int  # YYYYMMDD
    title: int
    rating: int
    wording: int  # of the text, without case, spaces and punctuation
    signature: str  # one letter for each word
    unit: int  # letters of the signature to a word: 2 in scripts without spaces
    anchors: list[int]  # index keys: the opening, the close, and runs of words between
    pivot: int  # where the first of those runs starts

    def key(self, *parts: object) -> int:
        return self.item ^ key_of(*map(str, parts)) & KEY_MASK


def review_keys(entries: Sequence[Entry]) -> list[Review]:
    starts = range(0, len(entries), _ROWS_AT_ONCE)
    return [review for n in starts for review in _keys(entries[n : n + _ROWS_AT_ONCE])]


def _keys(entries: Sequence[Entry]) -> list[Review]:
    # A text without a word gets one, which no folded text holds.
    texts = [_folded(entry.text) or _folded(entry.title) or b"-" for entry in entries]
    hashes, starts = _word_hashes(texts)
    sizes = np.diff(starts, append=len(hashes))
    letters = (hashes % _LETTERS + _FIRST_LETTER).astype("<u4").tobytes().decode("utf-32-le")
    items = [_item_key(entry.item) for entry in entries]
    anchors, pivots = _anchors(hashes, starts, sizes, np.array(items, np.int64))
    return [
        Review(
            item,
            key_of(entry.source.lower()) if entry.source else 0,
            key_of(entry.external_id) if entry.external_id else 0,
            _author_key(entry.author) if entry.author else 0,
            int(entry.published[:10].replace("-", "")) if entry.published else 0,
            crc32(_folded(entry.title).replace(b" ", b"")) if entry.text else 0,
            0 if entry.rating is None else crc32(str(entry.rating).encode()),
            _wording_key(text),
            letters[start : start + size],
            1 if text.isascii() or 2 * len(_UNSPACED.findall(text.decode())) < size else 2,
            keys if size >= RUN_WORDS else [],
            pivot,
        )
        for entry, text, item, start, size, keys, pivot in zip(
            entries, texts, items, starts.tolist(), sizes.tolist(), anchors, pivots, strict=True
        )
    ]


def _word_hashes(texts: list[bytes]) -> tuple[np.ndarray, np.ndarray]:
    """A hash of every word, and where each text's begin. Most words fit in one 64-bit number."""
    joined = b" ".join([b"", *texts, b" " * 8])
    is_space = np.frombuffer(joined, np.uint8) == ord(" ")
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    lengths = ends - starts
    eight_bytes = np.ndarray(len(joined) - 7, "<u8", joined, strides=(1,))
    hashes = (eight_bytes[starts] & _FIRST_BYTES.take(lengths, mode="clip")) * _MIXER
    long = np.flatnonzero(lengths > 8)
    hashes[long] += eight_bytes[ends[long] - 8] * np.uint64(3) + lengths[long].astype(np.uint64)
    longer = long[lengths[long] > 16]
    spans = zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    hashes[longer] = [crc32(joined[start:end]) for start, end in spans]
    hashes = (hashes ^ hashes >> np.uint64(29)) * _MIXER >> np.uint64(32)
    offsets = np.cumsum([0, *(len(text) + 1 for text in texts[:-1])])
    return hashes.astype(np.uint32), np.searchsorted(starts, offsets, side="right")


def _anchors(
    hashes: np.ndarray, starts: np.ndarray, sizes: np.ndarray, items: np.ndarray
) -> tuple[list[list[int]], list[int]]:
    """The inner runs are those with the lowest hashes, on which two cut copies mostly agree."""
    padded = np.concatenate([hashes, np.zeros(RUN_WORDS, np.uint32)]).astype(np.uint64)
    runs = np.zeros(len(hashes), np.uint64)
    for offset in range(RUN_WORDS):
        runs += padded[offset : offset + len(hashes)]
        runs *= _MIXER
    # Below its hash each run carries its place, so that a minimum also says where it lies.
    place_bits = 63 - KEY_BITS
    places = np.arange(len(hashes)) - np.repeat(starts, sizes)
    ranked = (runs >> np.uint64(64 - KEY_BITS)).view(np.int64) << place_bits
    ranked |= places & (2**place_bits - 1)
    last = np.maximum(starts + sizes - RUN_WORDS, starts)
    chosen, taken = [ranked[starts], ranked[last]], np.iinfo(np.int64).max
    for back in range(1, RUN_WORDS):  # these runs reach into the next review
        ranked[np.maximum(starts + sizes - back, starts)] = taken
    for _ in range(INNER_ANCHORS):
        lowest = np.minimum.reduceat(ranked, starts)
        lowest = np.where(lowest == taken, chosen[0], lowest)
        ranked[starts + (lowest & (2**place_bits - 1))] = taken
        chosen.append(lowest)
    keys = (np.stack(chosen) >> place_bits ^ items).T
    return keys.tolist(), (chosen[2] & (2**place_bits - 1)).tolist()


def _folded(text: str) -> bytes:
    """Lower-case words between spaces, without a trailing "Read more"."""
    if not text.isascii():
        text = _NOT_ASCII.sub(_plain_run, unicodedata.normalize("NFC", text))
    folded = text.encode().translate(_FOLD).rstrip()
    if folded.endswith(b"more") and (found := _READ_MORE.search(folded, len(folded) - 60)):
        return folded[: found.start()].rstrip()
    return folded


def _plain_run(found: re.Match[str]) -> str:
    return "".join(map(_plain, found[0]))


@lru_cache(maxsize=20_000)
def _plain(character: str) -> str:
    if character in "ıİ":  # Turkish, whose case other software changes as if it were English
        return "i"
    if unicodedata.category(character)[0] in "PZC" or character in "»›→":
        return " "
    character = unicodedata.normalize("NFKC", character).casefold()
    return f" {character} " if _UNSPACED.match(character) else character


def _wording_key(text: bytes) -> int:
    letters = text.translate(None, b" ")
    return len(letters) << 32 | crc32(letters)


@lru_cache(maxsize=2**16)
def _item_key(item: str | None) -> int:
    return key_of("".join(item.casefold().split())) if item else 0


def _author_key(author: str) -> int:
    name = _folded(author).replace(b" ", b"")
    return 0 if name in _NOBODY else key_of(name.decode())
