"""An item's vector and distinctive terms, from its reviews and the models alone."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from newsdesk.analysis.similar.arrays import Array, to_bytes, unit
from newsdesk.analysis.similar.doc2vec import Inference
from newsdesk.analysis.similar.models import Models
from newsdesk.analysis.similar.neighbours import COLUMNS, Space, discounted, vector_of
from newsdesk.analysis.similar.phrases import Text, sentences_of, terms_of
from newsdesk.analysis.similar.words import DIMENSIONS

MAX_REVIEWS = 100  # an item's latest
VECTOR_TERMS = 250
LISTED_TERMS = 150
ENOUGH_AGREED = 5
LISTED_PHRASE_BONUS = 2  # a phrase tells a reader more than a word
# The mean of word vectors is noise for a few reviews, so its share grows with their number.
MAX_KIND_SHARE = 0.55
HALF_SHARE_REVIEWS = 18

Reviews = list[list[str]]  # the terms of each


class ItemProfile(NamedTuple):
    terms: list[str]  # the most distinctive first
    vector: bytes


class Profiler:
    def __init__(self, models: Models) -> None:
        self.models = models
        self._rows = {word: row for row, word in enumerate(models.words)}
        self._doc2vec = Inference(models.counts, models.output_layer) if models.counts else None

    def kind(self, reviews: Reviews) -> Array:
        """What sort of thing the reviews describe, whichever words they choose for it."""
        if self._doc2vec:
            return self._doc2vec.vector(list(chain(*reviews)))
        weights = self.models.weights
        known = Counter(t for t in chain(*reviews) if t in self._rows and t in weights)
        shares = np.array([(1 + math.log(count)) * weights[t].kind for t, count in known.items()])
        return unit(shares @ self.models.word_vectors[[self._rows[term] for term in known]])

    def vector(self, reviews: Reviews, kind: Array, centre: Array) -> Array:
        dense = unit(kind - centre) if kind.any() else kind
        if self._doc2vec:
            return vector_of(dense, [], np.zeros(0))
        counts = Counter(chain(*reviews))
        weights = {t: (1 + math.log(counts[t])) * w for t, (w, _) in self._weighed(reviews).items()}
        kept = _heaviest(weights, VECTOR_TERMS)
        share = MAX_KIND_SHARE / (1 + (HALF_SHARE_REVIEWS / len(reviews)) ** 2)
        return vector_of(
            dense * share**0.5,
            (DIMENSIONS + crc32(term.encode()) % (COLUMNS - DIMENSIONS) for term in kept),
            unit(np.array([weights[term] for term in kept])) * (1 - share) ** 0.5,
        )

    def distinctive(self, reviews: Reviews) -> list[str]:
        weighed = self._weighed(reviews)
        # A word that one reviewer used is chance, and only listed for want of better.
        min_users = 2 if sum(users > 1 for _, users in weighed.values()) >= ENOUGH_AGREED else 1
        weights = {
            term: weight * (users - 0.75) ** 0.75 * (LISTED_PHRASE_BONUS if " " in term else 1)
            for term, (weight, users) in weighed.items()
            if users >= min_users or " " in term
        }
        return _heaviest(weights, LISTED_TERMS)

    def _weighed(self, reviews: Reviews) -> dict[str, tuple[float, int]]:
        """Each term's weight, and how many reviews use it. An unknown term needs two."""
        known, rare = self.models.weights, self.models.rare_weight
        users = Counter(chain.from_iterable(map(set, reviews)))
        return {
            term: (known[term].wording if term in known else rare, count)
            for term, count in users.items()
            if count > 1 or term in known
        }


def profile_items(models: Models, items: Mapping[str, list[Text]]) -> dict[str, ItemProfile | None]:
    """None for an item whose reviews have no words to compare."""
    profiler, panel = Profiler(models), Space(list(models.panel.values()))
    panel_rows = {item: row for row, item in enumerate(models.panel)}
    profiles: dict[str, ItemProfile | None] = dict.fromkeys(items)
    for item, texts in items.items():
        reviews = [terms_of(sentences_of(text), models.phrases) for text in texts]
        if any(reviews):
            vector = profiler.vector(reviews, profiler.kind(reviews), models.centre)
            vector = discounted(vector, panel, panel_rows.get(item))
            profiles[item] = ItemProfile(profiler.distinctive(reviews), to_bytes(vector))
    return profiles


def _heaviest(weights: dict[str, float], limit: int) -> list[str]:
    return sorted(sorted(weights), key=weights.__getitem__, reverse=True)[:limit]
