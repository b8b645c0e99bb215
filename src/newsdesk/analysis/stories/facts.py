"""Names, places and numbers that disagree, as evidence that two headlines report two events.

A model rates "Earthquake kills dozens in Chile" and "Earthquake kills dozens in Nepal" as alike.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from newsdesk.analysis.countries.tagging import country_mentions
from newsdesk.analysis.stories.headlines import Headline, HeadlineFeatures, words_of
from newsdesk.analysis.stories.vectors import Matrix, averaging, occurrences
from newsdesk.analysis.stories.window import MAX_WINDOW

# Each is small, since a toll rises and reports of one event name different people.
PLACES_PENALTY = 0.05
NAMES_PENALTY = 0.06
NUMBERS_PENALTY = 0.05

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_INNER_CAPITAL = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ]\w+")
_LOWER_CASE_WORD = re.compile(r" [a-z]{5}")  # a title without one may be in Title Case


class Facts(NamedTuple):
    places: list[str]
    names: list[str]
    numbers: list[str]


def disagreement(clusters: Sequence[Sequence[Headline]]) -> Matrix:
    """For each two clusters, a penalty for each kind of fact that both give and do not share."""
    headlines = [headline.features for cluster in clusters for headline in cluster]
    mean = averaging(list(map(len, clusters)))
    places, names, numbers = zip(*map(_facts, headlines), strict=True)
    # A name may stand where its capital tells nothing, so it is looked for among all the words.
    words = [f"{h.words} {h.lead_words}".split() for h in headlines]
    total = np.zeros((len(clusters), len(clusters)), np.float32)
    for penalty, facts, among in (
        (PLACES_PENALTY, places, places),
        (NAMES_PENALTY, names, words),
        (NUMBERS_PENALTY, numbers, numbers),
    ):
        giving = mean @ np.fromiter(map(bool, facts), np.float32)
        if len(rows := np.flatnonzero(giving)) > 1:
            both = occurrences([*facts, *among])
            if facts is names:  # an event has several, and a topic shares only one of them
                both.data[: both.indptr[len(facts)]] = [1 / len(f) for f in facts for _ in f]
            given, said = mean[rows] @ both[: len(facts)], mean[rows] @ both[len(facts) :]
            shared = (given @ said.T).toarray()
            unshared = np.outer(giving[rows], giving[rows]) - np.maximum(shared, shared.T)
            total[np.ix_(rows, rows)] += penalty * np.maximum(unshared, 0)
    return total


@lru_cache(maxsize=MAX_WINDOW)
def _facts(headline: HeadlineFeatures) -> Facts:
    title, lead = headline.title, headline.lead
    in_title, in_lead = country_mentions(title, lead, headline.language)
    cased = f"{title}. {lead}" if _LOWER_CASE_WORD.search(title) else lead
    # Other languages inflect names, spell them in their own way, or capitalise every noun.
    names = _INNER_CAPITAL.findall(cased) if headline.language == "en" else []
    return Facts(
        places=list({mention.country for mention in (*in_title, *in_lead)}),
        names=words_of(" ".join(names), "en"),
        numbers=list({re.sub("[.,]", "", number) for number in _NUMBER.findall(title)}),
    )
