"""Searching all history: for the command, the search page and the preview of a rule."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from newsdesk import clock
from newsdesk.engines.local import batched
from newsdesk.errors import NewsdeskError
from newsdesk.phrasing import counted
from newsdesk.query.nodes import Query
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.matching import Candidate, Hit, Matcher

ORDERS = ("newest", "relevance")
MAX_COUNTED = 20_000  # so that a query for nearly everything answers as quickly as any other
MAX_RANKED = 2_000  # the newest hits, which are put in order of relevance. The rest follow by time
SAMPLE_SIZE = 300  # of the candidates, where only a model can tell which are hits
CHART_DAYS, MAX_CHART_DAYS = 30, 90
BATCH_SIZE = 100


class HitCounts(NamedTuple):
    total: str  # in words
    per_day: dict[str, int]  # up to the newest news, so that silence shows
    last_day: str = ""  # with a hit


class Search:
    """One look into the index serves both the first hits and their count."""

    def __init__(self, query: Query, reader: DocumentReader) -> None:
        if not reader.db.columns("nd_search_index"):
            run = reader.db.profile.command("sayn run")
            raise NewsdeskError(f"Nothing is indexed yet. Run {run} first.")
        self.reader, self.matcher = reader, Matcher(query, reader)
        self._older = self.matcher.candidates()
        self._newest = list(islice(self._older, MAX_COUNTED))

    def hits(self, order: str = "newest", skip: int = 0) -> Iterator[Hit]:
        """Each matching document once. They can be read once."""
        if order == "relevance":
            hits = self._newest_first(0)
            ranked = sorted(islice(hits, MAX_RANKED), key=lambda hit: -round(hit.relevance, 1))
            return islice(chain(ranked, hits), skip, None)
        if self.matcher.is_exact:
            return self._newest_first(skip)
        return islice(self._newest_first(0), skip, None)

    def counts(self) -> HitCounts:
        step = 1 if self.matcher.is_exact else len(self._newest) // SAMPLE_SIZE + 1
        if self.matcher.is_exact:
            day_of = {canonical_id: day for _, canonical_id, day in self._newest}
        else:
            sample = self._examined(self._newest[::step])
            day_of = {hit.shown.document.canonical_id: hit.shown.day for hit in sample}
        counts = Counter(filter(None, day_of.values()))
        total = counted(len(day_of) * step, "document")
        days = self._chart_days(max(counts)) if counts else []
        if len(self._newest) == MAX_COUNTED:
            total = f"At least {total}"
            days = [day for day in days if day > min(counts)]  # the oldest was only partly counted
        if step > 1:
            return HitCounts(f"{total}, by an estimate", {})
        return HitCounts(total, {day: counts[day] for day in days}, max(counts, default=""))

    def _chart_days(self, last_hit: str) -> list[str]:
        newest = self.reader.model.newest_dated()
        end = max(last_hit, clock.local_day(newest, self.reader.zone) if newest else "")
        start = clock.add_days(last_hit, 1 - CHART_DAYS)
        days = (clock.add_days(end, n) for n in range(1 - MAX_CHART_DAYS, 1))
        return [day for day in days if day >= start]

    def _newest_first(self, skipped_candidates: int) -> Iterator[Hit]:
        seen: set[int] = set()
        for batch in batched(chain(self._newest, self._older), BATCH_SIZE):
            fresh = list(dict.fromkeys(id_ for _, id_, _ in batch if id_ not in seen))
            wanted = set(fresh[max(skipped_candidates - len(seen), 0) :])
            hits = self._examined([row for row in batch if row[1] in wanted])
            seen.update(set(fresh) - wanted, (hit.shown.document.canonical_id for hit in hits))
            yield from hits

    def _examined(self, candidates: list[Candidate]) -> list[Hit]:
        if not candidates:
            return []
        return self.matcher.hits(candidates, self.reader.copies(row[1] for row in candidates))
