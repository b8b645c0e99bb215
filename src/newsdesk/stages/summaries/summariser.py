"""Turns articles into summaries, by the chosen method."""

from collections.abc import Sequence
from typing import NamedTuple

from newsdesk.analysis.stopwords import base_language
from newsdesk.analysis.summaries import summarise
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import Stage
from newsdesk.stages.summaries.jobs import Article
from newsdesk.store.summaries import SUMMARISED, Attempt


class Reading(NamedTuple):
    """An article's text, which lives only in memory."""

    job: Article
    text: str
    page_published: str | None = None


class Summariser:
    def __init__(self, stage: Stage, method: str) -> None:
        self._bart = None
        if method == "bart":
            from newsdesk.models.bart import Bart

            try:
                self._bart = Bart(stage.progress)
            except NewsdeskError as error:
                stage.warn(f"{error} This run's summaries are extractive.")
        # Whatever has been fetched is summarised, so a slow method must not fetch far ahead.
        self.articles_at_once = 8 if self._bart else 32

    def summarise(self, readings: Sequence[Reading]) -> list[Attempt]:
        written = {}
        english = [r for r in readings if base_language(r.job.document.language) == "en"]
        if self._bart and english:
            summaries = self._bart.summarise([reading.text for reading in english])
            written = dict(zip((r.job.canonical_id for r in english), summaries, strict=True))
        return [_attempt(reading, written.get(reading.job.canonical_id)) for reading in readings]

    def close(self) -> None:
        if self._bart:
            self._bart.close()


def _attempt(reading: Reading, written: str | None) -> Attempt:
    job, text, page_published = reading
    attempt = Attempt(job.canonical_id, "no_article", feed_text=job.feed_text)
    if summary := written or summarise(text, job.document.title, job.document.language):
        return attempt._replace(
            outcome=SUMMARISED,
            summary=summary,
            method="bart" if written else "extractive",
            page_published=page_published,
        )
    return attempt
