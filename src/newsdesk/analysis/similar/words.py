"""Word vectors: words and phrases that are used alike lie close together."""

from collections.abc import Sequence

import numpy as np

from newsdesk.analysis.similar.arrays import Array, unit

DIMENSIONS = 64
MIN_COUNT = 3
MAX_WORDS = 60_000
SEED = 1
WORDS_TO_SEE = 2_000_000  # a small collection is read more often


def learn_word_vectors(reviews: Sequence[list[str]]) -> tuple[list[str], Array]:
    """The terms, most frequent first, and a vector of length one for each."""
    from gensim.models import Word2Vec

    model = Word2Vec(
        vector_size=DIMENSIONS,
        window=8,
        min_count=MIN_COUNT,
        max_final_vocab=MAX_WORDS,
        seed=SEED,
        workers=1,  # threads would make every training differ
    )
    model.build_vocab(reviews)
    if len(model.wv) < 2:
        return [], np.zeros((0, DIMENSIONS), np.float32)
    epochs = min(max(WORDS_TO_SEE // model.corpus_total_words, 5), 200)
    model.train(reviews, total_examples=len(reviews), epochs=epochs)
    return list(model.wv.index_to_key), unit(model.wv.vectors - model.wv.vectors.mean(axis=0))


def related(words: list[str], vectors: Array, word: str, limit: int) -> list[tuple[str, float]]:
    scores = vectors @ vectors[words.index(word)]
    nearest = np.argsort(-scores, kind="stable")[: limit + 1]
    return [(words[n], round(float(scores[n]), 3)) for n in nearest if words[n] != word][:limit]
