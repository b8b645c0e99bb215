"""The full-text index. It holds only tokens that `query.index` made."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from newsdesk.query.nodes import Query
from newsdesk.store.database import Database

SECONDS_FROM_1900_TO_1970 = 2_208_988_800
LAST_POSITION = 2**63 - 1


class IndexRow(NamedTuple):
    published: str
    document_id: int
    canonical_id: int
    day: str
    dated: bool
    source: str
    language: str
    title: str
    body: str
    fields: str


def _position(db: Database, row: IndexRow) -> int:
    """A key that sorts by minute of publication, so that the index yields the newest hits first."""
    if not row.day:  # undated ones come last
        return row.document_id
    seconds = datetime.fromisoformat(row.published).timestamp() + SECONDS_FROM_1900_TO_1970
    return (max(int(seconds) // 60, 0) << db.index_id_bits) + row.document_id


def reset_index(db: Database) -> None:
    db.execute("DELETE FROM {nd_search_documents}")
    db.execute("DROP TABLE IF EXISTS {nd_search_index}")
    db.create_text_index("nd_search_index")


def reindex(db: Database, document_ids: list[int], rows: Iterable[IndexRow]) -> None:
    """Replace these documents' rows. A document without a new row leaves the index."""
    old = db.column(
        "SELECT position FROM {nd_search_documents} WHERE document_id IN (?...)", document_ids
    )
    db.execute("DELETE FROM {nd_search_index} WHERE rowid IN (?...)", old)
    db.execute("DELETE FROM {nd_search_documents} WHERE position IN (?...)", old)
    # FTS5 writes out its buffer whenever a row id goes down.
    ordered = sorted((_position(db, row), *row[1:]) for row in rows)
    db.insert("nd_search_documents", ("position", *IndexRow._fields[1:7]), (r[:7] for r in ordered))
    db.insert(
        "nd_search_index", ("rowid", *IndexRow._fields[7:]), ((r[0], *r[7:]) for r in ordered)
    )


def matches(db: Database, query: Query, batch_size: int) -> Iterator[list[tuple[int, int, str]]]:
    """Batches of the (document id, canonical id, day) that match, newest first."""
    sql, values = _hits(db, query, "s.document_id, s.canonical_id, s.day")
    before = LAST_POSITION
    while rows := db.rows(sql, *values, before, batch_size):
        yield rows
        if len(rows) < batch_size:
            return
        last_id = rows[-1][0]
        before = db.value(
            "SELECT position FROM {nd_search_documents} WHERE document_id = ?", last_id
        )


def matches_among(
    db: Database, queries: Sequence[Query], canonical_ids: list[int]
) -> list[list[tuple[int, int]]]:
    """Each query's matches among these documents' copies, at a cost that ignores all others."""
    db.create_text_index("nd_search_batch", scratch=True)
    db.execute(
        "INSERT INTO {nd_search_batch} (rowid, title, body, fields)"
        " SELECT rowid, title, body, fields FROM {nd_search_index} WHERE rowid IN"
        " (SELECT s.position FROM {logs_documents} AS l JOIN {nd_search_documents} AS s"
        "  USING (document_id) WHERE l.canonical_id IN (?...))",
        canonical_ids,
    )
    statements = (_hits(db, q, "s.document_id, s.canonical_id", "nd_search_batch") for q in queries)
    found = [db.rows(sql, *values, LAST_POSITION, LAST_POSITION) for sql, values in statements]
    db.execute("DROP TABLE {nd_search_batch}")
    return found


def _hits(
    db: Database, query: Query, columns: str, index: str = "nd_search_index"
) -> tuple[str, list[str]]:
    """After these values the statement takes the position to start before, and a limit."""
    condition, values = db.text_match(index, query)
    return (
        f"SELECT {columns} FROM {{{index}}} AS i CROSS JOIN {{nd_search_documents}} AS s"
        f" WHERE s.position = i.rowid AND {condition} AND i.rowid < ?"
        " ORDER BY i.rowid DESC LIMIT ?"
    ), values
