"""The only statements that remove rows from a log."""

from newsdesk import clock
from newsdesk.store.database import Database
from newsdesk.store.log import SHARED_SCOPE, next_document_id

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
    if last := db.value("SELECT MAX(run_id) FROM {runs} WHERE started < ?", before):
        with db.transaction():
            db.execute(
                "DELETE FROM {logs_fetches} WHERE run_id <= ? AND fetch_id < (SELECT MAX(fetch_id)"
                " FROM {logs_fetches} AS f WHERE f.source_id = {logs_fetches}.source_id)",
                last,
            )
            db.execute("DELETE FROM {run_tasks} WHERE run_id <= ?", last)
            db.execute("DELETE FROM {runs} WHERE run_id <= ?", last)


def expired(db: Database, since: str, batch_size: int) -> list[int]:
    """A batch of canonical ids with no copy or version published since."""
    return db.column(
        "SELECT canonical_id FROM {logs_documents} AS l WHERE published < ? AND NOT EXISTS"
        " (SELECT 1 FROM {logs_documents} AS other"
        "  WHERE other.canonical_id = l.canonical_id AND other.published >= ?) LIMIT ?",
        since,
        since,
        batch_size,
    )


def remove_documents(db: Database, canonical_ids: list[int]) -> int:
    """With all their copies. Every stage finds them in its queue, and drops its own rows."""
    copies = "FROM {logs_documents} WHERE canonical_id IN (?...)"
    with db.transaction():
        count = int(db.value(f"SELECT COUNT(DISTINCT document_id) {copies}", canonical_ids))
        db.insert(
            "removals",
            ("day", "documents", "last_id"),
            [(clock.now()[:10], count, next_document_id(db) - 1)],
            "(day) DO UPDATE SET last_id = excluded.last_id,"
            " documents = {removals}.documents + excluded.documents",
        )
        db.execute(
            "INSERT INTO {queue} SELECT stage_id, document_id FROM {stages},"
            f" (SELECT document_id {copies}) AS copies WHERE 1 = 1 ON CONFLICT DO NOTHING",
            canonical_ids,
        )
        db.execute(
            f"INSERT INTO {{removed_undated}} SELECT document_id {copies}"
            " AND published = first_seen ON CONFLICT DO NOTHING",
            canonical_ids,
        )
        for table, column in _LOGS.items():
            db.execute(f"DELETE FROM {{{table}}} WHERE {column} IN (?...)", canonical_ids)
    return count


def remove_loose_ends(db: Database) -> None:
    """These scan whole tables, which retention asks for at most once a day."""
    with db.transaction():
        # Only its keys keep an undated entry that is still in its feed from coming back as new.
        db.execute(
            "DELETE FROM {logs_document_keys} WHERE NOT EXISTS (SELECT 1 FROM {logs_documents} AS l"
            " WHERE l.document_id = {logs_document_keys}.document_id) AND (scope = ?"
            " OR document_id NOT IN (SELECT document_id FROM {removed_undated}))",
            SHARED_SCOPE,
        )
        db.execute(
            "DELETE FROM {logs_review_keys} WHERE NOT EXISTS (SELECT 1 FROM {logs_review_prints}"
            " AS p WHERE p.print_id = {logs_review_keys}.print_id)"
        )
        db.execute("DELETE FROM {review_tallies}")
        db.execute(
            "DELETE FROM {logs_story_merges} WHERE story_id IN (SELECT story_id FROM"
            " {logs_story_merges} EXCEPT SELECT story_id FROM {logs_story_assignments}"
            " EXCEPT SELECT into_id FROM {logs_story_merges})"
        )


def removed_so_far(db: Database) -> int:
    return int(db.value("SELECT COALESCE(SUM(documents), 0) FROM {removals}"))
