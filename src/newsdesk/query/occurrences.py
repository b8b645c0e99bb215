"""Where in a text the words of a query stand."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from newsdesk.query.marks import Mark, marks_of
from newsdesk.query.nodes import Leaf, Near, Term
from newsdesk.query.tokens import tokenise

# Each character of Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean is a token of its own.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_CHUNK = re.compile(
    rf"\S*[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]\S*|[{_UNSPACED}]|[^\s{_UNSPACED}]+"
)
_PUNCTUATION = "\"'“”‘’«»()[]{},.;:!?…—–"

Ranges = list[tuple[int, int]]


def occurrences(leaf: Leaf, texts: tuple[str, ...]) -> list[Ranges]:
    """For each of a document's texts, title first, the ranges of characters at which it occurs."""
    searched = texts[:1] if leaf.column == "title" else texts
    found = [_ranges(leaf, text) for text in searched]
    if leaf.marks and any(found):
        found = _where_marked(leaf, found, _marks_of(texts))
    return found + [[] for _ in texts[len(searched) :]]


def _where_marked(leaf: Leaf, found: list[Ranges], marks: list[list[Mark]]) -> list[Ranges]:
    """The index asks only that the document has the marks. Places that bear them come first."""
    marks = marks[: len(found)]
    for group in leaf.marks:
        places = [sorted(mark.start for mark in some if mark.token in group) for some in marks]
        if not any(places):
            return [[] for _ in found]
        bearing = [
            [(a, b) for a, b in ranges if bisect_left(starts, a - 1) < bisect_left(starts, b)]
            for ranges, starts in zip(found, places, strict=True)
        ]
        found = bearing if any(bearing) else found
    return found


def _ranges(leaf: Leaf, text: str) -> Ranges:
    tokens, offsets, chunks = _tokenised(text)
    found = set()
    for start, end in _close(leaf, tokens) if isinstance(leaf, Near) else _spans(leaf, tokens):
        first, last = (bisect_right(offsets, n) - 1 for n in (start, end - 1))
        found.add(_trimmed(text, chunks[first][0], chunks[last][1]))
    return sorted(found)


def _spans(term: Term, tokens: str) -> Iterator[tuple[int, int]]:
    """From the space before each occurrence in a string of tokens to the space after it."""
    for needle in term.needles:
        at = tokens.find(needle)
        while at >= 0:
            yield at, tokens.index(" ", at + len(needle) - 1)
            at = tokens.find(needle, at + 1)


def _close(near: Near, tokens: str) -> Iterator[tuple[int, int]]:
    """From an occurrence of either side to the next one of the other side."""
    sides = [sorted(_spans(side, tokens)) for side in (near.left, near.right)]
    for firsts, seconds in (sides, sides[::-1]):
        for start, end in firsts:
            n = bisect_left(seconds, (end, 0))
            if n < len(seconds) and tokens.count(" ", end, seconds[n][0]) <= near.distance:
                yield start, seconds[n][1]


_marks_of = lru_cache(maxsize=4)(marks_of)


@lru_cache(maxsize=8)
def _tokenised(text: str) -> tuple[str, list[int], list[tuple[int, int]]]:
    """The tokens as one string, where each chunk starts in that, and its range in the text."""
    chunks = [(m.span(), tokens) for m in _CHUNK.finditer(text) if (tokens := _tokens_of(m[0]))]
    parts = [tokens for _, tokens in chunks]
    return "".join(parts) + " ", [0, *accumulate(map(len, parts))], [span for span, _ in chunks]


@lru_cache(maxsize=2**16)
def _tokens_of(chunk: str) -> str:
    return "".join(f" {token}" for token in tokenise(chunk))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    words = text[start:end]
    return end - len(words.lstrip(_PUNCTUATION)), start + len(words.rstrip(_PUNCTUATION))
