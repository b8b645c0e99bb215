"""How much each word and phrase says about an item."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from newsdesk.analysis.similar.phrases import MAX_CHARACTERS, Text
from newsdesk.analysis.stopwords import base_language

MAX_TERMS = 200_000
PHRASE_WEIGHT = 0.7  # its words count too
NAME_BONUS = 0.3
NAME_SHARE = 0.3  # of its uses with a capital, from which a term is taken for a name
SMOOTHING = 0.3
CAPITALISED_NOUNS = {"de", "lb"}
_INSIDE_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},] )\p{L}+")


class Weight(NamedTuple):
    wording: float  # for finding the very same term
    kind: float  # for its word vector. None for names, so that a kind is found in other cities


def learn_weights(
    items: Sequence[list[list[str]]], texts: Iterable[Text]
) -> tuple[dict[str, Weight], float]:
    """The weights of terms that two items have, and the weight of any rarer term.

    A term weighs more the fewer items have it, and the more an item's reviewers agree on it:
    "shuttle" recurs in one hotel's reviews, whereas "husband" is spread by chance.
    """
    holders: Counter[str] = Counter()
    reviews: Counter[str] = Counter()
    agreeing: Counter[str] = Counter()
    for item in items:
        for term, count in Counter(term for terms in item for term in set(terms)).items():
            holders[term] += 1
            reviews[term] += count
            agreeing[term] += _pairs(count)
    same_item = sum(_pairs(len(item)) for item in items) / (_pairs(sum(map(len, items))) or 1)
    capitals = _capital_shares(texts)
    shared = sorted((-count, term) for term, count in holders.items() if count > 1)
    weights = {}
    for _, term in shared[:MAX_TERMS]:
        rarity = math.log((len(items) + 1) / holders[term])
        by_chance = _pairs(reviews[term]) * same_item
        agreement = math.log1p((agreeing[term] + SMOOTHING) / (by_chance + SMOOTHING))
        words = term.split()
        name = (capitals.get(words[0], 0) + capitals.get(words[-1], 0)) / 2
        wording = rarity * agreement**0.5 * (1 + NAME_BONUS * name)
        weights[term] = Weight(
            round(wording * (PHRASE_WEIGHT if len(words) > 1 else 1), 4),
            round(rarity * agreement**1.5, 4) if name < NAME_SHARE else 0,
        )
    return weights, math.log(1 + len(items) / 2)


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def _capital_shares(texts: Iterable[Text]) -> dict[str, float]:
    spellings: Counter[str] = Counter()
    for review in texts:
        if base_language(review.language) not in CAPITALISED_NOUNS:
            spellings.update(_INSIDE_A_SENTENCE.findall(review.text[:MAX_CHARACTERS]))
    capitalised: Counter[str] = Counter()
    for word, count in spellings.items():
        if not word.islower():
            capitalised[word.lower()] += count
    return {word: count / (count + spellings[word] + 0.5) for word, count in capitalised.items()}
