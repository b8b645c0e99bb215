"""Which documents are on which desk. Every change also queues the export partitions it touches."""

from collections.abc import Sequence
from typing import NamedTuple

from newsdesk.config.desks import Desk
from newsdesk.store.database import Database


class Routing(NamedTuple):
    """A row of `f_desk_documents`."""

    desk: str
    document_id: int
    evidence: str
    shown_id: int
    published: str


def stored_desks(db: Database) -> list[Desk]:
    return [
        Desk(*row) for row in db.rows("SELECT desk, title, rule FROM {desks} ORDER BY position")
    ]


def save_desk(db: Database, desk: Desk, position: int) -> None:
    db.upsert("desks", "desk", desk=desk.name, title=desk.title, rule=desk.match, position=position)


def remove_desk(db: Database, name: str) -> None:
    with db.transaction():
        _unroute(db, "desk = ?", name)
        db.execute("DELETE FROM {desks} WHERE desk = ?", name)


def unroute(db: Database, canonical_ids: list[int]) -> None:
    _unroute(db, "document_id IN (?...)", canonical_ids)


def route(db: Database, routings: Sequence[Routing]) -> None:
    db.insert("f_desk_documents", Routing._fields, routings, "DO NOTHING")
    partitions = {(routing.desk, routing.published[:10]) for routing in routings}
    db.insert("export_queue", ("desk", "day"), partitions, "DO NOTHING")


def routed(db: Database, desk: str, since: str, before: str) -> list[Routing]:
    """Newest first."""
    rows = db.rows(
        f"SELECT {', '.join(Routing._fields)} FROM {{f_desk_documents}}"
        " WHERE desk = ? AND published >= ? AND published < ?"
        " ORDER BY published DESC, document_id DESC",
        desk,
        since,
        before,
    )
    return list(map(Routing._make, rows))


def routed_stories(db: Database, desk: str, since: str, before: str) -> dict[int, int]:
    """The story of each shown copy that has one."""
    return dict(
        db.rows(
            "SELECT d.shown_id, s.story_id FROM {f_desk_documents} AS d"
            " JOIN {f_story_documents} AS s ON s.document_id = d.shown_id"
            " WHERE desk = ? AND published >= ? AND published < ?",
            desk,
            since,
            before,
        )
    )


def queued_on_desks(db: Database, stage_id: int) -> set[int]:
    """The shown copies of the routed documents of which any copy is in a stage's queue."""
    return set(
        db.column(
            "SELECT shown_id FROM {f_desk_documents} WHERE document_id IN (SELECT canonical_id"
            " FROM {logs_documents} WHERE document_id IN"
            " (SELECT document_id FROM {queue} WHERE stage_id = ?))",
            stage_id,
        )
    )


def newest_routed(db: Database, desk: str) -> list[int]:
    """The id of the desk's newest document, or none."""
    sql = "SELECT shown_id FROM {f_desk_documents} WHERE desk = ? ORDER BY published DESC LIMIT 1"
    return db.column(sql, desk)


def queued_partitions(db: Database) -> list[tuple[str, str]]:
    return db.rows("SELECT desk, day FROM {export_queue} ORDER BY desk, day")


def _queue_partitions(db: Database, condition: str, value: object) -> None:
    db.execute(
        "INSERT INTO {export_queue} SELECT DISTINCT desk, SUBSTR(CAST(published AS TEXT), 1, 10)"
        f" FROM {{f_desk_documents}} WHERE {condition} ON CONFLICT DO NOTHING",
        value,
    )


def queue_desk_partitions(db: Database, desk: str) -> None:
    _queue_partitions(db, "desk = ?", desk)


def unqueue_partitions(db: Database, partitions: Sequence[tuple[str, str]]) -> None:
    with db.transaction():
        for partition in partitions:
            db.execute("DELETE FROM {export_queue} WHERE desk = ? AND day = ?", *partition)


def _unroute(db: Database, condition: str, value: object) -> None:
    _queue_partitions(db, condition, value)
    db.execute(f"DELETE FROM {{f_desk_documents}} WHERE {condition}", value)
