"""Gives each report in a story its development, once and for good."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from newsdesk.analysis.copies import by_article
from newsdesk.analysis.stopwords import base_language
from newsdesk.analysis.stories.developments import Likeness, develop, shared_words, takes_a_turn
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import Stage
from newsdesk.records import Document
from newsdesk.store import developments as store
from newsdesk.store.stories import HeadlineCache

if TYPE_CHECKING:
    from newsdesk.models.sentences import SentenceModel
    from newsdesk.models.static import StaticModel

MULTILINGUAL_DISCOUNT = 0.1  # that model rates any two headlines higher than word vectors do


class Developer:
    """Grouping has already warned of a model that cannot be loaded. Words then stand in for it."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._edit_ids: dict[int, int] = {}  # for a development that an edit may start

    def develop(self, stories: Mapping[int, list[Document]]) -> None:
        db = self.stage.db
        known = store.developments_of(db, [d.canonical_id for s in stories.values() for d in s])
        found: dict[int, int] = {}
        for documents in stories.values():
            reports = [copies[0] for copies in by_article(documents).values()]
            if any(report.canonical_id not in known for report in reports):
                found |= develop(reports, known, self._likeness(reports), self._edit_ids)
        store.save_developments(db, found)

    def follow_edits(self, document_ids: list[int]) -> None:
        """A headline that is rewritten to report something new is placed again, by `develop`."""
        for edit in store.title_edits(self.stage.db, document_ids):
            if takes_a_turn(edit.old_title, edit.new_title):
                store.forget_development(self.stage.db, edit.canonical_id)
                self._edit_ids[edit.canonical_id] = store.FIRST_EDIT_ID + edit.version_id

    def _likeness(self, reports: Sequence[Document]) -> Likeness:
        languages = {base_language(report.language) for report in reports}
        titles = [report.title or report.text[:120] for report in reports]
        if len(reports) > 1 and languages == {"en"} and self._static:
            vectors, discount = self._static.vectors([title.lower() for title in titles]), 0.0
        elif len(languages) > 1 and self._was_translated(reports) and self._multilingual:
            vectors, discount = self._multilingual.vectors(titles), MULTILINGUAL_DISCOUNT
        else:
            return shared_words
        of = {report.canonical_id: vector for report, vector in zip(reports, vectors, strict=True)}
        return lambda one, other: float(of[one.canonical_id] @ of[other.canonical_id]) - discount

    def _was_translated(self, reports: Sequence[Document]) -> bool:
        """Grouping decides whether a language is worth the multilingual model's download."""
        return HeadlineCache(self.stage.db).has_multilingual([r.document_id for r in reports])

    @cached_property
    def _static(self) -> "StaticModel | None":
        from newsdesk.models.loaded import static_model
        from newsdesk.models.sentences import model_name

        with suppress(NewsdeskError):
            return static_model(self.stage.progress) if model_name(self.stage.profile) else None
        return None

    @cached_property
    def _multilingual(self) -> "SentenceModel | None":
        from newsdesk.models.languages import MULTILINGUAL
        from newsdesk.models.loaded import sentence_model
        from newsdesk.models.sentences import model_name

        with suppress(NewsdeskError):
            if model_name(self.stage.profile) and (
                name := model_name(self.stage.profile, MULTILINGUAL)
            ):
                return sentence_model(name, MULTILINGUAL, self.stage.progress)
        return None
