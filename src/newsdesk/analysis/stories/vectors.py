"""Headlines as vectors whose dot product says how likely they are to report one event.

What is common is judged from the given headlines alone, so no statistics are kept between batches.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from newsdesk.analysis.stories.headlines import HeadlineFeatures
from newsdesk.clock import seconds_between

LEAD_WORD_WEIGHT = 0.5  # of a word that only the lead has
PRIOR_HEADLINES = 50  # as if this many unrelated ones were there too: five on one event stay alike
RECURS_AFTER_SECONDS = 18 * 3600

Matrix = NDArray[np.float32]


class Vectors(NamedTuple):
    meaning: Matrix
    words: Any  # a sparse array

    def take(self, rows: Any) -> "Vectors":
        return Vectors(self.meaning[rows], self.words[rows])

    def dot(self, other: "Vectors") -> Matrix:
        products: Matrix = self.meaning @ other.meaning.T
        products += (self.words @ other.words.T).toarray()
        return products


def averaging(sizes: Sequence[int]) -> Any:
    """The matrix that gives the mean of each run of rows, given the lengths of the runs."""
    counts = np.array(sizes, int)
    weights = np.repeat(1 / counts, counts).astype(np.float32)
    rows = weights, np.arange(len(weights)), np.r_[0, counts.cumsum()]
    return sparse.csr_array(rows, (len(counts), len(weights)))


def centred(embeddings: Sequence[bytes], kinds: Sequence[str] = ()) -> Matrix:
    """Unit rows less what all have in common, and then those of a kind. An empty one gets zeros."""
    present = np.fromiter(map(bool, embeddings), bool, len(embeddings))
    rows = np.zeros((len(embeddings), max(map(len, embeddings), default=0) // 2), np.float32)
    if present.any():
        halves = np.frombuffer(b"".join(embeddings), np.float16)
        found = _less_mean(halves.astype(np.float32).reshape(present.sum(), -1))
        if len(set(kinds)) > 1:
            kind_of = np.array(kinds)[present]
            for kind in set(kind_of):
                found[kind_of == kind] = _less_mean(found[kind_of == kind])
        rows[present] = unit(found)
    return rows


def unit(rows: Matrix) -> Matrix:
    units: Matrix = rows / np.maximum(np.sqrt(np.vecdot(rows, rows)), 1e-9)[:, None]
    return units


def _less_mean(rows: Matrix) -> Matrix:
    rows -= rows.sum(axis=0) / (len(rows) + PRIOR_HEADLINES)
    return rows


def tf_idf(headlines: Sequence[HeadlineFeatures], weights: NDArray[np.float64]) -> Any:
    """Rows whose squared lengths are `weights`."""
    matrix = occurrences(f"{h.words} {h.lead_words}".split() for h in headlines)
    rows = np.repeat(np.arange(len(headlines)), np.diff(matrix.indptr))
    values = np.log((len(headlines) + PRIOR_HEADLINES) / np.bincount(matrix.indices))
    values = values[matrix.indices]
    in_title = np.array([h.words.count(" ") + bool(h.words) for h in headlines])
    values[np.arange(len(rows)) >= (matrix.indptr[:-1] + in_title)[rows]] *= LEAD_WORD_WEIGHT
    matrix.data[:] = values * np.sqrt(weights[rows] / np.bincount(rows, values**2)[rows])
    return matrix


def occurrences(texts: Iterable[Sequence[str]]) -> Any:
    """A sparse row of ones for each list of distinct words, stored in the list's order."""
    words = list(texts)
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(words)), np.int32)
    starts = np.cumsum([0, *map(len, words)], dtype=np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), (len(words), len(vocabulary) + 1))


def recurring(headlines: Iterable[HeadlineFeatures]) -> set[tuple[str, str]]:
    """Each outlet and series that it also ran on another day, with only the date changed."""
    times = defaultdict(list)
    for headline in headlines:
        if headline.series:
            times[headline.outlet, headline.series].append(headline.published)
    return {
        series
        for series, seen in times.items()
        if len(seen) > 1 and seconds_between(min(seen), max(seen)) >= RECURS_AFTER_SECONDS
    }
