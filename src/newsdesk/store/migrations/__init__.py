"""The steps from each format to the next: `N.sql`, and then what SQL cannot say."""

from newsdesk.controls import without_controls
from newsdesk.errors import NewsdeskError
from newsdesk.ingest.identity import identify, message_key
from newsdesk.store import log
from newsdesk.store.database import Database

BATCH_SIZE = 5_000


def begin_format_3(db: Database) -> None:
    """Format 2 let a user's model take the place of a table. Such a model is left as it is."""
    if not _is_table_with(db, "sources", "source_id", "named", "locator"):
        raise NewsdeskError(
            f"{db.name} cannot be upgraded: a model has replaced newsdesk's table sources, which"
            " said where each document came from. Restore a backup from before that model ran,"
            " or move the database away to start a new history."
        )
    if _is_table_with(db, "runs", "run_id", "started", "finished", "outcome"):
        db.execute("ALTER TABLE {runs} RENAME TO {nd_runs}")
    else:
        _recover_runs(db)
    # SQLite renames nothing once a user's view reads a table that has been dropped.
    if db.columns("search_index"):  # the first `desks` task makes it
        db.execute("ALTER TABLE {search_index} RENAME TO {nd_search_index}")


def _is_table_with(db: Database, name: str, *columns: str) -> bool:
    return db.prefix + name not in db.view_definitions() and set(columns) <= set(db.columns(name))


def _recover_runs(db: Database) -> None:
    """From their fetches, so that no run's id is given out again."""
    db.execute(
        "CREATE TABLE {nd_runs} (run_id BIGINT PRIMARY KEY, started TIMESTAMP_TEXT NOT NULL,"
        " finished TIMESTAMP_TEXT, outcome TEXT)"
    )
    db.execute(
        "INSERT INTO {nd_runs} (run_id, started)"
        " SELECT run_id, MIN(fetched) FROM {logs_fetches} GROUP BY run_id"
    )
    db.execute("DELETE FROM {run_tasks} WHERE run_id NOT IN (SELECT run_id FROM {nd_runs})")


def finish_format_3(db: Database) -> None:
    """File stored entries under present keys, so that they are recognised when next read."""
    sources = {
        source_id: (parent_id or source_id, name if parent_id else None, bool(is_feed))
        for source_id, parent_id, name, is_feed in db.rows(
            "SELECT source_id, parent_id, name, is_feed FROM {nd_sources}"
        )
    }
    after = 0
    while ids := db.column(
        "SELECT DISTINCT document_id FROM {logs_documents}"
        " WHERE document_id > ? AND kind <> 'review' ORDER BY document_id LIMIT ?",
        after,
        BATCH_SIZE,
    ):
        keys = []
        for document_id, version in log.latest_versions(db, ids).items():
            scope, inner_source, is_feed = sources[version.source_id]
            title, text = map(without_controls, (version.title, version.text))
            entry = version.as_entry()._replace(source=inner_source, title=title, text=text)
            own = identify([entry], rolling=is_feed)[0].own()
            own += message_key(entry) if version.kind == "post" else ()
            keys += [(scope, key, document_id) for key in own]
        log.append(db, [], keys)
        after = ids[-1]


BEFORE_SQL = {3: begin_format_3}
AFTER_SQL = {3: finish_format_3}
