"""Tables that hold a stage's rows for each document."""

from collections.abc import Iterable, Mapping, Sequence

from newsdesk.errors import NewsdeskError
from newsdesk.store.database import Database


class ResultTable:
    """A table whose first column is `document_id`. Given `columns`, `reset` also creates it."""

    def __init__(self, db: Database, name: str, columns: Mapping[str, str] | None = None) -> None:
        self.db = db
        self.name = name
        self.declared = dict(columns or {})
        self.columns = ["document_id", *columns] if columns else db.columns(name)
        if not self.columns:
            raise NewsdeskError(f"The table {name} does not exist. Give its `columns`.")

    def is_missing(self) -> bool:
        return self.db.columns(self.name) != self.columns

    def reset(self) -> None:
        if not self.is_missing():
            self.db.execute(f"DELETE FROM {{{self.name}}}")
            return
        columns = "".join(f", {name} {type_}" for name, type_ in self.declared.items())
        self.db.execute(f"DROP TABLE IF EXISTS {{{self.name}}}")
        self.db.execute(f"CREATE TABLE {{{self.name}}} (document_id BIGINT NOT NULL{columns})")
        self.db.execute(
            f"CREATE INDEX {{{self.name}_by_document}} ON {{{self.name}}} (document_id)"
        )

    def replace(self, document_ids: list[int], rows: Iterable[Sequence[object]]) -> None:
        self.db.execute(f"DELETE FROM {{{self.name}}} WHERE document_id IN (?...)", document_ids)
        self.db.insert(self.name, self.columns, rows)
