"""What earlier stages found out about given documents."""

import json
from collections import defaultdict
from typing import NamedTuple

from newsdesk.records import CountryTag
from newsdesk.store.database import Database


class SourceSettings(NamedTuple):
    title: str | None = None
    folders: tuple[str, ...] = ()
    priority: bool = False
    named: bool = True


def source_settings(db: Database) -> dict[str, SourceSettings]:
    """By name. A source named inside a collection has that collection's priority."""
    rows = db.rows(
        "SELECT s.name, s.title, s.folders, COALESCE(parent.priority, s.priority), s.named"
        " FROM {nd_sources} AS s LEFT JOIN {nd_sources} AS parent ON parent.source_id = s.parent_id"
        " ORDER BY s.position IS NOT NULL, s.source_id"
    )
    return {
        name: SourceSettings(title, tuple(json.loads(folders)), bool(priority), bool(named))
        for name, title, folders, priority, named in rows
    }


def countries(db: Database, document_ids: list[int]) -> dict[int, tuple[CountryTag, ...]]:
    found: dict[int, tuple[CountryTag, ...]] = defaultdict(tuple)
    for document_id, *tag in db.rows(
        "SELECT document_id, country, basis, evidence FROM {f_document_countries}"
        " WHERE document_id IN (?...) ORDER BY document_id, country",
        document_ids,
    ):
        found[document_id] += (CountryTag(*tag),)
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


def title_averages(db: Database, document_ids: list[int]) -> tuple[float, ...]:
    """Letters, words and sentences, or nothing if none of the documents has been counted."""
    [averages] = db.rows(
        "SELECT AVG(title_letters), AVG(title_words), AVG(title_sentences)"
        " FROM {dim_documents_nlp} WHERE document_id IN (?...)",
        document_ids,
    )
    return tuple(float(average) for average in averages if average is not None)


def queued_canonical_ids(db: Database, stage_id: int) -> set[int]:
    return set(
        db.column(
            "SELECT canonical_id FROM {logs_documents}"
            " WHERE document_id IN (SELECT document_id FROM {nd_queue} WHERE stage_id = ?)",
            stage_id,
        )
    )
