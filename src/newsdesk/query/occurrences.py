"""Where in a text the words of a query stand."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from newsdesk.query.nodes import Term
from newsdesk.query.tokens import tokenise

# Each character of Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean is a token of its own.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_CHUNK = re.compile(
    rf"\S*[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]\S*|[{_UNSPACED}]|[^\s{_UNSPACED}]+"
)
_PUNCTUATION = "\"'“”‘’«»()[]{},.;:!?…—–"


def occurrences(leaf: Term, text: str) -> list[tuple[int, int]]:
    """The ranges of characters at which it occurs, in the order of reading."""
    tokens, offsets, chunks = _tokenised(text)
    found = set()
    for needle in leaf.needles:
        at = tokens.find(needle)
        while at >= 0:
            first, last = (bisect_right(offsets, n) - 1 for n in (at, at + len(needle) - 2))
            found.add(_trimmed(text, chunks[first][0], chunks[last][1]))
            at = tokens.find(needle, at + 1)
    return sorted(found)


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
