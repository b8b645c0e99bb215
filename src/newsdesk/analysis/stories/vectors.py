"""Headlines as vectors whose dot product says how likely they are to report one event.

What is common is judged from the given headlines alone, so no statistics are kept between batches.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from newsdesk.analysis.stories.headlines import HeadlineFeatures
from newsdesk.clock import seconds_between

MEANING_WEIGHT = 0.6
WORDS_WEIGHT = 0.4
WORDS_ALONE_WEIGHT = 1.3  # word overlap runs lower than the model's similarity
FOREIGN_WEIGHT = 1.0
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

    def means(self, sizes: Sequence[int]) -> "Vectors":
        """The mean of each run of rows, given the lengths of the runs."""
        counts = np.array(sizes)
        weights = np.repeat(1 / counts, counts).astype(np.float32)
        averaging = sparse.csr_array((weights, np.arange(len(weights)), np.r_[0, counts.cumsum()]))
        return Vectors(averaging @ self.meaning, averaging @ self.words)


def vectorise(headlines: Sequence[HeadlineFeatures], embeddings: Sequence[bytes]) -> Vectors:
    """An embedding is float16, or empty. A recurring title gets zero, which resembles nothing."""
    embedded = np.array([bool(embedding) for embedding in embeddings])
    is_news = ~_recurring(headlines)
    meaning = np.zeros((len(headlines), max(map(len, embeddings)) // 2), np.float32)
    if embedded.any():
        halves = np.frombuffer(b"".join(embeddings), np.float16)
        centred = halves.astype(np.float32).reshape(embedded.sum(), -1)
        centred -= centred.sum(axis=0) / (len(centred) + PRIOR_HEADLINES)
        centred *= np.sqrt(MEANING_WEIGHT / np.vecdot(centred, centred))[:, None]
        meaning[embedded] = centred
        meaning[~is_news] = 0
    alone = np.where([bool(h.sentence) for h in headlines], WORDS_ALONE_WEIGHT, FOREIGN_WEIGHT)
    return Vectors(meaning, _tf_idf(headlines, np.where(embedded, WORDS_WEIGHT, alone) * is_news))


def _tf_idf(headlines: Sequence[HeadlineFeatures], weights: NDArray[np.float64]) -> Any:
    """Rows whose squared lengths are `weights`."""
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    words = [headline.words.split() for headline in headlines]
    columns = np.fromiter(map(vocabulary.__getitem__, chain.from_iterable(words)), int)
    rows = np.repeat(np.arange(len(words)), list(map(len, words)))
    values = np.log((len(words) + PRIOR_HEADLINES) / np.bincount(columns))[columns]
    values *= np.sqrt(weights[rows] / np.bincount(rows, values**2)[rows])
    shape = len(words), len(vocabulary) + 1
    return sparse.csr_array((values.astype(np.float32), (rows, columns)), shape)


def _recurring(headlines: Sequence[HeadlineFeatures]) -> NDArray[np.bool_]:
    """Which titles their outlet also ran on another day, with only the date changed."""
    times = defaultdict(list)
    for headline in headlines:
        if headline.series:
            times[headline.outlet, headline.series].append(headline.published)
    recurring = {
        series
        for series, seen in times.items()
        if len(seen) > 1 and seconds_between(min(seen), max(seen)) >= RECURS_AFTER_SECONDS
    }
    return np.array([(h.outlet, h.series) in recurring for h in headlines])
