"""Reviews as words, and the phrases that those words form, such as "front desk"."""

import re
import sys
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import regex

from newsdesk.analysis.sentences import split_sentences
from newsdesk.analysis.stopwords import stop_words

MAX_CHARACTERS = 5_000  # of one review
MAX_WORD_LETTERS = 40
MIN_ASSOCIATION = 0.3  # normalised pointwise mutual information, from -1 to 1
# A stop word keeps its place, marked, since it can stand inside a phrase: "value for money".
STOP = "-"
BREAK = ""  # where punctuation or a number stood, which no phrase spans

# Scripts that put no space between words are read character by character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_LETTERS = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+"
_TOKEN = regex.compile(rf"(?V1)([{_UNSPACED}]\p{{M}}*|{_LETTERS}(?:'{_LETTERS})*)|[^\s\p{{L}}-]+")
_ASCII_TOKEN = re.compile(r"([a-z]+(?:'[a-z]+)*)|[^\sa-z-]+")  # the same, and much faster

Sentence = list[str]


class Text(NamedTuple):
    title: str
    text: str
    language: str | None


def sentences_of(review: Text) -> list[Sentence]:
    stops = _marked_stop_words(review.language)
    return [
        [stops.get(word) or _plain(word, stops) for word in _tokens(sentence)]
        for part in (review.title, review.text)
        for sentence in split_sentences(part[:MAX_CHARACTERS], review.language)
    ]


def spelling(text: str) -> str:
    """A word or phrase as the models know it."""
    return " ".join(filter(None, (_plain(word, {}).lstrip(STOP) for word in _tokens(text))))


def learn_phrases(sentences: Sequence[Sentence], min_count: int) -> set[str]:
    """Pairs of words that keep each other's company far more often than chance would have it."""
    from gensim.models.phrases import Phrases

    stops = frozenset(word for words in sentences for word in words if word.startswith(STOP))
    learner = Phrases(
        (run for words in sentences for run in _runs(words)),
        min_count=min_count,
        threshold=MIN_ASSOCIATION,
        scoring="npmi",
        delimiter=" ",
        connector_words=stops,
    )
    return {phrase.replace(STOP, "") for phrase in learner.export_phrases()}


def terms_of(sentences: Iterable[Sentence], phrases: Container[str]) -> list[str]:
    """The words other than stop words, in order, and each phrase after its last word."""
    terms = []
    for words in sentences:
        opening = ""
        for word in words:
            if word == BREAK:
                opening = ""
            elif word[0] == STOP:
                opening = opening and f"{opening} {word[1:]}"
            else:
                terms.append(word)
                if opening and (phrase := f"{opening} {word}") in phrases:
                    terms.append(sys.intern(phrase))
                opening = word
    return terms


def _tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return _ASCII_TOKEN.findall(text) if text.isascii() else _TOKEN.findall(text)


def _plain(word: str, stops: dict[str, str]) -> str:
    if len(word) > MAX_WORD_LETTERS:
        return BREAK
    if "'" in word:
        word = re.sub(r"^(?:[cdjlmnst]|qu)'|'s$", "", word)  # l'hôtel, the hotel's
        if word in stops:
            return stops[word]
    return sys.intern(STOP + word if len(word) == 1 and word.isascii() else word)


def _runs(words: Sentence) -> Iterator[Sentence]:
    start = 0
    for end, word in enumerate([*words, BREAK]):
        if word == BREAK:
            if end > start:
                yield words[start:end]
            start = end + 1


@cache
def _marked_stop_words(language: str | None) -> dict[str, str]:
    return {word: STOP + word for word in stop_words(language)}
