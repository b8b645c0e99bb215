"""`nd_vectors`: transformer vectors that a run has kept, so that nobody computes them again."""

from collections.abc import Iterator

from newsdesk.store.database import Database, Row
from newsdesk.store.model import Model, definitions
from newsdesk.store.retention import removed_so_far
from newsdesk.store.schema import history_tag

VERSIONS_AT_ONCE = 5_000


def stored_vectors(db: Database, document_ids: list[int]) -> dict[str, bytes]:
    """By the fingerprint of their model and text, so that an outdated one is never found."""
    sql = "SELECT fingerprint, vector FROM {nd_vectors} WHERE document_id IN (?...)"
    return {key: bytes(vector) for key, vector in db.rows(sql, document_ids)}


def stop_keeping(db: Database, stage: str) -> None:
    """Drop the vectors and the stage's place in the log, so that it would start over."""
    if stage_id := db.value("SELECT stage_id FROM {nd_stages} WHERE stage = ?", stage):
        with db.transaction():
            db.execute("DELETE FROM {nd_vectors}")
            db.execute("DELETE FROM {nd_queue} WHERE stage_id = ?", stage_id)
            db.execute("DELETE FROM {nd_stages} WHERE stage_id = ?", stage_id)


def history_state(model: Model) -> tuple[object, ...]:
    """While this stays the same, documents are only added and edited."""
    db = model.db
    return db.name, db.prefix, history_tag(db), removed_so_far(db), definitions(db, [model.name])


def texts_since(model: Model, version_id: int, length: int) -> Iterator[tuple[int, list[Row]]]:
    """Batches of (id, language, title, start of text), each with the last version that it holds."""
    while versions := model.db.rows(
        "SELECT version_id, document_id FROM {logs_documents} WHERE version_id > ?"
        " ORDER BY version_id LIMIT ?",
        version_id,
        VERSIONS_AT_ONCE,
    ):
        version_id = versions[-1][0]
        rows = model.db.rows(
            f"SELECT document_id, language, title, SUBSTR(text, 1, {length}) FROM {model.whole}"
            " WHERE document_id IN (?...)",
            [document_id for _, document_id in versions],
        )
        yield version_id, rows
