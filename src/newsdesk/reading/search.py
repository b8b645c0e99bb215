"""Searching all history: for the command, the search page and the preview of a rule."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from newsdesk import clock
from newsdesk.engines.local import batched
from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.phrasing import counted
from newsdesk.query.index import same_source
from newsdesk.query.nodes import Query
from newsdesk.reading.documents import DocumentReader, Hit, explain_matches
from newsdesk.store import search

MAX_COUNTED = 20_000  # so that a query for nearly everything answers as quickly as any other
CHART_DAYS = 30
BATCH_SIZE = 200


class HitCounts(NamedTuple):
    total: str  # in words
    per_day: dict[str, int]  # up to the newest hit


class Search:
    """One look into the index serves both the first hits and their count."""

    def __init__(self, query: Query, reader: DocumentReader) -> None:
        if not reader.db.columns("nd_search_index"):
            run = reader.db.profile.command("sayn run")
            raise NewsdeskError(f"Nothing is indexed yet. Run {run} first.")
        self.query, self.reader = query, reader
        self._batches = search.matches(reader.db, query, MAX_COUNTED)
        self._newest = next(self._batches, [])

    def hits(self, skip: int = 0) -> Iterator[Hit]:
        """Each matching document once, newest first. They can be read once."""
        seen: set[int] = set()
        for batch in batched(chain(self._newest, chain.from_iterable(self._batches)), BATCH_SIZE):
            fresh = list(dict.fromkeys(id_ for _, id_, _ in batch if id_ not in seen))
            wanted = set(fresh[max(skip - len(seen), 0) :])
            seen.update(fresh)
            matches = [match[:2] for match in batch if match[1] in wanted]
            yield from explain_matches(self.query, matches, self.reader.copies(wanted))

    def overview(self) -> HitCounts:
        day_of = {canonical_id: day for _, canonical_id, day in self._newest}  # its first copy's
        counts = Counter(filter(None, day_of.values()))
        total = counted(len(day_of), "document")
        days = [clock.add_days(max(counts), n) for n in range(1 - CHART_DAYS, 1)] if counts else []
        if len(self._newest) == MAX_COUNTED:
            total = f"At least {total}"
            days = [day for day in days if day > min(counts)]  # the oldest was only partly counted
        return HitCounts(total, {day: counts[day] for day in days})


def unknown_sources(query: Query, reader: DocumentReader) -> list[str]:
    return [
        f'no source is named "{name}".{did_you_mean(name, reader.sources)}'
        for name in query.sources
        if not any(same_source(name, known) for known in reader.sources)
    ]
