"""The only statements that remove rows from a log."""

from collections.abc import Collection

from newsdesk import clock
from newsdesk.store.database import Database
from newsdesk.store.log import SHARED_SCOPE, next_document_id
from newsdesk.store.queue import queue_everywhere

# Each log that belongs to a canonical document, with the column that names it.
_LOGS = {
    "logs_summaries": "document_id",
    "logs_digests": "document_id",
    "logs_story_assignments": "canonical_id",
    "logs_review_prints": "canonical_id",
    "logs_documents": "canonical_id",
}


def remove_records(db: Database, before: str) -> None:
    """Of earlier runs and their fetches. A source's last fetch stays, as it holds its health."""
    # Going by the first run that is kept spares a later one whose clock was behind.
    if last := db.value("SELECT MIN(run_id) - 1 FROM {nd_runs} WHERE started >= ?", before):
        with db.transaction():
            db.execute(
                "DELETE FROM {logs_fetches} WHERE run_id <= ? AND fetch_id < (SELECT MAX(fetch_id)"
                " FROM {logs_fetches} AS f WHERE f.source_id = {logs_fetches}.source_id)",
                last,
            )
            db.execute("DELETE FROM {nd_run_tasks} WHERE run_id <= ?", last)
            db.execute("DELETE FROM {nd_runs} WHERE run_id <= ?", last)


def expired(db: Database, since: str, batch_size: int) -> list[int]:
    """A batch of the documents that have no copy or version published since."""
    return db.column(
        "SELECT DISTINCT document_id FROM {logs_documents} WHERE canonical_id IN"
        " (SELECT canonical_id FROM {logs_documents} AS l WHERE published < ? AND NOT EXISTS"
        "  (SELECT 1 FROM {logs_documents} AS other"
        "   WHERE other.canonical_id = l.canonical_id AND other.published >= ?) LIMIT ?)",
        since,
        since,
        batch_size,
    )


def expire(db: Database, document_ids: list[int]) -> None:
    db.execute(
        "INSERT INTO {nd_removed_undated} SELECT DISTINCT document_id FROM {logs_documents}"
        " WHERE document_id IN (?...) AND dated = 0 ON CONFLICT DO NOTHING",
        document_ids,
    )
    _remove_documents(db, document_ids)


def withdraw(db: Database, document_ids: Collection[int]) -> None:
    """Remove documents as if they had never come, so that they may come again."""
    if document_ids:
        with db.transaction():
            _remove_documents(db, sorted(document_ids))
            remove_loose_ends(db)


def has_relaxed(db: Database, kept_since: str) -> bool:
    """Note how far retention reaches now, and say whether it once reached further."""
    before = db.value("SELECT kept_since FROM {nd_retention}") or ""
    if kept_since != before:
        db.execute("DELETE FROM {nd_retention}")
        db.execute("INSERT INTO {nd_retention} VALUES (?)", kept_since)
    return kept_since < before


def readmit_undated(db: Database) -> None:
    db.execute("DELETE FROM {nd_removed_undated}")
    remove_loose_ends(db)


def _remove_documents(db: Database, document_ids: list[int]) -> None:
    """Every stage finds them in its queue, and drops its own rows. Their other copies stay."""
    among = "WHERE document_id IN (?...)"
    canonical_ids = db.column(
        f"SELECT DISTINCT canonical_id FROM {{logs_documents}} {among}", document_ids
    )
    db.insert(
        "nd_removals",
        ("day", "documents", "last_id"),
        [(clock.now()[:10], len(document_ids), next_document_id(db) - 1)],
        "(day) DO UPDATE SET last_id = excluded.last_id,"
        " documents = {nd_removals}.documents + excluded.documents",
    )
    queue_everywhere(db, "canonical_id IN (?...)", canonical_ids)
    for table in ("logs_review_prints", "logs_documents"):
        db.execute(f"DELETE FROM {{{table}}} {among}", document_ids)

    heirs: dict[int, int] = dict(
        db.rows(
            "SELECT canonical_id, MIN(document_id) FROM {logs_documents}"
            " WHERE canonical_id IN (?...) GROUP BY canonical_id",
            canonical_ids,
        )
    )
    gone = [canonical_id for canonical_id in canonical_ids if canonical_id not in heirs]
    for table in _LOGS.keys() - {"logs_digests"}:  # that one is among the loose ends
        db.execute(f"DELETE FROM {{{table}}} WHERE {_LOGS[table]} IN (?...)", gone)
    for old, heir in heirs.items():
        db.execute(
            "UPDATE {logs_story_assignments} SET document_id = ? WHERE canonical_id = ?", heir, old
        )
        for table, column in _LOGS.items() if heir != old else ():
            db.execute(f"UPDATE {{{table}}} SET {column} = ? WHERE {column} = ?", heir, old)


def remove_loose_ends(db: Database) -> None:
    """These scan whole tables, which is needed only after a removal."""
    with db.transaction():
        # Only its keys keep an undated entry that is still in its feed from coming back as new.
        db.execute(
            "DELETE FROM {logs_document_keys} WHERE NOT EXISTS (SELECT 1 FROM {logs_documents} AS l"
            " WHERE l.document_id = {logs_document_keys}.document_id) AND (scope = ?"
            " OR document_id NOT IN (SELECT document_id FROM {nd_removed_undated}))",
            SHARED_SCOPE,
        )
        db.execute(
            "DELETE FROM {logs_review_keys} WHERE NOT EXISTS (SELECT 1 FROM {logs_review_prints}"
            " AS p WHERE p.print_id = {logs_review_keys}.print_id)"
        )
        db.execute("DELETE FROM {nd_review_tallies}")
        # That a development was sent must outlive the report that told it, while others remain.
        db.execute(
            "DELETE FROM {logs_digests} WHERE NOT EXISTS (SELECT 1 FROM {logs_documents} AS l"
            " WHERE l.canonical_id = {logs_digests}.document_id) AND COALESCE(development_id, 0)"
            " IN (SELECT COALESCE(development_id, 0) FROM {logs_digests}"
            "  EXCEPT SELECT development_id FROM {logs_story_assignments})"
        )
        db.execute(
            "DELETE FROM {logs_story_merges} WHERE story_id IN (SELECT story_id FROM"
            " {logs_story_merges} EXCEPT SELECT story_id FROM {logs_story_assignments}"
            " EXCEPT SELECT into_id FROM {logs_story_merges})"
        )


def removed_so_far(db: Database) -> int:
    return int(db.value("SELECT COALESCE(SUM(documents), 0) FROM {nd_removals}"))
