"""The steps from each format to the next: `N.sql`, and then what SQL cannot say."""

from newsdesk.controls import without_controls
from newsdesk.ingest.identity import identify, message_key
from newsdesk.store import log
from newsdesk.store.database import Database

BATCH_SIZE = 5_000


def finish_format_3(db: Database) -> None:
    if db.columns("search_index"):  # the first `desks` task makes it
        db.execute("ALTER TABLE {search_index} RENAME TO {nd_search_index}")
    _file_under_present_keys(db)


def _file_under_present_keys(db: Database) -> None:
    """So that a stored entry is recognised when its source is next read."""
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


AFTER_SQL = {3: finish_format_3}
