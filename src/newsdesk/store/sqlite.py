"""The store on SQLite, in one file."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.store.database import Database, Row

if TYPE_CHECKING:
    from newsdesk.query.nodes import Query

BUSY_SECONDS = 30
LOCK_SECONDS = 1  # outlasts a look by `is_being_written`
CACHE_KB = 32_000
FTS = "fts5(title, body, fields, tokenize = \"ascii tokenchars '_'\", columnsize = 0)"


class SQLite(Database):
    index_id_bits = 29  # read backwards, FTS5 loses matches of phrases at row ids from 2**56

    def __init__(self, profile: Profile, *, create: bool = False) -> None:
        super().__init__(profile)
        self.name = str(profile.credentials["database"])
        if not create and not Path(self.name).exists():
            raise NewsdeskError(
                f"{self.name} does not exist yet. Run {profile.command('sayn run')}."
            )
        self._lock_file = Path(f"{Path(self.name).resolve()}.lock")
        self._lock: sqlite3.Connection | None = None
        with self.explained():
            self._connection = sqlite3.connect(self.name, BUSY_SECONDS, isolation_level=None)
            self._connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
            self._connection.execute("PRAGMA synchronous = NORMAL")

    def prepare_for_writing(self) -> None:
        # SQLite's own file lock is portable, and forked workers do not inherit it.
        self._lock = sqlite3.connect(self._lock_file, LOCK_SECONDS, isolation_level=None)
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise self._already_running() from None
        self._connection.execute("PRAGMA journal_mode = WAL")  # readers never block a run
        self._connection.execute("PRAGMA journal_size_limit = 64000000")

    def is_being_written(self) -> bool:
        """Looking only reads, so onlookers do not see each other."""
        if not self._lock_file.exists():
            return False
        with closing(sqlite3.connect(f"{self._lock_file.as_uri()}?mode=ro", 0, uri=True)) as lock:
            try:
                lock.execute("PRAGMA schema_version")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                return True
        return False

    def erase_removed(self) -> None:
        if self.columns("nd_search_index"):  # FTS5 keeps deleted words until it merges
            self.execute("INSERT INTO {nd_search_index} ({nd_search_index}) VALUES ('optimize')")
        self._connection.execute("VACUUM")
        self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._connection.close()
        if self._lock:
            self._lock.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            is_held = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            advice = " Another program is writing to it: commit or close there." * is_held
            raise NewsdeskError(
                f"{self.name}: {error}.{advice} What was stored before is kept."
            ) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection.in_transaction:
            yield
            return
        self._connection.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        self._connection.execute("BEGIN")
        with self._connection:
            yield

    def insert(
        self,
        table: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        on_conflict: str = "",
    ) -> None:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {{{table}}} ({', '.join(columns)}) VALUES ({marks})"
        sql += f" ON CONFLICT {on_conflict}" if on_conflict else ""
        self._connection.executemany(self._translate(sql), rows)

    def columns(self, table: str) -> list[str]:
        return self.column("SELECT name FROM pragma_table_info(?)", self.prefix + table)

    def column_types(self, table: str) -> list[str]:
        return self.column("SELECT type FROM pragma_table_info(?)", self.prefix + table)

    def view_definitions(self) -> dict[str, str]:
        return dict(self.rows("SELECT name, sql FROM sqlite_master WHERE type = 'view'"))

    def create_text_index(self, name: str, *, scratch: bool = False) -> None:
        self.execute(f"CREATE VIRTUAL TABLE {'temp.' * scratch}{{{name}}} USING {FTS}")

    def text_match(self, name: str, query: "Query") -> tuple[str, list[str]]:
        from newsdesk.store.fts import match_expression

        return f"{{{name}}} MATCH ?", [match_expression(query)]

    def all_rows(self, table: str, batch_size: int) -> Iterator[list[Row]]:
        cursor = self._connection.execute(self._translate(f"SELECT * FROM {{{table}}}"))
        while rows := cursor.fetchmany(batch_size):
            yield rows

    def last_generated_id(self, table: str) -> int:
        """Also where retention has removed its row."""
        return (
            self.value("SELECT seq FROM sqlite_sequence WHERE name = ?", self.prefix + table) or 0
        )

    def _in_dialect(self, sql: str) -> str:
        return sql.replace("(?...)", "(SELECT value FROM json_each(?))")

    def _cursor(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        bound = [json.dumps(value) if isinstance(value, list) else value for value in values]
        return self._connection.execute(sql, bound)
