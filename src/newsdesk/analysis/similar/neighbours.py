"""Each item's nearest items, a block of rows at a time and never the whole matrix."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from newsdesk.analysis.similar.arrays import Array
from newsdesk.analysis.similar.words import DIMENSIONS

NEIGHBOURS = 10
BLOCK_CELLS = 8_000_000
COLUMNS = 1 << 24  # the first DIMENSIONS are dense, and terms are hashed into the rest
# Values are whole numbers, small enough for float32 to add their products exactly. So a score is
# the same in both directions, and whatever block or processor it is computed in.
LENGTH = 2048
ENTRY = np.dtype([("column", "<i4"), ("value", "<i2")])
MIN_CROWDING = 0.03


class Space:
    """Vectors of ENTRY, each with its dense part first."""

    def __init__(self, vectors: Sequence[Array]) -> None:
        dense = [vector["value"][:DIMENSIONS] for vector in vectors]
        self._dense = np.array(dense, np.float32).reshape(-1, DIMENSIONS)
        terms = np.concatenate([np.zeros(0, ENTRY), *(vector[DIMENSIONS:] for vector in vectors)])
        ends = np.cumsum([0, *(len(vector) - DIMENSIONS for vector in vectors)], dtype=np.int32)
        self._columns = np.unique(terms["column"])
        columns = np.searchsorted(self._columns, terms["column"]).astype(np.int32)
        self._terms = sparse.csr_array(
            (terms["value"].astype(np.float32), columns, ends), (len(vectors), len(self._columns))
        )
        self._by_term = self._terms.T.tocsr()

    def __len__(self) -> int:
        return len(self._dense)

    def blocks(self, rows: Sequence[int]) -> Iterator[tuple[list[int], Array]]:
        """Some of the rows, and their products with every row."""
        size = max(BLOCK_CELLS // max(len(self), 1), 1)
        for start in range(0, len(rows), size):
            block = list(rows[start : start + size])
            products = (self._terms[block] @ self._by_term).toarray()
            products += self._dense[block] @ self._dense.T
            yield block, products

    def products(self, vector: Array) -> Array:
        """Of a vector from outside with every row."""
        products: Array = self._dense @ vector["value"][:DIMENSIONS].astype(np.float32)
        terms = vector[DIMENSIONS:]
        if len(self._columns):
            places = np.searchsorted(self._columns[:-1], terms["column"])
            known = self._columns[places] == terms["column"]
            products += terms["value"][known].astype(np.float32) @ self._by_term[places[known]]
        return products


def vector_of(dense: Array, columns: Iterable[int], weights: Array) -> Array:
    """From parts whose joint length is at most one."""
    vector = np.zeros(DIMENSIONS + len(weights), ENTRY)
    vector["column"] = [*range(DIMENSIONS), *columns]
    vector["value"] = np.rint(np.concatenate([dense, weights]) * LENGTH)
    return vector


def discounted(vector: Array, panel: Space, own_row: int | None) -> Array:
    """Shortened by how close it is to its nearest on the panel, or bland items head every list."""
    products = panel.products(vector)
    closest = np.sort(products if own_row is None else np.delete(products, own_row))[-NEIGHBOURS:]
    crowding = max(float(closest.sum()) / max(len(closest), 1) / LENGTH**2, MIN_CROWDING)
    shortened = vector.copy()
    shortened["value"] = np.rint(vector["value"] * (MIN_CROWDING / crowding) ** 0.5)
    return shortened


def scores(products: Array) -> Array:
    """From 0 to 1. At 0.5 two items are as close as their ten nearest are on average."""
    ratio = np.maximum(products, 0).astype(np.float64) / (MIN_CROWDING * LENGTH**2)
    rounded: Array = np.round(ratio / (1 + ratio), 4)
    return rounded


def nearest(row: int, products: Array) -> list[tuple[int, float]]:
    """The other rows with the largest products, and their scores. The first of equals wins."""
    wanted = min(NEIGHBOURS + 1, len(products))
    candidates = np.flatnonzero(products >= np.partition(products, -wanted)[-wanted])
    candidates = candidates[candidates != row]
    best = candidates[np.argsort(-products[candidates], kind="stable")[:NEIGHBOURS]]
    return list(zip(best.tolist(), scores(products[best]).tolist(), strict=True))
