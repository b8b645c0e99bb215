"""The connection, and the small dialect in which the rest of the store is written.

In a statement `{name}` is a table, view or index under the user's prefix, `?` is a value, and
`(?...)` is a list of values. Times are passed and returned as `clock.timestamp` writes them.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError

if TYPE_CHECKING:
    from newsdesk.query.nodes import Query

Row = tuple[Any, ...]
KEYS_AT_ONCE = 100

ANOTHER_RUN = "Another run is using"


class Database(ABC):
    name: str  # for messages
    index_id_bits: int  # of a row id in the text index, below 27 bits of time

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.prefix = profile.user_prefix
        self._statements: dict[str, str] = {}

    def execute(self, sql: str, *values: object) -> int:
        """Run a statement, and return the number of rows that it changed."""
        return int(self._cursor(self._translate(sql), values).rowcount)

    def rows(self, sql: str, *values: object) -> list[Row]:
        rows: list[Row] = self._cursor(self._translate(sql), values).fetchall()
        return rows

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values)]

    def value(self, sql: str, *values: object) -> Any:
        return next(iter(self.column(sql, *values)), None)

    def rows_of_groups(self, sql: str, keys: Sequence[object]) -> list[Row]:
        """As `rows`, where `(?...)` picks some keys of a view that groups by them.

        Only when they are spelled out does SQLite skip the other groups.
        """
        statement = sql.replace("(?...)", f"({', '.join('?' * KEYS_AT_ONCE)})")
        padded = [*keys, *[None] * (-len(keys) % KEYS_AT_ONCE)]
        starts = range(0, len(padded), KEYS_AT_ONCE)
        return [row for n in starts for row in self.rows(statement, *padded[n : n + KEYS_AT_ONCE])]

    def upsert(self, table: str, key: str, **row: object) -> None:
        """Add a row, or update the one with the same `key` columns."""
        updates = ", ".join(f"{column} = excluded.{column}" for column in row)
        self.insert(table, list(row), [tuple(row.values())], f"({key}) DO UPDATE SET {updates}")

    def _translate(self, sql: str) -> str:
        if sql not in self._statements:
            named = re.sub(r"\{(\w+)\}", lambda name: self.prefix + name[1], sql)
            self._statements[sql] = self._in_dialect(named)
        return self._statements[sql]

    def _already_running(self) -> NewsdeskError:
        return NewsdeskError(f"{ANOTHER_RUN} {self.name}. This one stops, and has changed nothing.")

    @abstractmethod
    def prepare_for_writing(self) -> None:
        """Take the run lock, which lasts until `close` or the end of this process."""

    @abstractmethod
    def is_being_written(self) -> bool:
        """Whether a run holds the lock."""

    @abstractmethod
    def erase_removed(self) -> None:
        """Clear the storage of what deleted rows have left in it. Not inside a transaction."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def explained(self) -> AbstractContextManager[None]:
        """Turn a full disk, a lost connection and the like into a message."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """One writer at a time. Inside another transaction, it is part of that one."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[None]:
        """Reads inside see one state of the database, and hold up no writer."""

    @abstractmethod
    def insert(
        self,
        table: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        on_conflict: str = "",
    ) -> None:
        """Add rows. `on_conflict` is what follows ON CONFLICT, such as `DO NOTHING`."""

    @abstractmethod
    def columns(self, table: str) -> list[str]:
        """The columns of a table or view: none if it does not exist."""

    @abstractmethod
    def column_types(self, table: str) -> list[str]:
        """In the database's own words."""

    @abstractmethod
    def view_definitions(self) -> dict[str, str]: ...

    @abstractmethod
    def create_text_index(self, name: str, *, scratch: bool = False) -> None:
        """A table of `rowid` and the token columns `title`, `body` and `fields`.

        A `scratch` one is small, and only this connection sees it.
        """

    @abstractmethod
    def text_match(self, name: str, query: "Query") -> tuple[str, list[str]]:
        """The condition under which a row of that table matches, and its values."""

    @abstractmethod
    def _in_dialect(self, sql: str) -> str: ...

    @abstractmethod
    def _cursor(self, sql: str, values: Sequence[object]) -> Any: ...
