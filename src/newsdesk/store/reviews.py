"""The index of reviews, and the tallies of the file that is being read."""

from collections.abc import Iterable, Mapping

from newsdesk.ingest.reviews import Print
from newsdesk.store.database import Database

_COLUMNS = ", ".join(f"p.{column}" for column in Print._fields)
_HOLDERS = (
    "FROM {logs_review_keys} AS k JOIN {logs_review_prints} AS p ON p.print_id = k.print_id"
    " WHERE k.key IN (?...)"
)


def next_print_id(db: Database) -> int:
    return int(db.value("SELECT COALESCE(MAX(print_id), 0) + 1 FROM {logs_review_prints}"))


def holders(db: Database, keys: Iterable[int]) -> dict[int, list[Print]]:
    found: dict[int, list[Print]] = {}
    for row in db.rows(f"SELECT {_COLUMNS}, k.key {_HOLDERS}", sorted(keys)):
        found.setdefault(row[-1], []).append(Print._make(row[:-1]))
    return found


def holder_counts(db: Database, keys: Iterable[int]) -> dict[int, int]:
    return dict(db.rows(f"SELECT k.key, COUNT(*) {_HOLDERS} GROUP BY k.key", sorted(keys)))


def append(db: Database, prints: list[Print], keys: list[tuple[int, int]]) -> None:
    db.insert("logs_review_prints", Print._fields, prints)
    db.insert("logs_review_keys", ("key", "print_id"), sorted(keys), "DO NOTHING")


def clear_tallies(db: Database) -> None:
    db.execute("DELETE FROM {nd_review_tallies}")


def tallies(db: Database, keys: Iterable[int]) -> dict[int, int]:
    return dict(
        db.rows("SELECT key, tally FROM {nd_review_tallies} WHERE key IN (?...)", list(keys))
    )


def save_tallies(db: Database, counts: Mapping[int, int]) -> None:
    update = "(key) DO UPDATE SET tally = excluded.tally"
    db.insert("nd_review_tallies", ("key", "tally"), counts.items(), update)
