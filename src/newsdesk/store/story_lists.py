"""Reading the stories that the `stories` task keeps."""

from typing import NamedTuple

from newsdesk.store.database import Database


class StoryRow(NamedTuple):
    story_id: int
    central_id: int
    last_published: str
    documents: int


COLUMNS = ", ".join(StoryRow._fields)


def stories_between(db: Database, since: str, before: str) -> list[StoryRow]:
    sql = f"SELECT {COLUMNS} FROM {{dim_stories}} WHERE last_published >= ? AND first_published < ?"
    return list(map(StoryRow._make, db.rows(sql, since, before)))


def stories_since(db: Database, time: str) -> set[int]:
    """Those of several documents, with one after this time."""
    sql = "SELECT story_id FROM {dim_stories} WHERE last_published > ? AND documents > 1"
    return set(db.column(sql, time))


def central_ids(db: Database, story_ids: list[int]) -> dict[int, int]:
    return dict(
        db.rows(
            "SELECT story_id, central_id FROM {dim_stories} WHERE story_id IN (?...)", story_ids
        )
    )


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


def queued_stories(db: Database, stage_id: int) -> set[int]:
    return set(
        db.column(
            "SELECT DISTINCT story_id FROM {f_story_documents} WHERE document_id IN"
            " (SELECT document_id FROM {queue} WHERE stage_id = ?)",
            stage_id,
        )
    )
