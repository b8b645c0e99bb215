"""Search results as rows, for JSON and CSV."""

from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from newsdesk.engines.local import batched
from newsdesk.phrasing import lead
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.matching import Hit
from newsdesk.render.spreadsheet import write_csv
from newsdesk.store.story_lists import story_ids_of

BATCH_SIZE = 500
COLUMNS = (
    *("document_id", "published", "source", "title", "link", "author", "countries", "summary"),
    *("evidence", "dated", "lead", "language", "story_id", "item", "relevance"),
)


def hit_rows(reader: DocumentReader, hits: Iterable[Hit]) -> Iterator[dict[str, Any]]:
    """The `COLUMNS`, and then the project's own fields."""
    for batch in batched(hits, BATCH_SIZE):
        story_of = story_ids_of(reader.db, [hit.shown.document.document_id for hit in batch])
        for shown, relevance, reason in batch:
            document = shown.document
            values = document._asdict() | {
                "document_id": document.canonical_id,
                "countries": shown.values_of("country"),
                "summary": shown.summary.text or None,
                "evidence": reason.in_full(document.title),
                "dated": bool(document.dated),
                "lead": lead(document.text) or None,
                "story_id": story_of.get(document.document_id),
                "relevance": relevance,
            }
            own = {field: shown.values_of(field) for field in _own_fields(reader)}
            yield {column: values[column] for column in COLUMNS} | own


def write_hits(file: TextIO, reader: DocumentReader, hits: Iterable[Hit]) -> None:
    write_csv(file, [*COLUMNS, *_own_fields(reader)], map(_cells, hit_rows(reader, hits)))


def _own_fields(reader: DocumentReader) -> list[str]:
    return [field.name for field in reader.fields if field.name not in ("country", *COLUMNS)]


def _cells(row: dict[str, Any]) -> list[object]:
    row["published"] = row["published"].replace("T", " ").removesuffix("Z")
    row["countries"] = " ".join(row["countries"])
    return ["; ".join(value) if isinstance(value, list) else value for value in row.values()]
