"""Which new headlines and open stories belong together."""

import heapq
import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsdesk.analysis.stories.headlines import HeadlineFeatures
from newsdesk.analysis.stories.vectors import Matrix, Vectors, vectorise
from newsdesk.analysis.stories.window import IDLE_HOURS, MAX_STORY_HOURS

THRESHOLD = 0.34
SIZE_BONUS = 0.04  # times ln(size): a big story is told in more ways, so its mean is shorter
MAX_BONUS_SIZE = 200
ONE_OUTLET_PENALTY = 0.13  # an outlet repeats its topics and its style, but seldom a report
CANDIDATES = 2  # open stories considered for each new headline: two, so that it can join them
ROWS_AT_ONCE = 250


class Cluster(NamedTuple):
    """An open story, or one new headline."""

    headlines: list[HeadlineFeatures]
    embeddings: list[bytes]
    first: str
    last: str


def group(new: Sequence[Cluster], stories: Sequence[Cluster]) -> list[list[int]]:
    """Sets of positions in `[*new, *stories]` that are one story. Each new one is in a set."""
    clusters = [*new, *stories]
    means = vectorise(
        [headline for cluster in clusters for headline in cluster.headlines],
        [embedding for cluster in clusters for embedding in cluster.embeddings],
    ).means([len(cluster.headlines) for cluster in clusters])
    bonus = np.array([_bonus(len(story.headlines), _outlets(story)) for story in stories])
    chosen = [*range(len(new)), *_candidates(means, len(new), bonus)]
    vectors = means.take(chosen)
    linkage = _Linkage([clusters[position] for position in chosen], vectors.dot(vectors))
    return [[chosen[member] for member in members] for members in linkage.merge_all()]


def _outlets(cluster: Cluster) -> set[str]:
    return {headline.outlet for headline in cluster.headlines}


def _bonus(size: int, outlets: set[str]) -> float:
    """Many headlines from few outlets are a topic rather than an event, and earn little."""
    return SIZE_BONUS * math.log(min(size, len(outlets) ** 2, MAX_BONUS_SIZE))


def _candidates(means: Vectors, new: int, bonus: NDArray[np.float64]) -> list[int]:
    """The stories that some new headline comes near. No other needs a row in the square matrix."""
    stories = means.take(slice(new, None))
    near: set[int] = set()
    for start in range(0, new if len(bonus) else 0, ROWS_AT_ONCE):
        scores = means.take(slice(start, min(start + ROWS_AT_ONCE, new))).dot(stories)
        scores += bonus
        rows = np.arange(len(scores))
        for _ in range(CANDIDATES):
            best = scores.argmax(axis=1)
            near.update((new + best[scores[rows, best] > THRESHOLD - 2 * SIZE_BONUS]).tolist())
            scores[rows, best] = -np.inf
    return sorted(near)


class _Linkage:
    """Average linkage: merges the best pair for as long as one passes the threshold."""

    def __init__(self, clusters: Sequence[Cluster], similarity: Matrix) -> None:
        np.fill_diagonal(similarity, -np.inf)
        self.similarity = similarity
        self.members = {n: [n] for n in range(len(clusters))}
        self.size = np.array([len(cluster.headlines) for cluster in clusters])
        self.first = np.array([_hours(cluster.first) for cluster in clusters])
        self.last = np.array([_hours(cluster.last) for cluster in clusters])
        self.outlets = outlets = list(map(_outlets, clusters))
        self.bonus = np.array(list(map(_bonus, self.size, outlets)))
        _, numbers = np.unique([min(names) for names in outlets], return_inverse=True)
        self.sole_outlet = np.where([len(names) == 1 for names in outlets], numbers, -1)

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
        if self.sole_outlet[a] >= 0:
            scores[self.sole_outlet == self.sole_outlet[a]] -= ONE_OUTLET_PENALTY
        span = np.maximum(self.last, self.last[a]) - np.minimum(self.first, self.first[a])
        gap = np.maximum(self.first - self.last[a], self.first[a] - self.last)
        scores[(span > MAX_STORY_HOURS) | (gap > IDLE_HOURS)] = -np.inf
        b = int(scores.argmax())
        return -float(scores[b]), a, b

    def _merge(self, a: int, b: int) -> None:
        share = float(self.size[a] / (self.size[a] + self.size[b]))
        merged = share * self.similarity[a] + (1 - share) * self.similarity[b]
        self.similarity[a] = self.similarity[:, a] = merged
        self.similarity[:, b] = -np.inf
        self.members[a] += self.members.pop(b)
        self.size[a] += self.size[b]
        self.outlets[a] |= self.outlets[b]
        self.bonus[a] = _bonus(self.size[a], self.outlets[a])
        self.first[a] = min(self.first[a], self.first[b])
        self.last[a] = max(self.last[a], self.last[b])
        if self.sole_outlet[a] != self.sole_outlet[b]:
            self.sole_outlet[a] = -1


def _hours(time: str) -> float:
    return datetime.fromisoformat(time).timestamp() / 3600
