"""Reading the stories that the `stories` task keeps."""

from typing import NamedTuple

from newsdesk.records import Span
from newsdesk.store.database import Database
from newsdesk.store.model import IN_SPAN, Model
from newsdesk.store.stories import merged_into


class StoryRow(NamedTuple):
    story_id: int
    latest: str | None  # None if none of its documents was news at a known time
    documents: int


def stories_in(model: Model, span: Span, lone_stories: int) -> list[StoryRow]:
    """Those that have a document in the span, with only the latest that consist of one."""
    rows = model.db.rows(
        "SELECT story_id, MAX(CASE WHEN timely = 1 THEN published END) AS latest,"
        " (SELECT COUNT(*) FROM {f_story_documents} AS s WHERE s.story_id = f.story_id)"
        f" FROM {model.whole} JOIN {{f_story_documents}} AS f USING (document_id)"
        f" WHERE {IN_SPAN} GROUP BY story_id ORDER BY latest DESC NULLS LAST, story_id DESC",
        *span,
    )
    lone = [row for row in rows if row[2] == 1][:lone_stories]
    latest = dict(row[:2] for row in (*lone, *(row for row in rows if row[2] > 1)))
    sizes = model.db.rows_of_groups(
        "SELECT story_id, documents FROM {dim_stories} WHERE story_id IN (?...)", list(latest)
    )
    return [StoryRow(story_id, latest[story_id], documents) for story_id, documents in sizes]


def central_ids(db: Database, story_ids: list[int]) -> dict[int, int]:
    sql = "SELECT story_id, central_id FROM {dim_stories} WHERE story_id IN (?...)"
    return dict(db.rows_of_groups(sql, story_ids))


def story_ids_of(db: Database, document_ids: list[int]) -> dict[int, int]:
    return dict(
        db.rows(
            "SELECT document_id, story_id FROM {f_story_documents} WHERE document_id IN (?...)",
            document_ids,
        )
    )


def members(db: Database, story_ids: list[int]) -> dict[int, int]:
    """The story of each document that is in one of these."""
    return dict(
        db.rows(
            "SELECT document_id, story_id FROM {f_story_documents} WHERE story_id IN (?...)",
            story_ids,
        )
    )


def places(db: Database, story_ids: list[int]) -> dict[int, tuple[int, int]]:
    """The story and the development of each document that is in one of these stories."""
    rows = db.rows(
        "SELECT document_id, story_id, COALESCE(development_id, story_id) FROM {f_story_documents}"
        " WHERE story_id IN (?...)",
        story_ids,
    )
    return {document_id: (story_id, development) for document_id, story_id, development in rows}


def queued_stories(db: Database, stage_id: int) -> set[int]:
    """The live stories of a stage's queued documents, also of those that have just left one."""
    logged = db.column(
        "SELECT DISTINCT a.story_id FROM {logs_documents} AS l"
        " JOIN {logs_story_assignments} AS a ON a.canonical_id = l.canonical_id"
        " WHERE l.document_id IN (SELECT document_id FROM {nd_queue} WHERE stage_id = ?)",
        stage_id,
    )
    live = merged_into(db, logged)
    return {live.get(story_id, story_id) for story_id in logged}
