"""What folding loses: which words are written as names, as abbreviations or with symbols.

A mark is one more token of the index, such as `_name_apple`. No word starts with an underscore.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from newsdesk.query.ordinary import ORDINARY_WORDS
from newsdesk.query.tokens import MAX_TOKEN_CHARACTERS, tokenise

NAME, CAPITALS = "_name_", "_caps_"

_UPPER = "".join(filter(str.isupper, map(chr, range(0x2000))))
_CAPITALISED = re.compile(
    rf"[{_UPPER}](?:(?:\.[A-Z]\b)+|[\w\u0300-\u036f\xad]*(?:&[A-Z]{{1,2}}\b)?)"
)
_ABBREVIATION = re.compile(rf"[{_UPPER}]{{2,5}}s?|[A-Z](?:\.[A-Z]){{1,4}}")
_SMALL_START = re.compile(r"[^\W\d_]{1,20}\Z")  # the i of iPhone
_SHOUTED = re.compile(
    rf"[{_UPPER}]{{2}}[{_UPPER}'’]{{0,30}}(?: [{_UPPER}][{_UPPER}'’]{{0,30}}\b){{3,}}"
)
_LONG_SMALL_WORD = re.compile(
    rf"(?<!\S)(?!with\b|from\b|into\b|over\b|amid\b)[^\W\d_{_UPPER}]{{4}}"
)
_SYMBOLS = re.compile(r"[+#](?<=\w.)[+#]{0,2}(?![^\W\d]|[+#])|[.#@$](?<![^\s(].)(?=[^\W\d_])")
_SYMBOL_NAMES = {"+": "plus", "#": "hash", ".": "dot", "@": "at", "$": "dollar"}
_WORD, _LAST_WORD = re.compile(r"\w+"), re.compile(r"\w+\Z")
_OPENERS = " \t\"'“‘„«([*"
_ENDS_OF_SENTENCES = ".!?:…|•–—\n”"
_ARTICLES = (" a ", " an ", " the ")


class Mark(NamedTuple):
    token: str
    start: int
    end: int


def marks_of(texts: Sequence[str]) -> list[list[Mark]]:
    """The marks of each of one document's texts, which settle each other's doubtful capitals."""
    found: list[list[Mark]] = [list(symbol_marks(text)) if text else [] for text in texts]
    doubtful: list[tuple[int, Mark]] = []
    for number, text in enumerate(texts):
        for mark, certain in _capitals(text) if text else ():
            if certain:
                found[number].append(mark)
            else:
                doubtful.append((number, mark))
    if doubtful:
        certain_tokens = {mark.token for marks in found for mark in marks}
        written = set(" ".join(texts).replace(",", " ").replace(". ", " ").rstrip(".").split())
        for number, mark in doubtful:
            if mark.token in certain_tokens or not _is_ordinary(mark, texts[number], written):
                found[number].append(mark)
    return found


def symbol_marks(text: str) -> Iterator[Mark]:
    """Symbols that belong to a word, as in C++, Disney+ and .NET."""
    for symbols in _SYMBOLS.finditer(text):
        start, end = symbols.span()
        spelled = "".join(_SYMBOL_NAMES[symbol] for symbol in symbols[0])
        if word := _LAST_WORD.search(text, max(start - MAX_TOKEN_CHARACTERS, 0), start):
            for token in tokenise(word[0])[-1:]:
                yield Mark(f"_then{spelled}_{token}", word.start(), end)
        elif word := _WORD.match(text, end):
            for token in tokenise(word[0])[:1]:
                yield Mark(f"_{spelled}_{token}", start, word.end())


def is_abbreviation(word: str) -> bool:
    return bool(_ABBREVIATION.fullmatch(word.removesuffix(".")))


def _capitals(text: str) -> Iterator[tuple[Mark, bool]]:
    """With whether the capital is certain to be the word's own, and not owed to its place."""
    title_case = not _LONG_SMALL_WORD.search(text)
    all_shouted = text.count(" ") > 1 and text.isupper()
    shouted = {place for run in _SHOUTED.finditer(text) for place in range(*run.span())}
    for word in _CAPITALISED.finditer(text):
        start, end = word.span()
        if start and text[start - 1].islower():
            if small := _SMALL_START.search(text, max(start - 20, 0), start):
                start = small.start()
            certain = True
        elif title_case or start < 2 or text[start - 1] != " ":
            certain = False
        elif not (certain := text[start - 2].isalnum()):
            before = text[max(start - 4, 0) : start].rstrip(_OPENERS)
            certain = bool(before) and before[-1] not in _ENDS_OF_SENTENCES
        token, abbreviated = _read(text[start:end])
        if not token:
            continue
        if all_shouted or start in shouted:
            certain = False
        elif abbreviated:
            certain = True
            yield Mark(CAPITALS + token, start, end), True
        yield Mark(NAME + token, start, end), certain


@lru_cache(maxsize=65_536)
def _read(word: str) -> tuple[str, bool]:
    """The token of a capitalised word, and whether it is an abbreviation."""
    # Chinese and Korean put no space after a Latin name.
    latin = re.match(r"[\0-\u1fff]*", word)
    word = latin[0] if latin else word
    return next(iter(tokenise(word)), ""), is_abbreviation(word)


def _is_ordinary(mark: Mark, text: str, written: set[str]) -> bool:
    """The document also writes it in small letters, or it is the Apple of "Bake an Apple Pie"."""
    word = text[mark.start : mark.end].lower()
    if word in written or f"{word}s" in written:
        return True
    if word not in ORDINARY_WORDS:
        return False
    return f" {text[max(mark.start - 5, 0) : mark.start].lower()}".endswith(_ARTICLES)
