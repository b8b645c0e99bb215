"""Reviews as keys: a signature to compare by, and the index keys that find candidates."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from newsdesk.ingest.identity import key_of
from newsdesk.records import Entry

RUN_WORDS = 5  # an anchor is a run of this many words
INNER_ANCHORS = 3
# The top bits of a key are its item's, so that a review's keys share a page of the index.
KEY_BITS = 40
KEY_MASK = 2**KEY_BITS - 1

_FIRST_LETTER, _LETTERS = 0x100, 0x700  # of a signature: two bytes each in UTF-8
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BREAKS = string.punctuation.encode() + bytes(range(32))
_FOLD = bytes.maketrans(
    _BREAKS + string.ascii_uppercase.encode(), b" " * len(_BREAKS) + string.ascii_lowercase.encode()
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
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
        return self.item & ~KEY_MASK | key_of(str(self.item), *map(str, parts)) & KEY_MASK


def review_keys(entries: Sequence[Entry]) -> list[Review]:
    if not entries:
        return []
    texts = [_folded(entry.text) or _folded(entry.title) for entry in entries]
    sizes: list[int] = []

    def word_hashes(text: bytes) -> "map[int]":
        words = text.split() or [b""]
        sizes.append(len(words))
        return map(crc32, words)

    hashes = np.fromiter(chain.from_iterable(map(word_hashes, texts)), np.uint32)
    letters = (hashes % _LETTERS + _FIRST_LETTER).astype("<u4").tobytes().decode("utf-32-le")
    items = [_item_key(entry.item) for entry in entries]
    starts = np.cumsum(sizes) - sizes
    anchors, pivots = _anchors(hashes, starts, np.array(sizes), np.array(items, np.int64))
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
            entries, texts, items, starts.tolist(), sizes, anchors, pivots, strict=True
        )
    ]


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
        text = _NOT_ASCII.sub(lambda found: _plain(found[0]), unicodedata.normalize("NFC", text))
    folded = text.encode().translate(_FOLD).rstrip()
    if folded.endswith(b"more") and (found := _READ_MORE.search(folded, len(folded) - 60)):
        return folded[: found.start()].rstrip()
    return folded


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
    return crc32(letters) << 31 ^ crc32(letters[::-2])


@lru_cache(maxsize=2**16)
def _item_key(item: str | None) -> int:
    return key_of("".join(item.casefold().split())) if item else 0


def _author_key(author: str) -> int:
    name = _folded(author).replace(b" ", b"")
    return 0 if name in _NOBODY else key_of(name.decode())
