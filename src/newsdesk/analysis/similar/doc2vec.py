"""The method `doc2vec`: distributed bag of words, with an item's reviews as one document."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from newsdesk.analysis.similar.arrays import Array, unit
from newsdesk.analysis.similar.words import DIMENSIONS, SEED

EPOCHS = 20


def learn_output_layer(items: Sequence[list[list[str]]], counts: dict[str, int]) -> Array:
    """One row for each word of `counts`. It is all that inference needs of the model."""
    from gensim.models.doc2vec import TaggedDocument

    model = _untrained(counts)
    documents = [TaggedDocument(terms, [n]) for n, item in enumerate(items) for terms in item]
    model.dv.add_vectors(list(range(len(items))), _starts(len(items)))
    model.train(documents, total_examples=len(documents), epochs=EPOCHS)
    layer: Array = model.syn1neg[[model.wv.key_to_index[word] for word in counts]]
    return layer


class Inference:
    """gensim's `infer_vector` starts from Python's string hash, which differs by process."""

    def __init__(self, counts: dict[str, int], output_layer: Array) -> None:
        self._model = _untrained(counts)
        self._model.syn1neg[[self._model.wv.key_to_index[word] for word in counts]] = output_layer

    def vector(self, terms: list[str]) -> Array:
        from gensim.models.doc2vec_inner import train_document_dbow

        model, vectors = self._model, _starts(1)
        model.random = np.random.RandomState(SEED)
        for alpha in np.linspace(model.alpha, model.min_alpha, EPOCHS):
            train_document_dbow(
                model,
                terms,
                [0],
                alpha,
                learn_words=False,
                learn_hidden=False,
                doctag_vectors=vectors,
                doctags_lockf=np.ones(1, np.float32),
            )
        return unit(vectors[0])


def _untrained(counts: dict[str, int]) -> Any:
    from gensim.models import Doc2Vec

    model = Doc2Vec(dm=0, vector_size=DIMENSIONS, min_count=1, seed=SEED, workers=1)
    model.build_vocab_from_freq(counts)
    return model


def _starts(number: int) -> Array:
    return (np.random.default_rng(SEED).random((number, DIMENSIONS), np.float32) - 0.5) / DIMENSIONS
