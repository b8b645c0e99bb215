"""Which documents are about a description. Nothing here writes to the database."""

from collections.abc import Sequence

from newsdesk.analysis.aboutness import (
    ENGLISH_BAR,
    MIN_STATIC,
    MULTILINGUAL_BAR,
    OWN_WORDS_WEIGHT,
    WORDINGS,
    OwnWords,
    relevance,
)
from newsdesk.analysis.language import language_of
from newsdesk.models.cache import Progress, show_downloads
from newsdesk.models.languages import ENGLISH, MULTILINGUAL, model_for
from newsdesk.models.sentences import Vectors
from newsdesk.reading.passages import Embedder, Passage, as_matrix, passages_of, similarities
from newsdesk.reading.sketches import sketches_of
from newsdesk.records import SUBJECT, Document
from newsdesk.store.model import Model


class Description:
    """What is asked for, and which model compares it with which passages."""

    def __init__(self, text: str, embedder: Embedder) -> None:
        embedder.require_english()
        self.text, self._embedder = " ".join(text.split()), embedder
        language = language_of(self.text, "")
        self._is_multilingual = bool(embedder.names[MULTILINGUAL])
        self.is_english = model_for(text, language) != MULTILINGUAL or not self._is_multilingual
        self.own_words = OwnWords(self.text, "en" if self.is_english else language)
        self.static = embedder.static([self.text])[0]

    def vector(self, reader: str) -> Vectors:
        texts = [w.format(self.text) for w in WORDINGS] if reader == ENGLISH else [self.text]
        vector: Vectors = as_matrix(self._embedder.embed(reader, texts)).mean(axis=0)
        return vector

    def reader_of(self, passage: Passage) -> str:
        if not (passage.reader and passage.text):
            return ""
        if passage.reader == ENGLISH and self.is_english:
            return ENGLISH
        return MULTILINGUAL if self._is_multilingual else ""

    def plausible(self, english: Sequence[Passage]) -> dict[Passage, float]:
        """Those that are worth the transformer's time, each with its static similarity."""
        scores = similarities(self._embedder.static(p.text for p in english), self.static)
        return {p: score for p, score in zip(english, scores, strict=True) if score >= MIN_STATIC}


class Meaning:
    """Both methods raise NewsdeskError if a model that they need cannot be had."""

    def __init__(self, model: Model, progress: Progress = show_downloads) -> None:
        self.model, self._progress = model, progress
        self._embedder = Embedder(model.db.profile, progress)

    def candidates(self, description: str) -> list[int]:
        """The ids, over all history, of every document that `verdicts` accepts, and of others."""
        asked = Description(description, self._embedder)
        sketches = sketches_of(self.model, self._embedder, self._progress)
        english = sketches.english
        ids = english.near(asked.static, MIN_STATIC) if asked.is_english else english.ids()
        if sketches.multilingual:
            lowest = MULTILINGUAL_BAR - OWN_WORDS_WEIGHT
            ids += sketches.multilingual.near(asked.vector(MULTILINGUAL), lowest)
        return sorted({*ids, *sketches.unsketched})

    def verdicts(self, description: str, documents: list[Document]) -> dict[int, float]:
        """The relevance, from 0.5 to 1, of each document that is about the description."""
        asked = Description(description, self._embedder)
        by_reader: dict[str, list[Passage]] = {ENGLISH: [], MULTILINGUAL: [], "": []}
        for passage in passages_of(documents):
            by_reader[asked.reader_of(passage)].append(passage)

        static = asked.plausible(by_reader[ENGLISH])
        scores = [
            (p, (static[p] + similarity) / 2, ENGLISH_BAR)
            for p, similarity in self._compared(asked, ENGLISH, list(static))
        ] + [
            (p, similarity, MULTILINGUAL_BAR)
            for p, similarity in self._compared(asked, MULTILINGUAL, by_reader[MULTILINGUAL])
        ]
        share_in = asked.own_words.share_in
        return {p.document_id: SUBJECT for p in by_reader[""] if share_in(p.text) == 1} | {
            p.document_id: verdict
            for p, similarity, bar in scores
            if (verdict := relevance(similarity, share_in(p.text), bar))
        }

    def _compared(
        self, asked: Description, reader: str, passages: list[Passage]
    ) -> list[tuple[Passage, float]]:
        if not passages:
            return []
        stored = self._embedder.stored(self.model.db, reader, passages)
        missing = [p.text for p, vector in zip(passages, stored, strict=True) if not vector]
        computed = iter(self._embedder.embed(reader, missing))
        vectors = as_matrix([vector or next(computed) for vector in stored])
        return list(zip(passages, similarities(vectors, asked.vector(reader)), strict=True))
