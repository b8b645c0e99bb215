"""Which new headlines and open stories belong together.

English is grouped first, by its own models. The other languages then join each other and those
groups, so they never change which English headlines are together.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Protocol

import numpy as np

from newsdesk.analysis.stories.facts import disagreement
from newsdesk.analysis.stories.headlines import Headline
from newsdesk.analysis.stories.linkage import Cluster, link, plausible
from newsdesk.analysis.stories.vectors import (
    Matrix,
    Vectors,
    averaging,
    centred,
    recurring,
    tf_idf,
    unit,
)

STATIC_WEIGHT = 0.3
ENGLISH_WEIGHT = 0.43
WORDS_WEIGHT = 0.27
MULTILINGUAL_WEIGHT = 0.57  # any more, and a shared topic is enough to cross languages
MULTILINGUAL_WORDS_WEIGHT = 0.4
ENGLISH_WORDS_ALONE_WEIGHT = 1.4  # word overlap runs lower than a model's similarity
OTHER_WORDS_ALONE_WEIGHT = 1.0
ENGLISH_PARTNERS = 5  # groups that the multilingual model reads for each foreign one
MIN_PARTNER_WORDS = 3  # fewer name a topic
MIN_ESTIMATE = 0.15
SPEAKERS = 3  # of the headlines of such a group


class Models(Protocol):
    """The `add_` methods give headlines the vector that they lack, where there is a model."""

    def foreign_among(self, headlines: Collection[Headline]) -> set[Headline]:
        """Those that are for the multilingual model: none, if that is not at hand."""

    def add_rough(self, headlines: Sequence[Headline]) -> None: ...

    def add_english(self, headlines: Sequence[Headline]) -> None: ...

    def add_multilingual(self, headlines: Sequence[Headline]) -> None: ...

    def estimate_multilingual(self, static: Matrix) -> Matrix: ...


class _Pool:
    """Some headlines of each cluster, as the rows of a matrix. A cluster with none is left out."""

    def __init__(self, clusters: Sequence[Cluster], wanted: Callable[[Headline], object]) -> None:
        found = [list(filter(wanted, cluster.headlines)) for cluster in clusters]
        self.positions = [n for n, members in enumerate(found) if members]
        self.clusters = [clusters[n] for n in self.positions]
        self.members = [found[n] for n in self.positions]
        self.headlines = list(chain.from_iterable(self.members))

    @cached_property
    def mean(self) -> Any:
        return averaging(list(map(len, self.members)))

    def among(self, new: int) -> list[int]:
        return [row for row, position in enumerate(self.positions) if position < new]

    def words(self, weights: Sequence[float]) -> Any:
        return self.mean @ tf_idf([h.features for h in self.headlines], np.array(weights))

    def linked(
        self, rows: list[int], vectors: Vectors, apart: Sequence[bool] = ()
    ) -> list[list[int]]:
        """The positions of those of `rows` that merge, given the vectors of just these rows."""
        similarity = vectors.dot(vectors)
        similarity -= disagreement([self.members[row] for row in rows])
        sets = link([self.clusters[row] for row in rows], similarity, apart)
        return [[self.positions[rows[n]] for n in members] for members in sets]


def group(new: Sequence[Cluster], stories: Sequence[Cluster], models: Models) -> list[list[int]]:
    """Sets of positions in `[*new, *stories]` that are one story. Each new one is in a set."""
    clusters = [*new, *stories]
    headlines = [headline for cluster in clusters for headline in cluster.headlines]
    series = recurring(headline.features for headline in headlines)
    news = {
        h
        for h in headlines
        if h.features.words and (h.features.outlet, h.features.series) not in series
    }
    foreign = models.foreign_among(news)
    native = news - foreign
    sets = _completed(_natively(clusters, len(new), native, models), len(clusters))
    if foreign:
        clusters = [_joined([clusters[n] for n in members]) for members in sets]
        with_news = sum(members[0] < len(new) for members in sets)
        merged = _across_languages(clusters, with_news, native, foreign, models)
        sets = [[p for n in members for p in sets[n]] for members in _completed(merged, len(sets))]
    return [members for members in sets if min(members) < len(new)]


def _completed(sets: list[list[int]], total: int) -> list[list[int]]:
    """With a set for each position that is in none, and the new ones first."""
    alone = set(range(total)).difference(*sets)
    return sorted([*map(sorted, sets), *([n] for n in alone)])


def _joined(parts: Sequence[Cluster]) -> Cluster:
    headlines = [headline for part in parts for headline in part.headlines]
    return Cluster(headlines, min(p.first for p in parts), max(p.last for p in parts))


def _natively(
    clusters: Sequence[Cluster], new: int, native: set[Headline], models: Models
) -> list[list[int]]:
    """English by meaning and words, and languages that no model reads by words."""
    pool = _Pool(clusters, native.__contains__)
    models.add_rough(pool.headlines)
    if len(pool.clusters) < 2 or not pool.among(new):
        return []
    words = pool.words(list(map(_words_weight, pool.headlines)))
    # Where the static vectors cannot be had, the transformer's stand in for them.
    rough = pool.mean @ centred([h.static or h.english for h in pool.headlines])
    vectors = Vectors((STATIC_WEIGHT + ENGLISH_WEIGHT) ** 0.5 * rough, words)
    if not (rows := plausible(pool.clusters, pool.among(new), vectors)):
        return []
    candidates = [headline for row in rows for headline in pool.members[row]]
    if _is_one_outlet(candidates):
        return pool.linked(rows, vectors.take(rows))
    models.add_english(candidates)
    exact = pool.mean[rows] @ centred([h.english for h in pool.headlines])
    meaning = np.hstack([STATIC_WEIGHT**0.5 * rough[rows], ENGLISH_WEIGHT**0.5 * exact])
    return pool.linked(rows, Vectors(meaning, words[rows]))


def _is_one_outlet(headlines: Iterable[Headline]) -> bool:
    """Its own reports of an event share their words, so a transformer finds no more of them."""
    return len({headline.features.outlet for headline in headlines}) == 1


def _words_weight(headline: Headline) -> float:
    if headline.static or headline.english:
        return WORDS_WEIGHT
    is_english = headline.features.language == "en"
    return ENGLISH_WORDS_ALONE_WEIGHT if is_english else OTHER_WORDS_ALONE_WEIGHT


def _across_languages(
    clusters: Sequence[Cluster],
    new: int,
    native: set[Headline],
    foreign: set[Headline],
    models: Models,
) -> list[list[int]]:
    abroad = _Pool(clusters, foreign.__contains__)
    english = {headline for headline in native if headline.static or headline.english}
    if not _is_one_outlet(chain(english, foreign)):
        models.add_multilingual(abroad.headlines)
        models.add_multilingual(_english_partners(clusters, new, english, abroad, models))
    else:
        words = abroad.words([ENGLISH_WORDS_ALONE_WEIGHT] * len(abroad.headlines))
        rough = Vectors(np.zeros((len(abroad.clusters), 0), np.float32), words)
        rows = plausible(abroad.clusters, abroad.among(new), rough)
        models.add_multilingual([headline for row in rows for headline in abroad.members[row]])

    pool = _Pool(clusters, lambda h: h.multilingual and (h in foreign or h in english))
    if len(pool.clusters) < 2 or not pool.among(new):
        return []
    meaning = centred(
        [h.multilingual for h in pool.headlines], [h.features.language for h in pool.headlines]
    )
    vectors = Vectors(
        MULTILINGUAL_WEIGHT**0.5 * (pool.mean @ meaning),
        pool.words([MULTILINGUAL_WORDS_WEIGHT] * len(pool.headlines)),
    )
    if not (rows := plausible(pool.clusters, pool.among(new), vectors)):
        return []
    is_english = [not english.isdisjoint(pool.clusters[row].headlines) for row in rows]
    return pool.linked(rows, vectors.take(rows), apart=is_english)


def _english_partners(
    clusters: Sequence[Cluster], new: int, english: set[Headline], abroad: _Pool, models: Models
) -> list[Headline]:
    """The few English headlines that are worth the multilingual model's time."""
    pool = _Pool(
        clusters, lambda h: h in english and len(h.features.words.split()) >= MIN_PARTNER_WORDS
    )
    if len(pool.clusters) <= ENGLISH_PARTNERS or not all(h.static for h in pool.headlines):
        return [headline for members in pool.members for headline in members[:SPEAKERS]]
    static = pool.mean @ centred([h.static for h in pool.headlines])
    estimates = unit(models.estimate_multilingual(static))
    meaning = unit(abroad.mean @ centred([h.multilingual for h in abroad.headlines]))
    are_new = len(pool.among(new))
    rows: set[int] = set()
    for position, vector in zip(abroad.positions, meaning, strict=True):
        scores = estimates[: None if position < new else are_new] @ vector
        best = np.argsort(-scores)[:ENGLISH_PARTNERS]
        rows.update(best[scores[best] > MIN_ESTIMATE].tolist())
    return [headline for row in sorted(rows) for headline in pool.members[row][:SPEAKERS]]
