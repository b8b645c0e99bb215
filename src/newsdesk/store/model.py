"""Reading documents through the user's model, `dim_documents` unless a task names another."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from newsdesk import clock
from newsdesk.errors import NewsdeskError
from newsdesk.records import END_OF_TIME, Document, Span
from newsdesk.store.database import Database, Row
from newsdesk.store.queue import Queue

MAX_LISTED = 200_000
IN_SPAN = "published >= ? AND (published < ? OR dated = 0) AND published < ?"  # takes a `Span`


def built_columns(db: Database, model: str) -> list[str]:
    if not (columns := db.columns(model)):
        run = db.profile.command(f"sayn run -t +{model}")
        raise NewsdeskError(f"The model {model} is not built yet. Run {run}.")
    return columns


def definitions(db: Database, models: Sequence[str]) -> list[str]:
    """The SQL of these models and of the views under them: when that changes, so may any row."""
    views = db.view_definitions()
    names = [db.prefix + model for model in models]
    for name in names:
        words = dict.fromkeys(re.findall(r"\w+", views.get(name, "")))
        names += [word for word in words if word in views and word not in names]
    return [views.get(name, name) for name in names]


class Listed(NamedTuple):
    document_id: int
    published: str
    dated: bool


class Model:
    def __init__(self, db: Database, name: str = "dim_documents", now: str = "") -> None:
        self.now = now or clock.now()
        self.db = db
        self.name = name
        self.table = f"{{{name}}}"
        present = built_columns(db, name)
        for needed in ("document_id", "source", "title", "published"):
            if needed not in present:
                raise NewsdeskError(f"The model {name} needs the column {needed} of dim_documents.")
        stand_ins = {"canonical_id": "d.document_id", "kind": "'news'", "text": "''"}
        is_dated = "d.published <> d.first_seen" if "first_seen" in present else "1 = 1"
        stand_ins |= {"dated": f"CAST({is_dated} AS INTEGER)", "timely": "1"}
        self._expressions = {
            column: f"d.{column}" if column in present else stand_ins.get(column, "NULL")
            for column in Document._fields
        }
        self.columns = ", ".join(self._expressions.values())
        named = ", ".join(f"{value} AS {column}" for column, value in self._expressions.items())
        #: For a FROM clause: the model with every column, also those that the user left out.
        self.whole = f"(SELECT {named} FROM {self.table} AS d) AS d"

    def where(self, condition: str, *values: object) -> list[Document]:
        rows = self.db.rows(
            f"SELECT {self.columns} FROM {self.table} AS d WHERE {condition}", *values
        )
        return list(map(Document._make, rows))

    def documents(self, document_ids: list[int]) -> list[Document]:
        return self.where("d.document_id IN (?...) ORDER BY d.document_id", document_ids)

    def copies(self, canonical_ids: Iterable[int]) -> list[Document]:
        return self.where("d.canonical_id IN (?...)", sorted(set(canonical_ids)))

    def fields(self, document_ids: list[int], *names: str) -> list[Row]:
        """As `documents`, for when thousands are wanted and their text is not."""
        columns = ", ".join(self._expressions[name] for name in names)
        return self.db.rows(
            f"SELECT {columns} FROM {self.table} AS d WHERE d.document_id IN (?...)"
            " ORDER BY d.document_id",
            document_ids,
        )

    def queued_sources(self, queue: Queue) -> set[str]:
        sql = (
            f"SELECT DISTINCT source FROM {self.table} WHERE document_id IN"
            " (SELECT document_id FROM {nd_queue} WHERE stage_id = ?)"
        )
        return set(self.db.column(sql, queue.stage_id))

    def front_sources(self) -> list[str] | None:
        """The sources of news, where there are others too. None stands for all sources."""
        kinds = self.db.rows(
            "SELECT name, (SELECT kind FROM {logs_documents} WHERE source_id = s.source_id"
            " ORDER BY published LIMIT 1) FROM {nd_sources} AS s"
        )
        news = [name for name, kind in kinds if kind == "news"]
        return news if news and any(kind not in ("news", None) for _, kind in kinds) else None

    def newest(self, sources: list[str] | None = None) -> str | None:
        """Where a period ends: at the newest date, or the last arrival if nothing has a date."""
        return self.newest_dated(sources) or self._latest(sources, "dated = 0", END_OF_TIME)

    def newest_dated(self, sources: list[str] | None = None) -> str | None:
        """Of these sources or of all. A date that lies ahead was taken under a wrong clock."""
        return self._latest(sources, "dated = 1", clock.shifted(self.now, days=1))

    def _latest(self, sources: list[str] | None, which: str, until: str) -> str | None:
        of_sources, values = _from(sources)
        # The log's index knows the answer unless the model filters, which spares a full scan.
        logged = self.db.value(
            "SELECT MAX((SELECT MAX(published) FROM {logs_documents}"
            f" WHERE source_id = s.source_id AND {which} AND published <= ?))"
            f" FROM (SELECT source_id, name AS source FROM {{nd_sources}}) AS s WHERE {of_sources}",
            until,
            *values,
        )
        sql = (
            f"SELECT MAX(published) FROM {self.whole}"
            f" WHERE {of_sources} AND {which} AND published BETWEEN ? AND ?"
        )
        latest: str | None = logged and self.db.value(sql, *values, logged, until)
        return latest or self.db.value(sql, *values, "0001-01-01T00:00:00Z", until)

    def listed(self, sources: list[str] | None, span: Span) -> list[Listed]:
        """These sources' documents in a span, or all: newest first, and the undated last."""
        condition, values = _from(sources)
        rows = self.db.rows(
            f"SELECT document_id, published, dated FROM {self.whole} WHERE {condition}"
            f" AND {IN_SPAN} ORDER BY timely DESC, published DESC, document_id DESC LIMIT ?",
            *values,
            *span,
            MAX_LISTED,
        )
        return list(map(Listed._make, rows))


def _from(sources: list[str] | None) -> tuple[str, list[object]]:
    if sources and len(sources) == 1:
        return "source = ?", [*sources]
    return ("source IN (?...)", [sources]) if sources else ("1 = 1", [])
