"""Searching all history: for the command, the search page and the preview of a rule."""

from collections.abc import Iterator
from typing import NamedTuple

from newsdesk import clock
from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.query.index import same_source
from newsdesk.query.nodes import Query
from newsdesk.stages.shelf import Hit, Shelf, explain_matches
from newsdesk.store import search
from newsdesk.store.database import Database
from newsdesk.words import counted

MAX_COUNTED = 20_000  # so that a query for nearly everything answers as quickly as any other
CHART_DAYS = 30
BATCH_SIZE = 200


class Overview(NamedTuple):
    total: str  # in words
    per_day: dict[str, int]  # up to the newest hit


def find(query: Query, shelf: Shelf, skip: int = 0) -> Iterator[Hit]:
    """Each matching document once, newest first."""
    _require_index(shelf.db)
    seen: set[int] = set()
    for batch in search.matches(shelf.db, query, BATCH_SIZE):
        fresh = list(dict.fromkeys(canonical for _, canonical in batch if canonical not in seen))
        wanted = set(fresh[max(skip - len(seen), 0) :])
        seen.update(fresh)
        yield from explain_matches(
            query, [m for m in batch if m[1] in wanted], shelf.copies(wanted)
        )


def overview(query: Query, db: Database) -> Overview:
    _require_index(db)
    counts, is_complete = search.hits_per_day(db, query, MAX_COUNTED)
    total = counted(sum(counts.values()), "document")
    days = [clock.add_days(max(counts), n) for n in range(1 - CHART_DAYS, 1)] if counts else []
    if not is_complete:
        total = f"At least {total}"
        days = [day for day in days if day > min(counts)]  # the oldest day was only partly counted
    return Overview(total, {day: counts.get(day, 0) for day in days})


def unknown_sources(query: Query, shelf: Shelf) -> list[str]:
    return [
        f'no source is named "{name}".{did_you_mean(name, shelf.sources)}'
        for name in query.sources
        if not any(same_source(name, known) for known in shelf.sources)
    ]


def _require_index(db: Database) -> None:
    if not db.columns("search_index"):
        raise NewsdeskError("Nothing is indexed yet. Run `sayn run` first.")
