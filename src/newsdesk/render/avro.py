"""A desk's documents as an Avro file."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime

import fastavro

from newsdesk.records import Reason, Searchable

OPTIONAL_TEXT = ["null", "string"]
TIME = {"type": "long", "logicalType": "timestamp-micros"}
TEXTS = {"type": "array", "items": "string"}
FIELDS: dict[str, object] = {
    "document_id": "long",
    "kind": "string",
    "source": "string",
    "link": OPTIONAL_TEXT,
    "link_path": OPTIONAL_TEXT,
    "author": OPTIONAL_TEXT,
    "title": "string",
    "summary": OPTIONAL_TEXT,
    "summary_method": OPTIONAL_TEXT,
    "countries": TEXTS,
    "categories": TEXTS,
    "published": TIME,
    "page_published": ["null", TIME],
    "evidence": "string",
    "dated": "boolean",
    "relevance": "double",
    "fields": {"type": "map", "values": TEXTS},
}
SCHEMA = fastavro.parse_schema(
    {
        "type": "record",
        "name": "newsdesk.Document",
        "fields": [{"name": name, "type": type_} for name, type_ in FIELDS.items()],
    }
)
# A random marker, the default, would make equal files differ.
SYNC_MARKER = bytes.fromhex("9c1f5be2a7404d63b08e37d1c6fa8425")


def avro_file(documents: Iterable[tuple[Sequence[Searchable], Reason, float]]) -> bytes:
    """From each document's copies, the one to read first, and its reason and relevance."""
    file = io.BytesIO()
    records = (_record(*document) for document in documents)
    fastavro.writer(file, SCHEMA, records, codec="deflate", sync_marker=SYNC_MARKER)
    return file.getvalue()


def _record(copies: Sequence[Searchable], reason: Reason, relevance: float) -> dict[str, object]:
    shown, summary = copies[0].document, copies[0].summary
    found = {
        field: sorted({value for copy in copies for value in copy.values_of(field)})
        for field in copies[0].findings
    }
    return shown._asdict() | {
        "document_id": shown.canonical_id,
        "summary": summary.text or None,
        "summary_method": summary.method,
        "page_published": summary.page_published and datetime.fromisoformat(summary.page_published),
        "countries": found.pop("country", []),
        "fields": found,
        "categories": sorted({tag.term for copy in copies for tag in copy.categories}),
        "published": datetime.fromisoformat(shown.published),
        "evidence": reason.in_full(shown.title),
        "relevance": relevance,
        "dated": bool(shown.dated),
    }
