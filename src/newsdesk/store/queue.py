"""Each stage's queue of documents, which makes a run cost what is new and lets it resume."""

from collections.abc import Callable, Iterator, Sequence

from newsdesk.files import fingerprint
from newsdesk.store.database import Database

LAST_ID = 2**63 - 1
_BETWEEN = "FROM {nd_queue} WHERE stage_id = ? AND document_id > ? AND document_id <= ?"


class Queue:
    def __init__(self, db: Database, stage: str) -> None:
        self.db = db
        self.stage = stage
        find = "SELECT stage_id FROM {nd_stages} WHERE stage = ?"
        if db.value(find, stage) is None:
            db.insert("nd_stages", ("stage", "settings", "version_id"), [(stage, "", 0)])
        self.stage_id: int = db.value(find, stage)

    def fill(self, settings: object, *, everything: bool, reset: Callable[[], object]) -> None:
        """Queue what was logged since the last fill: or all, after `reset`, if settings changed."""
        with self.db.transaction():
            [(known_settings, version_id)] = self.db.rows(
                "SELECT settings, version_id FROM {nd_stages} WHERE stage_id = ?", self.stage_id
            )
            if everything or known_settings != fingerprint(settings):
                reset()
                version_id = 0
            self.db.execute(
                "INSERT INTO {nd_queue} SELECT ?, document_id FROM {logs_documents}"
                " WHERE version_id > ? ON CONFLICT DO NOTHING",
                self.stage_id,
                version_id,
            )
            self.db.execute(
                "UPDATE {nd_stages} SET settings = ?,"
                " version_id = (SELECT COALESCE(MAX(version_id), 0) FROM {logs_documents})"
                " WHERE stage_id = ?",
                fingerprint(settings),
                self.stage_id,
            )

    def __len__(self) -> int:
        return int(
            self.db.value("SELECT COUNT(*) FROM {nd_queue} WHERE stage_id = ?", self.stage_id)
        )

    def batches(self, size: int, after: int = 0, until: int = LAST_ID) -> Iterator[list[int]]:
        """The queued ids in order. They stay queued until they are removed."""
        sql = f"SELECT document_id {_BETWEEN} ORDER BY document_id LIMIT ?"
        while ids := self.db.column(sql, self.stage_id, after, until, size):
            yield ids
            after = ids[-1]

    def ranges(self, size: int) -> Iterator[tuple[int, int]]:
        """The `after` and `until` of each `size` queued ids, without reading the ids."""
        sql = (
            f"SELECT MAX(document_id) FROM (SELECT document_id {_BETWEEN} ORDER BY 1 LIMIT ?) AS q"
        )
        after = 0
        while until := self.db.value(sql, self.stage_id, after, LAST_ID, size):
            yield after, until
            after = until

    def remove(self, document_ids: Sequence[int]) -> None:
        """Call this in the transaction that writes the documents' results."""
        self.db.execute(
            "DELETE FROM {nd_queue} WHERE stage_id = ? AND document_id IN (?...)",
            self.stage_id,
            list(document_ids),
        )

    def clear(self) -> None:
        self.db.execute("DELETE FROM {nd_queue} WHERE stage_id = ?", self.stage_id)


def queue_everywhere(db: Database, condition: str, *values: object) -> None:
    """Queue the documents whose rows in the log meet a condition, for every stage."""
    db.execute(
        "INSERT INTO {nd_queue} SELECT stage_id, document_id FROM {nd_stages},"
        f" (SELECT document_id FROM {{logs_documents}} WHERE {condition}) AS chosen"
        " WHERE 1 = 1 ON CONFLICT DO NOTHING",
        *values,
    )


def queue_documents(db: Database, stages: Sequence[str], document_ids: list[int]) -> None:
    """Tell later stages that something they read about these documents has changed."""
    for stage_id in db.column(
        "SELECT stage_id FROM {nd_stages} WHERE stage IN (?...)", list(stages)
    ):
        db.execute(
            "INSERT INTO {nd_queue} SELECT ?, document_id FROM {logs_documents}"
            " WHERE document_id IN (?...) ON CONFLICT DO NOTHING",
            stage_id,
            document_ids,
        )


def log_position(db: Database, stages: Sequence[str]) -> int | None:
    """How much of the log all these stages have finished. None while one has work queued."""
    positions = db.column(
        "SELECT version_id FROM {nd_stages} AS s WHERE stage IN (?...)"
        " AND NOT EXISTS (SELECT 1 FROM {nd_queue} WHERE stage_id = s.stage_id)",
        list(stages),
    )
    return min(positions) if len(positions) == len(stages) else None
