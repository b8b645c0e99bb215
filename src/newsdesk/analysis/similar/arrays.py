"""Arrays as bytes in NumPy's own format, without the pickles that would run code when read."""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def to_bytes(array: Array) -> bytes:
    np.save(buffer := BytesIO(), array, allow_pickle=False)
    return buffer.getvalue()


def from_bytes(content: bytes) -> Array:
    array: Array = np.lib.format.read_array(BytesIO(content), allow_pickle=False)
    return array


def unit(vectors: Array) -> Array:
    """Each of length one, unless it is zero."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled
