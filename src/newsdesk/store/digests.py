"""What has been sent where. A destination is a digest of its URL, never the URL."""

from collections.abc import Iterable
from typing import NamedTuple

from newsdesk import clock
from newsdesk.store.database import Database

_SENT = "FROM {logs_digests} WHERE desk = ? AND destination = ? AND recipient = ?"


class Sent(NamedTuple):
    """A canonical document in a message."""

    document_id: int
    outlets: int
    development_id: int | None
    is_subject: int


class Delivery(NamedTuple):
    """A row of `nd_deliveries`: how far one destination of one desk has got.

    A recipient that was once refused while others were not has a row of its own.
    """

    desk: str
    destination: str
    recipient: str = ""  # empty for all who have no row of their own
    # None again once it has left desks.yaml.
    checked: str | None = None  # when a digest was last sent, found empty, or first put off
    version_id: int | None = None  # how much of the log the last digest covered
    attempt_id: int | None = None  # and how much of the log of summaries
    newest: str | None = None  # the newest document then
    error: str | None = None

    @property
    def key(self) -> tuple[str, str, str]:
        return self.desk, self.destination, self.recipient


def deliveries(db: Database) -> dict[tuple[str, str, str], Delivery]:
    rows = db.rows(f"SELECT {', '.join(Delivery._fields)} FROM {{nd_deliveries}} ORDER BY desk")
    return {row[:3]: Delivery(*row) for row in rows}


def save(db: Database, delivery: Delivery) -> None:
    db.upsert("nd_deliveries", "desk, destination, recipient", **delivery._asdict())


def hand_over(db: Database, old: Delivery, new: Delivery) -> None:
    """Let a destination carry on under another desk or key, knowing what it was sent."""
    columns = ", ".join(["sent", *Sent._fields])
    with db.transaction():
        save(db, new)
        db.execute(
            f"INSERT INTO {{logs_digests}} (desk, destination, recipient, {columns})"
            f" SELECT ?, ?, ?, {columns} {_SENT}",
            *new.key,
            *old.key,
        )


def log_message(db: Database, delivery: Delivery, sent: Iterable[Sent]) -> None:
    columns, now = ("desk", "destination", "recipient", "sent", *Sent._fields), clock.now()
    with db.transaction():
        db.insert("logs_digests", columns, [(*delivery.key, now, *document) for document in sent])


def sent_developments(
    db: Database, delivery: Delivery, development_ids: list[int]
) -> dict[int, bool]:
    """For each that was sent, whether it went out as a subject."""
    rows = db.rows(
        f"SELECT development_id, MAX(is_subject) {_SENT} AND development_id IN (?...) GROUP BY 1",
        *delivery.key,
        development_ids,
    )
    return {development_id: bool(is_subject) for development_id, is_subject in rows}


def sent_documents(db: Database, delivery: Delivery, canonical_ids: list[int]) -> set[int]:
    sql = f"SELECT document_id {_SENT} AND document_id IN (?...)"
    return set(db.column(sql, *delivery.key, canonical_ids))


def arrived_since(db: Database, delivery: Delivery, canonical_ids: list[int]) -> set[int]:
    """Those of which a copy or an edit has come in since the last digest."""
    return set(
        db.column(
            "SELECT canonical_id FROM {logs_documents}"
            " WHERE canonical_id IN (?...) AND version_id > ?",
            canonical_ids,
            delivery.version_id or 0,
        )
    )


def stories_touched(db: Database, delivery: Delivery) -> list[int]:
    """Those that have gained a document, an edit or a summary since the last digest."""
    return db.column(
        "SELECT DISTINCT story_id FROM {f_story_documents} WHERE document_id IN"
        " (SELECT document_id FROM {logs_documents} WHERE version_id > ?"
        "  UNION ALL SELECT document_id FROM {logs_summaries} WHERE attempt_id > ?)",
        delivery.version_id or 0,
        delivery.attempt_id or 0,
    )


def summarised_since(db: Database, delivery: Delivery, canonical_ids: list[int]) -> set[int]:
    return set(
        db.column(
            "SELECT document_id FROM {logs_summaries}"
            " WHERE document_id IN (?...) AND attempt_id > ? AND summary IS NOT NULL",
            canonical_ids,
            delivery.attempt_id or 0,
        )
    )
