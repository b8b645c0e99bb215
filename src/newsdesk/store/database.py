"""The connection, and the small dialect in which the rest of the store is written.

In a statement `{name}` is a table, view or index under the user's prefix, `?` is a value, and
`(?...)` is a list of values.
"""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError

Row = tuple[Any, ...]

BUSY_SECONDS = 30
LOCK_SECONDS = 1  # outlasts a look by `is_being_written`
CACHE_KB = 32_000


class Database:
    def __init__(self, profile: Profile, *, create: bool = False) -> None:
        self.prefix = profile.user_prefix
        self.name = str(profile.credentials["database"])
        if not create and not Path(self.name).exists():
            raise NewsdeskError(
                f"{self.name} does not exist yet. Run `sayn run -p {profile.name}`."
            )
        self._lock_file = Path(f"{Path(self.name).resolve()}.lock")
        self._statements: dict[str, str] = {}
        with self.explained():
            self._connection = sqlite3.connect(self.name, BUSY_SECONDS, isolation_level=None)
            self._connection.execute(f"PRAGMA cache_size = -{CACHE_KB}")
            self._connection.execute("PRAGMA synchronous = NORMAL")

    def prepare_for_writing(self) -> None:
        """Take the run lock, which lasts as long as this process, however that ends."""
        # SQLite's own file lock is portable, and forked workers do not inherit it.
        self._lock = sqlite3.connect(self._lock_file, LOCK_SECONDS, isolation_level=None)
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise NewsdeskError(
                f"Another run is using {self.name}. This one stops, and has changed nothing."
            ) from None
        self._connection.execute("PRAGMA journal_mode = WAL")  # readers never block a run
        self._connection.execute("PRAGMA journal_size_limit = 64000000")

    def is_being_written(self) -> bool:
        """Whether a run holds the lock. Looking only reads, so onlookers do not see each other."""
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

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a full disk, a damaged file and the like into a message."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise NewsdeskError(f"{self.name}: {error}. What was stored before is kept.") from error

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
        """Reads inside see one state of the database, and hold up no writer."""
        self._connection.execute("BEGIN")
        with self._connection:
            yield

    def execute(self, sql: str, *values: object) -> int:
        """Run a statement, and return the number of rows that it changed."""
        return self._cursor(sql, values).rowcount

    def rows(self, sql: str, *values: object) -> list[Row]:
        return self._cursor(sql, values).fetchall()

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self._cursor(sql, values)]

    def value(self, sql: str, *values: object) -> Any:
        return next(iter(self.column(sql, *values)), None)

    def insert(
        self,
        table: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        on_conflict: str = "",
    ) -> None:
        """Add rows. `on_conflict` is what follows ON CONFLICT, such as `DO NOTHING`."""
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {{{table}}} ({', '.join(columns)}) VALUES ({marks})"
        sql += f" ON CONFLICT {on_conflict}" if on_conflict else ""
        self._connection.executemany(self._translate(sql), rows)

    def upsert(self, table: str, key: str, **row: object) -> None:
        """Add a row, or update the one with the same `key` columns."""
        updates = ", ".join(f"{column} = excluded.{column}" for column in row)
        self.insert(table, list(row), [tuple(row.values())], f"({key}) DO UPDATE SET {updates}")

    def columns(self, table: str) -> list[str]:
        """The columns of a table or view: none if it does not exist."""
        return self.column("SELECT name FROM pragma_table_info(?)", self.prefix + table)

    def view_definitions(self) -> dict[str, str]:
        return dict(self.rows("SELECT name, sql FROM sqlite_master WHERE type = 'view'"))

    def _cursor(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        bound = [json.dumps(value) if isinstance(value, list) else value for value in values]
        return self._connection.execute(self._translate(sql), bound)

    def _translate(self, sql: str) -> str:
        if sql not in self._statements:
            named = re.sub(r"\{(\w+)\}", lambda name: self.prefix + name[1], sql)
            self._statements[sql] = named.replace("(?...)", "(SELECT value FROM json_each(?))")
        return self._statements[sql]
