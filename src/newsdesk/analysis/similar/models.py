"""What is learned from a sample of reviews, and how it is kept: as JSON and plain arrays."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from newsdesk.analysis.similar.arrays import Array, from_bytes, to_bytes
from newsdesk.analysis.similar.neighbours import ENTRY
from newsdesk.analysis.similar.weights import Weight


class Models(NamedTuple):
    phrases: set[str]
    weights: dict[str, Weight]
    rare_weight: float
    words: list[str]
    word_vectors: Array
    counts: dict[str, int]  # Doc2Vec's vocabulary, and empty with the other method
    output_layer: Array
    centre: Array  # what all items have in common
    panel: dict[str, Array]  # some items' vectors at the time of training

    def to_parts(self) -> dict[str, bytes]:
        plain = {
            "phrases": sorted(self.phrases),
            "weights": [self.weights, self.rare_weight],
            "words": self.words,
            "counts": self.counts,
            "panel": {item: len(vector) for item, vector in self.panel.items()},
        }
        arrays = {
            "word_vectors": self.word_vectors,
            "output_layer": self.output_layer,
            "centre": self.centre,
            "panel": np.concatenate([np.zeros(0, ENTRY), *self.panel.values()]),
        }
        return {f"{name}.json": json.dumps(value).encode() for name, value in plain.items()} | {
            f"{name}.npy": to_bytes(array) for name, array in arrays.items()
        }

    @classmethod
    def from_parts(cls, parts: Mapping[str, bytes]) -> "Models":
        weights, rare_weight = json.loads(parts["weights.json"])
        lengths = json.loads(parts["panel.json"])
        panel = np.split(
            from_bytes(parts["panel.npy"]), np.cumsum(list(lengths.values()), dtype=int)
        )
        return cls(
            phrases=set(json.loads(parts["phrases.json"])),
            weights={term: Weight(*weight) for term, weight in weights.items()},
            rare_weight=rare_weight,
            words=json.loads(parts["words.json"]),
            word_vectors=from_bytes(parts["word_vectors.npy"]),
            counts=json.loads(parts["counts.json"]),
            output_layer=from_bytes(parts["output_layer.npy"]),
            centre=from_bytes(parts["centre.npy"]),
            panel=dict(zip(lengths, panel[:-1], strict=True)),
        )
