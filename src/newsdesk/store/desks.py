"""Which documents are on which desk. Every change also queues the export partitions it touches."""

from collections.abc import Sequence
from typing import NamedTuple

from newsdesk.config.desks import Desk
from newsdesk.records import Reason, Span
from newsdesk.store.database import Database
from newsdesk.store.model import IN_SPAN

_IN_SPAN = f"desk = ? AND {IN_SPAN}"
_STORY = "(SELECT story_id FROM {f_story_documents} AS s WHERE s.document_id = shown_id)"


class Routing(NamedTuple):
    """A row of `f_desk_documents`."""

    desk: str
    document_id: int
    shown_id: int
    published: str
    dated: bool
    day: str
    relevance: float
    evidence: str
    passage: str
    mark_start: int
    mark_end: int

    @property
    def reason(self) -> Reason:
        return Reason(self.evidence, self.passage, self.mark_start, self.mark_end)


def stored_desks(db: Database) -> list[Desk]:
    rows = db.rows("SELECT desk, title, rule, error FROM {nd_desks} ORDER BY position")
    return [Desk(name, title, rule, error=error) for name, title, rule, error in rows]


def signatures(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT desk, signature FROM {nd_desks}"))


def save_desk(db: Database, desk: Desk, position: int, signature: str) -> None:
    row = {"desk": desk.name, "title": desk.title, "rule": desk.match, "error": desk.error}
    db.upsert("nd_desks", "desk", **row, position=position, signature=signature)


def stored_mutes(db: Database) -> list[str]:
    return db.column("SELECT rule FROM {nd_mutes} ORDER BY rule")


def save_mutes(db: Database, rules: Sequence[str]) -> None:
    with db.transaction():
        db.execute("DELETE FROM {nd_mutes}")
        db.insert("nd_mutes", ("rule",), [(rule,) for rule in rules])


def remove_desk(db: Database, name: str) -> None:
    with db.transaction():
        _unroute(db, "desk = ?", name)
        db.execute("DELETE FROM {nd_desks} WHERE desk = ?", name)


def unroute(db: Database, canonical_ids: list[int]) -> None:
    _unroute(db, "document_id IN (?...)", canonical_ids)


def route(db: Database, routings: Sequence[Routing]) -> None:
    db.insert("f_desk_documents", Routing._fields, routings, "DO NOTHING")
    partitions = {(routing.desk, routing.published[:10]) for routing in routings}
    db.insert("nd_export_queue", ("desk", "day"), partitions, "DO NOTHING")


def routed(db: Database, desk: str, span: Span) -> list[Routing]:
    """Newest first."""
    return _routings(db, _IN_SPAN, desk, *span)


def routed_in_stories(db: Database, desk: str, span: Span, story_ids: list[int]) -> list[Routing]:
    """As `routed`, but of all stories only these. Documents that are in no story stay."""
    condition = f"{_IN_SPAN} AND COALESCE({_STORY}, 0) IN (?...)"
    return _routings(db, condition, desk, *span, [0, *story_ids])


def routings_of(db: Database, canonical_id: int) -> list[Routing]:
    return _routings(db, "document_id = ?", canonical_id)


def newest_routed(db: Database, desk: str) -> list[int]:
    """The id of the desk's newest dated document, or none."""
    return db.column(
        "SELECT shown_id FROM {f_desk_documents} WHERE desk = ? AND dated = 1"
        " ORDER BY published DESC LIMIT 1",
        desk,
    )


def queued_partitions(db: Database) -> list[tuple[str, str]]:
    return db.rows("SELECT desk, day FROM {nd_export_queue} ORDER BY desk, day")


def _routings(db: Database, condition: str, *values: object) -> list[Routing]:
    rows = db.rows(
        f"SELECT {', '.join(Routing._fields)} FROM {{f_desk_documents}} WHERE {condition}"
        " ORDER BY published DESC, document_id DESC",
        *values,
    )
    return list(map(Routing._make, rows))


def _queue_partitions(db: Database, condition: str, value: object) -> None:
    db.execute(
        "INSERT INTO {nd_export_queue} SELECT DISTINCT desk, SUBSTR(CAST(published AS TEXT), 1, 10)"
        f" FROM {{f_desk_documents}} WHERE {condition} ON CONFLICT DO NOTHING",
        value,
    )


def queue_desk_partitions(db: Database, desk: str) -> None:
    _queue_partitions(db, "desk = ?", desk)


def unqueue_partitions(db: Database, partitions: Sequence[tuple[str, str]]) -> None:
    with db.transaction():
        for partition in partitions:
            db.execute("DELETE FROM {nd_export_queue} WHERE desk = ? AND day = ?", *partition)


def _unroute(db: Database, condition: str, value: object) -> None:
    _queue_partitions(db, condition, value)
    db.execute(f"DELETE FROM {{f_desk_documents}} WHERE {condition}", value)
