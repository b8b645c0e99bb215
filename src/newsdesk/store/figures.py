"""Reading the models in sql/ that count and average."""

from typing import NamedTuple

from newsdesk.store.database import Database
from newsdesk.store.runs import latest_run_id
from newsdesk.store.sources import fetches_of_run

WORST_FIRST = ("failing", "gone", "stale")


class SourceHealth(NamedTuple):
    """A row of `dim_feed_health`."""

    source: str
    status: str
    detail: str | None
    last_attempt: str
    last_published: str | None


def feed_health(db: Database) -> list[SourceHealth]:
    """Worst first. Until the model is built, it is what the last run found."""

    def rank(row: SourceHealth) -> tuple[int, bool]:
        return (*WORST_FIRST, row.status).index(row.status), not row.detail

    if not db.columns("dim_feed_health"):
        fetches = fetches_of_run(db, latest_run_id(db))
        found = (SourceHealth(f.source, f.status, f.detail, f.fetched, None) for f in fetches)
        return sorted(found, key=rank)
    rows = db.rows(
        f"SELECT {', '.join(SourceHealth._fields)} FROM {{dim_feed_health}} AS h"
        " ORDER BY (SELECT MAX(position) FROM {nd_sources} WHERE name = h.source)"
    )
    return sorted(map(SourceHealth._make, rows), key=rank)


def title_averages(db: Database, source: str) -> list[float]:
    """Letters, words and sentences, or nothing if none of its titles has been counted."""
    rows = db.rows(
        "SELECT average_letters, average_words, average_sentences"
        " FROM {dim_documents_nlp_stats} WHERE source = ?",
        source,
    )
    return [float(average) for row in rows for average in row]


def source_days(db: Database, source: str, days: list[str]) -> dict[str, int]:
    return _daily(db, "{f_source_days} WHERE source = ?", source, days)


def desk_days(db: Database, desk: str, days: list[str]) -> dict[str, int]:
    return _daily(db, "{f_desk_days} WHERE desk = ?", desk, days)


def _daily(db: Database, rows: str, name: str, days: list[str]) -> dict[str, int]:
    sql = f"SELECT day, documents FROM {rows} AND day BETWEEN ? AND ?"
    counts: dict[str, int] = dict(db.rows(sql, name, days[0], days[-1]))
    return {day: counts.get(day, 0) for day in days}
