"""A rough vector of every document, in memory, from which a description's candidates come.

It is made by the first `about:` query of a process, and later ones add what is new.
"""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from newsdesk.analysis.aboutness import TEXT_READ
from newsdesk.models.cache import Progress
from newsdesk.models.languages import ENGLISH, MULTILINGUAL
from newsdesk.models.sentences import Vectors
from newsdesk.reading.passages import Embedder, Passage, as_matrix, passage_of
from newsdesk.store.model import Model
from newsdesk.store.vectors import history_state, texts_since

STEPS = 127
ROUNDING = 0.015  # six times the usual error that those steps bring to a similarity


class Rough:
    """Unit vectors at a byte a dimension."""

    def __init__(self) -> None:
        self._blocks: list[tuple[Any, Any]] = []

    def __bool__(self) -> bool:
        return bool(self._blocks)

    def add(self, document_ids: Sequence[int], vectors: Vectors) -> None:
        self._blocks.append((np.array(document_ids), np.rint(vectors * STEPS).astype(np.int8)))

    def ids(self) -> list[int]:
        return [i for ids, _ in self._blocks for i in ids.tolist()]

    def near(self, vector: Vectors, at_least: float) -> list[int]:
        bar = (at_least - ROUNDING) * STEPS
        # einsum reads the bytes as they are, and starts none of BLAS's threads.
        found = (ids[np.einsum("ij,j->i", rows, vector) >= bar] for ids, rows in self._blocks)
        return [i for ids in found for i in ids.tolist()]


class Sketches:
    """An edited document keeps its old sketch too, which at worst makes it a candidate."""

    def __init__(self, state: object = None) -> None:
        self.state = state
        self.version_id = 0
        self.english = Rough()  # static vectors
        self.multilingual = Rough()  # those that a run has stored
        self.unsketched: list[int] = []

    def add(self, model: Model, embedder: Embedder, passages: list[Passage]) -> None:
        if english := [p for p in passages if p.reader == ENGLISH]:
            vectors = embedder.static(p.text for p in english)
            self.english.add([p.document_id for p in english], vectors)
        others = [p for p in passages if p.reader != ENGLISH]
        stored = zip(others, embedder.stored(model.db, MULTILINGUAL, others), strict=True)
        if found := {p.document_id: vector for p, vector in stored if vector}:
            self.multilingual.add(list(found), as_matrix(list(found.values())))
        self.unsketched += [p.document_id for p in others if p.document_id not in found]


_latest = Sketches()
_sketching = threading.Lock()


def sketches_of(model: Model, embedder: Embedder, progress: Progress) -> Sketches:
    global _latest
    state = history_state(model), embedder.names
    with _sketching:
        if _latest.state != state:
            _latest = Sketches(state)
        done = 0
        for version_id, rows in texts_since(model, _latest.version_id, TEXT_READ):
            _latest.add(model, embedder, [passage_of(*row) for row in rows])
            _latest.version_id = version_id
            progress(f"reading history for about: {(done := done + len(rows)):,} documents")
        return _latest
