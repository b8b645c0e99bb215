"""What is remembered of sources: their names, their files, their hosts and every attempt."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from newsdesk import clock
from newsdesk.config.sources import Source
from newsdesk.records import MAX_WAIT_DAYS, SourceState
from newsdesk.store.database import Database
from newsdesk.store.queue import queue_everywhere

# Sources named inside a collection count downwards, so that configured ones keep small ids.
FIRST_INNER_ID = -1


class Fetch(NamedTuple):
    """A row of `logs_fetches`."""

    run_id: int
    source_id: int
    source: str
    fetched: str
    outcome: str
    status: str
    detail: str | None = None
    file: str | None = None
    http_status: int | None = None
    error: str | None = None
    entries: int = 0
    new: int = 0
    edited: int = 0
    unchanged: int = 0
    skipped: int = 0
    skip_reasons: str | None = None


def stored_sources(db: Database) -> list[SourceState]:
    """Listed sources come last, so that they win where a removed one had the same name."""
    rows = db.rows(
        f"SELECT {', '.join(SourceState._fields)} FROM {{nd_sources}} WHERE parent_id IS NULL"
        " ORDER BY position IS NOT NULL, source_id"
    )
    return [SourceState(*row) for row in rows]


def register(db: Database, sources: Sequence[Source], states: Sequence[SourceState]) -> None:
    """Make these the listed sources. Those renamed or moved to a folder are analysed again."""
    with db.transaction():
        before = {
            row[0]: row[1:]
            for row in db.rows(
                "SELECT source_id, name, folders, summarise FROM {nd_sources}"
                " WHERE parent_id IS NULL"
            )
        }
        db.execute("UPDATE {nd_sources} SET position = NULL WHERE position IS NOT NULL")
        for position, (source, state) in enumerate(zip(sources, states, strict=True)):
            folders = json.dumps(source.folders)
            db.upsert(
                "nd_sources", "source_id", **state._asdict(), position=position, folders=folders,
                priority=source.priority, summarise=source.summarise, named=source.named,
                display_title=source.title,
            )  # fmt: skip
            now = (state.name, folders, source.summarise)
            if before.get(state.source_id, now) != now:
                queue_everywhere(db, "source_id = ?", state.source_id)


def save_state(db: Database, state: SourceState) -> None:
    db.upsert("nd_sources", "source_id", **state._asdict())


class InnerSources:
    """The sources that a collection's rows name. Spellings that differ in case are one source."""

    def __init__(self, db: Database, parent_id: int) -> None:
        self._db = db
        self._parent_id = parent_id
        self._ids: dict[str, int] = {}
        self._spellings: dict[str, str] = {}

    def id_of(self, name: str | None) -> int:
        if not name:
            return self._parent_id
        if not self._spellings:
            for source_id, known, parent_id in self._db.rows(
                "SELECT source_id, name, parent_id FROM {nd_sources}"
            ):
                self._spellings[known.lower()] = known
                if parent_id == self._parent_id:
                    self._ids[known.lower()] = source_id
        folded = name.lower()
        if folded not in self._ids:
            source_id = min(
                self._db.value("SELECT MIN(source_id) FROM {nd_sources}") - 1, FIRST_INNER_ID
            )
            row = (source_id, self._spellings.get(folded, name), self._parent_id)
            self._db.insert("nd_sources", ("source_id", "name", "parent_id"), [row])
            self._ids[folded] = source_id
        return self._ids[folded]


class FileRead(NamedTuple):
    """What is remembered of a file that was read whole."""

    stamp: str
    digest: str
    settings: str | None
    notice: str | None


def files_read(db: Database, source_id: int) -> dict[str, FileRead]:
    sql = f"SELECT file, {', '.join(FileRead._fields)} FROM {{nd_source_files}} WHERE source_id = ?"
    return {file: FileRead(*read) for file, *read in db.rows(sql, source_id)}


def file_notices(db: Database, source_id: int) -> str | None:
    """A doubt stays in the source's health for as long as its file is not read again."""
    notices = db.column(
        "SELECT notice FROM {nd_source_files} WHERE source_id = ? AND notice IS NOT NULL"
        " ORDER BY file DESC LIMIT 1",
        source_id,
    )
    return next(iter(notices), None)


def digest_read(db: Database, source_id: int, file: str) -> object:
    sql = "SELECT digest FROM {nd_source_files} WHERE source_id = ? AND file = ?"
    return db.value(sql, source_id, file)


def mark_file_read(db: Database, source_id: int, file: str, read: FileRead) -> None:
    db.upsert(
        "nd_source_files", "source_id, file", source_id=source_id, file=file, **read._asdict()
    )


def read_again(db: Database, source_ids: list[int]) -> None:
    """Make the next run read these sources whole, changed or not."""
    among = "WHERE source_id IN (?...)"
    db.execute(f"DELETE FROM {{nd_sitemaps}} {among}", source_ids)
    db.execute(f"UPDATE {{nd_source_files}} SET stamp = '', digest = '' {among}", source_ids)
    db.execute(
        f"UPDATE {{nd_sources}} SET etag = NULL, last_modified = NULL, body_digest = NULL {among}",
        source_ids,
    )


def ids_named(db: Database, name: str) -> list[int]:
    """The sources of this name, with those that their rows name."""
    return db.column(
        "SELECT s.source_id FROM {nd_sources} AS s"
        " LEFT JOIN {nd_sources} AS parent ON parent.source_id = s.parent_id"
        " WHERE ? IN (s.name, parent.name)",
        name,
    )


def sitemap_memory(db: Database, state: SourceState) -> str | None:
    """What was learnt about another address says nothing about this one."""
    sql = "SELECT memory FROM {nd_sitemaps} WHERE source_id = ? AND locator = ?"
    return next(iter(db.column(sql, state.source_id, state.locator)), None)


def save_sitemap_memory(db: Database, state: SourceState, memory: str) -> None:
    if memory != sitemap_memory(db, state):
        row = {"source_id": state.source_id, "locator": state.locator, "memory": memory}
        db.upsert("nd_sitemaps", "source_id", **row)


def host_waits(db: Database) -> dict[str, str]:
    """One that ends beyond the longest wait was noted under a wrong clock."""
    sql = "SELECT host, until FROM {nd_host_waits} WHERE until > ? AND until <= ?"
    return dict(db.rows(sql, clock.now(), clock.shifted(clock.now(), days=MAX_WAIT_DAYS)))


def save_host_waits(db: Database, waits: dict[str, str]) -> None:
    with db.transaction():
        db.execute("DELETE FROM {nd_host_waits}")
        db.insert("nd_host_waits", ("host", "until"), waits.items())


def log_fetch(db: Database, fetch: Fetch) -> None:
    db.insert("logs_fetches", Fetch._fields, [fetch])


def fetches_of_run(db: Database, run_id: int) -> list[Fetch]:
    """The last attempt that the run made at each source."""
    columns = ", ".join(Fetch._fields)
    sql = f"SELECT {columns} FROM {{logs_fetches}} WHERE run_id = ? ORDER BY fetch_id"
    return list(
        {fetch.source_id: fetch for fetch in map(Fetch._make, db.rows(sql, run_id))}.values()
    )
