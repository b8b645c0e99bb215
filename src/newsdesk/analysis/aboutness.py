"""Whether a text is about a description, given how alike the models find the two.

The numbers are the best for 216 subject tags of the New York Times: see docs/models.md.
"""

import re

from newsdesk.analysis.stopwords import stop_words
from newsdesk.phrasing import lead
from newsdesk.records import SUBJECT

TEXT_READ = 1_200  # characters, which hold the lead
MAX_TITLE = 400
MIN_STATIC = 0.15  # nineteen English texts in twenty stay below, and need no transformer
OWN_WORDS_WEIGHT = 0.1
ENGLISH_BAR = 0.29  # for the mean of the static and the transformer's similarity
MULTILINGUAL_BAR = 0.34
CERTAIN_ABOVE_BAR = 0.35
WORDINGS = ("{}", "News about {}")  # of an English description. Their mean is compared

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ers?|es|ing|ed|(?<!s)s|e|y)$")


def passage(title: str | None, text: str | None) -> str:
    """What the models read of a document."""
    parts = " ".join((title or "")[:MAX_TITLE].split()), lead((text or "")[:TEXT_READ])
    return ". ".join(dict.fromkeys(filter(None, parts)))


class OwnWords:
    """The description's own words, in any inflection."""

    def __init__(self, description: str, language: str) -> None:
        words = set(_WORD.findall(description.lower()))
        self._stems = {_stem(word) for word in words - stop_words(language) or words}

    def share_in(self, text: str) -> float:
        lower = text.lower()
        if not any(stem in lower for stem in self._stems):
            return 0
        return len(self._stems.intersection(map(_stem, _WORD.findall(lower)))) / len(self._stems)


def relevance(similarity: float, own_words: float, bar: float) -> float | None:
    """From 0.5 to 1, or None if the text is about something else."""
    margin = similarity + OWN_WORDS_WEIGHT * own_words - bar
    if margin < 0:
        return None
    return round(SUBJECT + (1 - SUBJECT) * min(1, margin / CERTAIN_ABOVE_BAR), 3)


def _stem(word: str) -> str:
    return _ENDING.sub("", word)
