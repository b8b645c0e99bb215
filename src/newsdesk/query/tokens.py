"""Tokenises and folds documents and queries alike. The database only splits on spaces."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

MAX_TOKEN_CHARACTERS = 100

_POSSESSIVE = re.compile(r"'(?<=[^\s']')s\b")
_INITIALS = re.compile(r"\b[a-z](?:\.[a-z]\b)+")
_AMPERSAND = re.compile(r"\b([a-z]{1,2})&(?=[a-z]{1,2}\b)")
_ASCII_TOKEN = re.compile(r"[a-z0-9]+")

_SPELLINGS = {
    # Letters that Unicode does not decompose, but that people type plainly.
    **dict(zip("øłđðħıəٱىیکة", "olddhieاييكه", strict=True)),
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    **dict.fromkeys("‘’ʼ´", "'"),
    **dict.fromkeys("ʻʿʾـ", ""),
    "\N{ZERO WIDTH SPACE}": " ",
}
_OPTIONAL_MARKS = (
    range(0x0300, 0x0370),  # Latin, Greek and Cyrillic accents
    range(0x0591, 0x05C8),  # Hebrew points
    range(0x0610, 0x06EE),  # Arabic vowels and hamza
    range(0xFE00, 0xFE30),  # variation selectors
    range(0xE0100, 0xE01F0),
)


def tokenise(text: str) -> list[str]:
    """`São Paulo's U.S. ties` gives `sao paulo us ties`. No token holds an underscore."""
    folded = text.lower() if text.isascii() else _fold(text)
    if "'s" in folded:
        folded = _POSSESSIVE.sub("", folded)
    if "." in folded:
        folded = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), folded)
    if "&" in folded:
        # AT&T must not find "at T-Mobile". The wide ampersand is a letter to the database.
        folded = _AMPERSAND.sub(r"\1＆", folded)
    tokens: list[str] = (_ASCII_TOKEN if folded.isascii() else _any_token()).findall(folded)
    if len(folded) > MAX_TOKEN_CHARACTERS:
        return [token[:MAX_TOKEN_CHARACTERS] for token in tokens]
    return tokens


def _fold(text: str) -> str:
    # Composing again restores Hangul syllables and voiced kana.
    return unicodedata.normalize("NFC", "".join(map(_fold_character, text)))


@cache
def _fold_character(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    if unicodedata.category(character) == "So":
        return " "  # or ™ would become letters of the word before it
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(map(_fold_part, plain))


def _fold_part(part: str) -> str:
    category = unicodedata.category(part)
    if category == "Nd":
        return str(unicodedata.digit(part))
    # Other marks, such as Indic and Thai vowels, are spelling and must stay.
    if category == "Cf" or (category == "Mn" and any(ord(part) in r for r in _OPTIONAL_MARKS)):
        return ""
    return _SPELLINGS.get(part, part)


@cache
def _any_token() -> "Pattern[str]":
    """Where words are not spaced, each character is a token and a word is a phrase of them."""
    import regex

    unspaced = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
    spaced = rf"[[\p{{L}}\p{{N}}]--{unspaced}]"
    return regex.compile(
        rf"(?V1){spaced}[{spaced}\p{{M}}＆]*|[{unspaced}&&[\p{{L}}\p{{N}}]]\p{{M}}*"
    )
