"""Average linkage: merging the best pair of clusters for as long as one passes the threshold."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from newsdesk.analysis.stories.headlines import Headline
from newsdesk.analysis.stories.vectors import Matrix, Vectors, averaging, occurrences
from newsdesk.analysis.stories.window import IDLE_HOURS, MAX_STORY_HOURS, MAX_WINDOW

THRESHOLD = 0.3
SIZE_BONUS = 0.038  # times ln(size): a big story is told in more ways, so its mean is shorter
MAX_BONUS_SIZE = 200
OUTLETS_POWER = 1.5
SAME_OUTLET_PENALTY = 0.12  # an outlet repeats its topics and its style, but seldom a report
DAY_PENALTY = 0.04  # for each day apart after the first: a topic goes on, and an event does not
MARGIN = 0.03  # by which a rough score may fall short of the threshold
CANDIDATES = 3  # partners considered for each new headline: several, so that it can join them
ROWS_AT_ONCE = 250


class Cluster(NamedTuple):
    """An open story, or new headlines."""

    headlines: list[Headline]
    first: str
    last: str


def plausible(clusters: Sequence[Cluster], new: Sequence[int], rough: Vectors) -> list[int]:
    """The new clusters that come near another, and those others. The rest need no closer look."""
    circumstances = _Circumstances(clusters)
    bonus = np.array(
        [_bonus(_outlets(c)) if len(c.headlines) > 1 else 0 for c in clusters], np.float32
    )
    near: set[int] = set()
    for start in range(0, len(new), ROWS_AT_ONCE):
        these = np.array(new[start : start + ROWS_AT_ONCE])
        scores, rows = rough.take(these).dot(rough), np.arange(len(these))
        scores += np.maximum(bonus, bonus[these, None])
        scores -= circumstances.penalties(these)
        scores[rows, these] = -np.inf
        for _ in range(CANDIDATES):
            best = scores.argmax(axis=1)
            passes = scores[rows, best] > THRESHOLD - MARGIN
            near.update(these[passes].tolist(), best[passes].tolist())
            scores[rows, best] = -np.inf
    return sorted(near)


def link(
    clusters: Sequence[Cluster], similarity: Matrix, apart: Sequence[bool] = ()
) -> list[list[int]]:
    """Sets of positions that are one story. No set has two of those that are to stay `apart`."""
    circumstances = _Circumstances(clusters)
    for start in range(0, len(clusters), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        similarity[rows] -= circumstances.penalties(rows)
    return _Linkage(clusters, similarity, apart).merge_all()


class _Circumstances:
    """Who published each cluster, and when on average."""

    def __init__(self, clusters: Sequence[Cluster]) -> None:
        headlines = [headline.features for cluster in clusters for headline in cluster.headlines]
        mean = averaging([len(cluster.headlines) for cluster in clusters])
        self.outlets = mean @ occurrences((h.outlet,) for h in headlines)
        hours = np.array([_hours(h.published) for h in headlines])
        self.days = (mean @ (hours - hours[0]) / 24).astype(np.float32)

    def penalties(self, rows: Any) -> Matrix:
        """Between these clusters and all."""
        penalties: Matrix = DAY_PENALTY * np.maximum(abs(self.days[rows, None] - self.days) - 1, 0)
        penalties += SAME_OUTLET_PENALTY * (self.outlets @ self.outlets[rows].toarray().T).T
        return penalties


def _outlets(cluster: Cluster) -> Counter[str]:
    return Counter(headline.features.outlet for headline in cluster.headlines)


def _bonus(outlets: Counter[str]) -> float:
    """Many headlines from few outlets are a topic rather than an event, and earn little."""
    size = outlets.total()
    effective_outlets = size**2 / sum(count**2 for count in outlets.values())
    return SIZE_BONUS * math.log(min(size, effective_outlets**OUTLETS_POWER, MAX_BONUS_SIZE))


class _Linkage:
    def __init__(
        self, clusters: Sequence[Cluster], similarity: Matrix, apart: Sequence[bool]
    ) -> None:
        np.fill_diagonal(similarity, -np.inf)
        self.similarity = similarity
        self.members = {n: [n] for n in range(len(clusters))}
        self.first = np.array([_hours(cluster.first) for cluster in clusters])
        self.last = np.array([_hours(cluster.last) for cluster in clusters])
        self.outlets = list(map(_outlets, clusters))
        self.bonus = np.array(list(map(_bonus, self.outlets)))
        self.apart = np.array(apart or [False] * len(clusters))

    def merge_all(self) -> list[list[int]]:
        heap = [self._best_pair(a) for a in self.members]
        heapq.heapify(heap)
        while heap and -heap[0][0] > THRESHOLD:
            _, a, b = noted = heapq.heappop(heap)
            if a in self.members:
                if (current := self._best_pair(a)) == noted:  # else a merge has outdated it
                    self._merge(a, b)
                    current = self._best_pair(a)
                heapq.heappush(heap, current)
        return list(self.members.values())

    def _best_pair(self, a: int) -> tuple[float, int, int]:
        """The negated score, for the heap, then `a` and its best partner."""
        scores = self.similarity[a] + np.maximum(self.bonus, self.bonus[a])
        if self.apart[a]:
            scores[self.apart] = -np.inf
        span = np.maximum(self.last, self.last[a]) - np.minimum(self.first, self.first[a])
        gap = np.maximum(self.first - self.last[a], self.first[a] - self.last)
        scores[(span > MAX_STORY_HOURS) | (gap > IDLE_HOURS)] = -np.inf
        b = int(scores.argmax())
        return -float(scores[b]), a, b

    def _merge(self, a: int, b: int) -> None:
        share = self.outlets[a].total() / (self.outlets[a].total() + self.outlets[b].total())
        merged = share * self.similarity[a] + (1 - share) * self.similarity[b]
        self.similarity[a] = self.similarity[:, a] = merged
        self.similarity[:, b] = -np.inf
        self.members[a] += self.members.pop(b)
        self.apart[a] |= self.apart[b]
        self.outlets[a] += self.outlets[b]
        self.bonus[a] = _bonus(self.outlets[a])
        self.first[a] = min(self.first[a], self.first[b])
        self.last[a] = max(self.last[a], self.last[b])


@lru_cache(maxsize=MAX_WINDOW)
def _hours(time: str) -> float:
    return datetime.fromisoformat(time).timestamp() / 3600
