"""What earlier stages found out about given documents."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.records import Field, Finding
from newsdesk.store.database import Database


class SourceSettings(NamedTuple):
    title: str | None = None
    folders: tuple[str, ...] = ()
    priority: bool = False
    display_title: str | None = None


def source_settings(db: Database) -> dict[str, SourceSettings]:
    """By name. A source named inside a collection has that collection's priority."""
    rows = db.rows(
        "SELECT s.name, s.title, s.folders, COALESCE(parent.priority, s.priority),"
        " s.display_title"
        " FROM {nd_sources} AS s LEFT JOIN {nd_sources} AS parent ON parent.source_id = s.parent_id"
        " ORDER BY s.position IS NOT NULL, s.source_id"
    )
    return {
        name: SourceSettings(title, tuple(json.loads(folders)), bool(priority), shown)
        for name, title, folders, priority, shown in rows
    }


def stored_fields(db: Database) -> list[Field]:
    sql = "SELECT field, in_table, in_column FROM {nd_fields} ORDER BY field"
    return list(map(Field._make, db.rows(sql)))


def save_fields(db: Database, fields: Sequence[Field]) -> None:
    db.execute("DELETE FROM {nd_fields}")
    db.insert("nd_fields", ("field", "in_table", "in_column"), fields)


def findings_of(
    db: Database, field: Field, document_ids: list[int]
) -> dict[int, tuple[Finding, ...]]:
    """The table may have the columns `evidence` and `relevance`. Until it exists it has no rows."""
    found: dict[int, tuple[Finding, ...]] = defaultdict(tuple)
    if not (columns := [column.lower() for column in db.columns(field.table)]):
        return found
    if field.column.lower() not in columns:
        raise NewsdeskError(
            f"The field {field.name} is declared as {field.table}.{field.column}, "
            f"but that table has no such column.{did_you_mean(field.column, columns)}"
        )
    evidence, relevance = (name if name in columns else "NULL" for name in Finding._fields[1:])
    for document_id, value, words, weight in db.rows(
        f"SELECT document_id, {field.column}, {evidence}, {relevance} FROM {{{field.table}}}"
        f" WHERE document_id IN (?...) AND {field.column} IS NOT NULL ORDER BY 1, 2",
        document_ids,
    ):
        found[document_id] += (Finding(str(value), words or "", 1.0 if weight is None else weight),)
    return found


def canonical_ids(db: Database, document_ids: list[int]) -> list[int]:
    return db.column(
        "SELECT DISTINCT canonical_id FROM {logs_documents} WHERE document_id IN (?...)",
        document_ids,
    )


def wordings(db: Database, document_ids: list[int]) -> dict[int, list[tuple[str, str]]]:
    """The (first seen, title) of each wording, oldest first, for documents with more than one."""
    found: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for document_id, seen, title in db.rows(
        "SELECT document_id, seen, title FROM {logs_documents} WHERE document_id IN"
        " (SELECT document_id FROM {logs_documents} WHERE document_id IN (?...)"
        "  GROUP BY document_id HAVING COUNT(*) > 1)"
        " ORDER BY document_id, version_id",
        document_ids,
    ):
        if not found[document_id] or found[document_id][-1][1] != title:
            found[document_id].append((seen, title))
    return {document_id: titles for document_id, titles in found.items() if len(titles) > 1}


def queued_canonical_ids(db: Database, stage_id: int) -> set[int]:
    return set(
        db.column(
            "SELECT canonical_id FROM {logs_documents}"
            " WHERE document_id IN (SELECT document_id FROM {nd_queue} WHERE stage_id = ?)",
            stage_id,
        )
    )


def earlier_versions(db: Database, document_id: int) -> list[tuple[str, str, str]]:
    """The (first seen, title, text) of each but the latest, newest first."""
    sql = "SELECT seen, title, text FROM {logs_documents} WHERE document_id = ? ORDER BY version_id"
    return db.rows(sql, document_id)[-2::-1]


def documents_by_source(db: Database) -> dict[str, int]:
    return dict(db.rows("SELECT source, COUNT(*) FROM {nd_search_documents} GROUP BY source"))
