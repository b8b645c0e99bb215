"""Where executors leave their results, by run and partition, until a transaction merges them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from newsdesk.store.postgresql import PostgreSQL
from newsdesk.store.queue import Queue


class Staging:
    """Tables of one piece of work. Every attempt at a partition replaces the one before."""

    def __init__(self, db: PostgreSQL, run_id: int, *tables: str) -> None:
        self.db, self.run_id, self.tables = db, run_id, tables

    @contextmanager
    def created(self, *columns: str) -> Iterator[None]:
        for table, declared in zip(self.tables, columns, strict=True):
            self.db.create_staging(table, declared)
        yield
        for table in self.tables:
            self.db.execute(f"DROP TABLE {{{table}}}")

    @contextmanager
    def replacing(self, partition: int) -> Iterator[None]:
        with self.db.partition_transaction(partition):
            for table in self.tables:
                sql = f"DELETE FROM {{{table}}} WHERE run_id = ? AND partition = ?"
                self.db.execute(sql, self.run_id, partition)
            yield

    def _add(
        self, table: str, partition: int, columns: Sequence[str], rows: Sequence[Sequence[object]]
    ) -> None:
        keyed = [(self.run_id, partition, *row) for row in rows]
        self.db.insert(table, ("run_id", "partition", *columns), keyed)


class StagedParts(Staging):
    """The parsed parts of one collection's files."""

    COLUMNS = "part INTEGER, batch BYTEA"

    def __init__(self, db: PostgreSQL, run_id: int, source_id: int) -> None:
        super().__init__(db, run_id, f"nd_staged_parts_{source_id}")

    def add(self, partition: int, part: int, batch: bytes) -> None:
        self._add(self.tables[0], partition, ("part", "batch"), [(part, batch)])

    def part(self, partition: int, part: int) -> bytes | None:
        found = self.db.value(
            f"SELECT batch FROM {{{self.tables[0]}}}"
            " WHERE run_id = ? AND partition = ? AND part = ?",
            self.run_id,
            partition,
            part,
        )
        return None if found is None else bytes(found)


class StagedResults(Staging):
    """A stage's rows, and the ids of the documents that they account for."""

    def __init__(self, db: PostgreSQL, run_id: int, stage_id: int, table: str) -> None:
        super().__init__(db, run_id, f"nd_staged_rows_{stage_id}", f"nd_staged_ids_{stage_id}")
        self.table = table
        self.columns = db.columns(table)
        self.declarations = f"LIKE {{{table}}}", "document_id BIGINT"

    def add(
        self, partition: int, document_ids: list[int], rows: Sequence[Sequence[object]]
    ) -> None:
        self._add(self.tables[0], partition, self.columns, rows)
        self._add(self.tables[1], partition, ["document_id"], [(id_,) for id_ in document_ids])

    def merge(self, partitions: list[int], queue: Queue, notify: Sequence[str]) -> int:
        """Only documents whose results are staged leave the queue. Returns their number."""
        db, names = self.db, ", ".join(self.columns)
        rows, ids = (f"{{{t}}} WHERE run_id = ? AND partition IN (?...)" for t in self.tables)
        key, done = (self.run_id, partitions), f"document_id IN (SELECT document_id FROM {ids})"
        with db.transaction():
            db.execute(f"DELETE FROM {{{self.table}}} WHERE {done}", *key)
            db.execute(f"INSERT INTO {{{self.table}}} ({names}) SELECT {names} FROM {rows}", *key)
            db.execute(
                f"INSERT INTO {{nd_queue}} SELECT stage_id, document_id FROM {{nd_stages}}, {ids}"
                " AND stage IN (?...) ON CONFLICT DO NOTHING",
                *key,
                list(notify),
            )
            merged = db.execute(
                f"DELETE FROM {{nd_queue}} WHERE {done} AND stage_id = ?", *key, queue.stage_id
            )
            db.execute("TRUNCATE " + ", ".join(f"{{{table}}}" for table in self.tables))
        return merged
