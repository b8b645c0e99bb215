"""Documents as the sentence models read them, and their vectors."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from newsdesk.analysis.aboutness import passage
from newsdesk.analysis.language import language_of
from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.models import loaded
from newsdesk.models.cache import Progress
from newsdesk.models.languages import ENGLISH, MULTILINGUAL, model_for
from newsdesk.models.sentences import SentenceModel, Vectors, model_name
from newsdesk.records import Document
from newsdesk.store.database import Database
from newsdesk.store.vectors import stored_vectors

MAX_REMEMBERED = 50_000  # vectors, of 1 kB each

_remembered: OrderedDict[str, bytes] = OrderedDict()
_remembering = threading.Lock()


class Passage(NamedTuple):
    document_id: int
    text: str
    reader: str  # the parameter that names the model for its language, or nothing


def passage_of(document_id: int, language: str | None, title: str, text: str) -> Passage:
    words = passage(title, text)
    return Passage(document_id, words, model_for(words, language or language_of(words, "")))


def passages_of(documents: Iterable[Document]) -> list[Passage]:
    return [passage_of(d.document_id, d.language, d.title, d.text) for d in documents]


class Embedder:
    """A project's models. Each is loaded when a text first needs it."""

    def __init__(self, profile: Profile, progress: Progress) -> None:
        self.names = {reader: model_name(profile, reader) for reader in (ENGLISH, MULTILINGUAL)}
        self._progress = progress

    def require_english(self) -> None:
        if not self.names[ENGLISH]:
            raise NewsdeskError(
                "about: needs a model, and the parameter sentence_model is none."
                " See docs/models.md."
            )
        self._model(ENGLISH)
        loaded.static_model(self._progress)

    def static(self, texts: Iterable[str]) -> Vectors:
        # Its tokens have case, and a headline's capitals say nothing about the subject.
        return loaded.static_model(self._progress).vectors([text.lower() for text in texts])

    def key(self, reader: str, text: str) -> str:
        return fingerprint(self.names[reader], text)

    def stored(self, db: Database, reader: str, passages: Sequence[Passage]) -> list[bytes | None]:
        found = stored_vectors(db, [p.document_id for p in passages])
        return [found.get(self.key(reader, p.text)) for p in passages]

    def embed(self, reader: str, texts: Sequence[str]) -> list[bytes]:
        """In float16, as they are stored. The latest are remembered, for the next search."""
        keys = {text: self.key(reader, text) for text in texts}
        known = {text: vector for text, key in keys.items() if (vector := _remembered.get(key))}
        if missing := [text for text in keys if text not in known]:
            halves = self._model(reader).vectors(missing).astype(np.float16)
            known.update(zip(missing, map(np.ndarray.tobytes, halves), strict=True))
            with _remembering:
                _remembered.update((keys[text], known[text]) for text in missing)
                while len(_remembered) > MAX_REMEMBERED:
                    _remembered.popitem(last=False)
        return [known[text] for text in texts]

    def _model(self, reader: str) -> SentenceModel:
        try:
            return loaded.sentence_model(self.names[reader], reader, self._progress)
        except NewsdeskError as error:
            if reader == ENGLISH:
                raise
            raise NewsdeskError(
                f"{error} It reads the documents that are not in English:"
                " with `multilingual_model: none`, about: finds them by words alone."
            ) from error


def as_matrix(embeddings: Sequence[bytes]) -> Vectors:
    halves = np.frombuffer(b"".join(embeddings), np.float16)
    return halves.reshape(len(embeddings), -1).astype(np.float32)


def similarities(vectors: Vectors, to: Vectors) -> list[float]:
    """Summed row by row, since a matrix product's last digits depend on the other rows."""
    sums: list[float] = (vectors * to).sum(axis=1).tolist()
    return sums
