"""The log of attempts at a summary, and the articles that still wait for one."""

from collections.abc import Iterable
from typing import NamedTuple

from newsdesk import clock
from newsdesk.records import Summary
from newsdesk.store.database import Database

SUMMARISED = "summarised"
WILL_RETRY = "will_retry"
_FEEDS = "SELECT source_id FROM {nd_sources} WHERE summarise = 1 AND position IS NOT NULL"


class Attempt(NamedTuple):
    """A row of `logs_summaries`."""

    document_id: int  # canonical
    outcome: str
    detail: str | None = None
    summary: str | None = None
    method: str | None = None
    page_published: str | None = None
    feed_text: str | None = None  # a fingerprint, where the feed carried the article


def summarised_feeds(db: Database) -> list[int]:
    return db.column(f"{_FEEDS} ORDER BY source_id")


def asked_for(db: Database, ids: list[int], column: str = "document_id") -> list[int]:
    """Their canonical ids, where the feed asks for summaries. An archive may share its name."""
    return db.column(
        "SELECT DISTINCT canonical_id FROM {logs_documents}"
        f" WHERE {column} IN (?...) AND source_id + 0 IN ({_FEEDS})",  # + 0: not by that index
        ids,
    )


def summaries(db: Database, canonical_ids: list[int]) -> dict[int, Summary]:
    rows = db.rows(
        "SELECT document_id, summary, method, page_published FROM {dim_summaries}"
        " WHERE document_id IN (?...)",
        canonical_ids,
    )
    return {row[0]: Summary(*row[1:]) for row in rows}


def settled(db: Database, canonical_ids: list[int]) -> dict[int, str | None]:
    """Those that need no other try, each with the fingerprint of the feed's text, if it had one."""
    return dict(
        db.rows(
            "SELECT document_id, feed_text FROM {logs_summaries}"
            " WHERE document_id IN (?...) AND outcome <> ? ORDER BY attempt_id",
            canonical_ids,
            WILL_RETRY,
        )
    )


def last_attempt_id(db: Database) -> int:
    return int(db.value("SELECT COALESCE(MAX(attempt_id), 0) FROM {logs_summaries}"))


def add_to_backlog(db: Database, articles: Iterable[tuple[int, str]]) -> None:
    db.insert("nd_summary_backlog", ("document_id", "published"), articles, "DO NOTHING")


def backlog_size(db: Database) -> int:
    return int(db.value("SELECT COUNT(*) FROM {nd_summary_backlog}"))


def take_newest(db: Database, run_id: int, limit: int) -> dict[int, int]:
    """The tries so far of the newest that this run has not taken. They stay until settled."""
    rows = db.rows(
        "SELECT document_id, tries FROM {nd_summary_backlog} WHERE run_id <> ?"
        " ORDER BY published DESC, document_id DESC LIMIT ?",
        run_id,
        limit,
    )
    taken = [row[0] for row in rows]
    db.execute(
        "UPDATE {nd_summary_backlog} SET run_id = ? WHERE document_id IN (?...)", run_id, taken
    )
    return dict(rows)


def drop_from_backlog(db: Database, canonical_ids: list[int]) -> None:
    db.execute("DELETE FROM {nd_summary_backlog} WHERE document_id IN (?...)", canonical_ids)


def log_attempts(db: Database, attempts: list[Attempt]) -> None:
    now = clock.now()
    db.insert("logs_summaries", ("attempted", *Attempt._fields), [(now, *a) for a in attempts])
    drop_from_backlog(db, [a.document_id for a in attempts if a.outcome != WILL_RETRY])
    db.execute(
        "UPDATE {nd_summary_backlog} SET tries = tries + 1 WHERE document_id IN (?...)",
        [attempt.document_id for attempt in attempts],
    )
