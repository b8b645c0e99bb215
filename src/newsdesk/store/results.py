"""Tables that hold a stage's rows for each document."""

from collections.abc import Iterable, Mapping, Sequence

from newsdesk.errors import NewsdeskError
from newsdesk.store.database import Database
from newsdesk.store.schema import is_own_name

_SHIPPED_RESULTS = ("dim_documents_nlp", "f_document_countries", "nd_vectors")


class ResultTable:
    """A table whose first column is `document_id`. Given `columns`, `reset` also creates it."""

    def __init__(self, db: Database, name: str, columns: Mapping[str, str] | None = None) -> None:
        if is_own_name(name) and (columns or name not in _SHIPPED_RESULTS):
            raise NewsdeskError(
                f"The table {name} is newsdesk's own. Give `into` another name, such as my_{name}."
            )
        self.db = db
        self.name = name
        self.declared = dict(columns or {})
        self.columns = ["document_id", *columns] if columns else db.columns(name)
        if not self.columns:
            raise NewsdeskError(f"The table {name} does not exist. Give its `columns`.")

    def is_missing(self) -> bool:
        """Also if it has other columns. PostgreSQL keeps their names in lower case."""
        return [c.lower() for c in self.db.columns(self.name)] != [c.lower() for c in self.columns]

    def reset(self) -> None:
        """Only emptied where that will do, since PostgreSQL drops no table that a model reads."""
        if not self.is_missing() and self._has_declared_types():
            self.db.execute(f"DELETE FROM {{{self.name}}}")
            return
        self._create(self.name)
        self.db.execute(
            f"CREATE INDEX {{{self.name}_by_document}} ON {{{self.name}}} (document_id)"
        )

    def _has_declared_types(self) -> bool:
        """Types have several spellings, so the database is asked what it makes of these."""
        if not self.declared:
            return True
        self._create("nd_declared_result")
        wanted = self.db.column_types("nd_declared_result")
        self.db.execute("DROP TABLE {nd_declared_result}")
        return wanted == self.db.column_types(self.name)

    def _create(self, name: str) -> None:
        columns = "".join(f", {column} {type_}" for column, type_ in self.declared.items())
        self.db.execute(f"DROP TABLE IF EXISTS {{{name}}}")
        self.db.execute(f"CREATE TABLE {{{name}}} (document_id BIGINT NOT NULL{columns})")

    def replace(self, document_ids: list[int], rows: Iterable[Sequence[object]]) -> None:
        self.db.execute(f"DELETE FROM {{{self.name}}} WHERE document_id IN (?...)", document_ids)
        self.db.insert(self.name, self.columns, rows)
