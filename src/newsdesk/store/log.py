"""Appending to the log of documents, and the indexed look-ups that loading makes in it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from newsdesk.records import Entry
from newsdesk.store.database import Database

SHARED_SCOPE = 0


class Version(NamedTuple):
    """A row of `logs_documents`."""

    document_id: int
    canonical_id: int
    source_id: int
    kind: str
    external_id: str | None
    title: str
    text: str
    link: str | None
    link_path: str | None
    comments_link: str | None
    author: str | None
    author_email: str | None
    organization: str | None
    publisher: str | None
    language: str | None
    item: str | None
    rating: float | None
    categories: str | None
    published: str
    updated: str | None
    first_seen: str
    seen: str
    content_key: int
    dated: int
    timely: int

    def as_entry(self) -> Entry:
        """As much of it as tells one entry from another."""
        return Entry(
            self.external_id,
            self.title,
            self.text,
            self.link,
            author=self.author,
            published=self.published if self.dated else None,
            publisher=self.publisher,
            item=self.item,
            author_email=self.author_email,
        )


def next_document_id(db: Database) -> int:
    stored = db.value("SELECT MAX(document_id) FROM {logs_documents}")
    removed = db.value("SELECT MAX(last_id) FROM {nd_removals}")
    return int(max(stored or 0, removed or 0)) + 1


def holders(db: Database, scope: int, keys: list[int]) -> dict[int, list[int]]:
    """The documents that hold each of these keys, oldest first."""
    found = defaultdict(list)
    for key, document_id in db.rows(
        "SELECT key, document_id FROM {logs_document_keys}"
        " WHERE scope = ? AND key IN (?...) ORDER BY key, document_id",
        scope,
        keys,
    ):
        found[key].append(document_id)
    return found


def copies(db: Database, keys: list[int]) -> defaultdict[int, list[tuple[int, int]]]:
    """The (canonical id, source id) of the documents that hold each of these shared keys."""
    found = defaultdict(list)
    for key, canonical_id, source_id in db.rows(
        "SELECT DISTINCT k.key, l.canonical_id, l.source_id FROM {logs_document_keys} AS k"
        " JOIN {logs_documents} AS l USING (document_id) WHERE k.scope = ? AND k.key IN (?...)",
        SHARED_SCOPE,
        keys,
    ):
        found[key].append((canonical_id, source_id))
    return found


def latest_versions(db: Database, document_ids: list[int]) -> dict[int, Version]:
    rows = db.rows(
        f"SELECT {', '.join(Version._fields)} FROM {{logs_documents}}"
        " WHERE document_id IN (?...) ORDER BY document_id, version_id",
        document_ids,
    )
    return {row[0]: Version(*row) for row in rows}


def latest_dates(db: Database, source_id: int, limit: int) -> list[str]:
    return db.column(
        "SELECT published FROM {logs_documents} WHERE source_id = ? AND timely = 1"
        " ORDER BY published DESC LIMIT ?",
        source_id,
        limit,
    )


def has_documents(db: Database, source_id: int) -> bool:
    return bool(db.rows("SELECT 1 FROM {logs_documents} WHERE source_id = ? LIMIT 1", source_id))


def documents_of(db: Database, source_ids: list[int]) -> list[int]:
    sql = "SELECT DISTINCT document_id FROM {logs_documents} WHERE source_id IN (?...)"
    return db.column(sql, source_ids)


def append(db: Database, versions: Iterable[Version], keys: list[tuple[int, int, int]]) -> None:
    db.insert("logs_documents", Version._fields, versions)
    db.insert("logs_document_keys", ("scope", "key", "document_id"), sorted(keys), "DO NOTHING")
