"""Which development of its story each report tells."""

from collections.abc import Mapping
from typing import NamedTuple

from newsdesk.store.database import Database

FIRST_EDIT_ID = 10**12  # others are named for a document, and no id of one comes near


class TitleEdit(NamedTuple):
    canonical_id: int
    version_id: int
    old_title: str
    new_title: str


def developments_of(db: Database, canonical_ids: list[int]) -> dict[int, int]:
    return dict(
        db.rows(
            "SELECT canonical_id, development_id FROM {logs_story_assignments}"
            " WHERE canonical_id IN (?...) AND development_id IS NOT NULL",
            canonical_ids,
        )
    )


def save_developments(db: Database, development_of: Mapping[int, int]) -> None:
    update = (
        "UPDATE {logs_story_assignments}"
        " SET version_id = (SELECT MAX(version_id) FROM {logs_documents}), development_id ="
    )
    founders = [id_ for id_, development_id in development_of.items() if id_ == development_id]
    db.execute(f"{update} canonical_id WHERE canonical_id IN (?...)", founders)
    for canonical_id, development_id in development_of.items():
        if canonical_id != development_id:
            db.execute(f"{update} ? WHERE canonical_id = ?", development_id, canonical_id)


def show_developments(db: Database, story_ids: list[int]) -> None:
    """Copy them from the log to `f_story_documents`, for every copy of each report."""
    db.execute(
        "UPDATE {f_story_documents} SET development_id = (SELECT MAX(a.development_id)"
        " FROM {logs_documents} AS l JOIN {logs_story_assignments} AS a USING (canonical_id)"
        " WHERE l.document_id = {f_story_documents}.document_id) WHERE story_id IN (?...)",
        story_ids,
    )


def title_edits(db: Database, document_ids: list[int]) -> list[TitleEdit]:
    """Those made since the report was given its development, oldest first."""
    rows = db.rows(
        "SELECT a.canonical_id, l.version_id, (SELECT title FROM {logs_documents} AS old"
        "  WHERE old.document_id = l.document_id AND old.version_id < l.version_id"
        "  ORDER BY old.version_id DESC LIMIT 1), l.title"
        " FROM {logs_story_assignments} AS a JOIN {logs_documents} AS l USING (document_id)"
        " WHERE a.document_id IN (?...) AND l.version_id > a.version_id ORDER BY l.version_id",
        document_ids,
    )
    return list(map(TitleEdit._make, rows))


def forget_development(db: Database, canonical_id: int) -> None:
    sql = "UPDATE {logs_story_assignments} SET development_id = NULL WHERE canonical_id = ?"
    db.execute(sql, canonical_id)
