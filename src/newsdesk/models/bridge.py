"""A linear map from static English vectors to the multilingual model's.

It is too rough to group by. It tells which few English headlines may report the same event as one
in another language, so that the slow model need not read them all.
"""

from pathlib import Path

import numpy as np

from newsdesk.files import fingerprint
from newsdesk.models.cache import Progress, prepared
from newsdesk.models.sentences import SentenceModel, Vectors
from newsdesk.models.static import StaticModel

FILE = "bridge.npy"
WORDS = 6_000
RIDGE = 2.0
PROBE = "A sentence whose vector tells one model from another"


def bridge(static: StaticModel, multilingual: SentenceModel, progress: Progress) -> Vectors:
    """Fitted once for each model, on what the two make of common words."""

    def fit(_: Path, into: Path) -> None:
        words = static.common_words()[:WORDS]
        source, target = static.vectors(words), multilingual.vectors(words)
        gram = source.T @ source + RIDGE * np.eye(static.dimensions, dtype=np.float32)
        np.save(into / FILE, np.linalg.solve(gram, source.T @ (target - target.mean(axis=0))))

    key = fingerprint(multilingual.embed([PROBE])[0].hex())
    folder = prepared("bridge", key, "1", fit, lambda: progress("relating the two models"))
    matrix: Vectors = np.load(folder / FILE)
    return matrix
