"""Rewrites the Avro partitions whose documents changed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from newsdesk import clock
from newsdesk.engines.local import parallel_map
from newsdesk.files import file_name, write_if_changed
from newsdesk.graph.stage import Stage
from newsdesk.reading.documents import DocumentReader
from newsdesk.records import Reason, Searchable, Span
from newsdesk.store import desks as store
from newsdesk.store.database import Database

PART = "part-0.avro"
BATCH_SIZE = 6_000  # an hourly run touches a few days, and those are not worth starting workers for

Partition = tuple[str, str]  # a desk and a day
Routed = dict[Partition, list[store.Routing]]
Files = dict[Path, list[tuple[list[Searchable], Reason, float]]]  # as `avro_file` takes them


def write_exports(stage: Stage) -> None:
    db = stage.db
    root = stage.profile.output_dir / "exports"
    folders = {desk.name: root / file_name(desk.name) for desk in store.stored_desks(db)}
    for folder in root.glob("*/"):
        if folder not in folders.values():
            for path in list(folder.glob(f"date=*/{PART}")):
                _remove(path)
            with suppress(OSError):  # it may hold files that are not ours
                folder.rmdir()
    for name, folder in folders.items():
        if stage.full_load or not folder.exists():
            store.queue_desk_partitions(db, name)
            folder.mkdir(parents=True, exist_ok=True)
    partitions = store.queued_partitions(db)
    reader, done = DocumentReader(stage.model, stage.profile.zone), 0
    batches = (_with_documents(reader, batch, folders) for batch in _routed_batches(db, partitions))
    for written in parallel_map(_write_files, batches):
        store.unqueue_partitions(db, written)
        done += len(written)
        stage.progress(f"{done:,} of {len(partitions):,} days")


def _routed_batches(db: Database, partitions: list[Partition]) -> Iterator[Routed]:
    batch: Routed = {}
    size = 0
    for desk, day in partitions:
        start = f"{day}T00:00:00Z"
        end = clock.shifted(start, days=1)
        batch[desk, day] = store.routed(db, desk, Span(start, end, end))
        size += len(batch[desk, day]) + 1
        if size >= BATCH_SIZE:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _with_documents(
    reader: DocumentReader, batch: Routed, folders: dict[str, Path]
) -> tuple[list[Partition], Files]:
    copies = reader.copies(r.document_id for routings in batch.values() for r in routings)
    return list(batch), {
        folders[desk] / f"date={day}" / PART: [
            (copies[r.document_id], r.reason, r.relevance)
            for r in routings
            if r.document_id in copies
        ]
        for (desk, day), routings in batch.items()
        if desk in folders
    }


def _write_files(batch: tuple[list[Partition], Files]) -> list[Partition]:
    from newsdesk.render.avro import avro_file

    partitions, files = batch
    for path, documents in files.items():
        if documents:
            write_if_changed(path, avro_file(documents))
        else:
            _remove(path)
    return partitions


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()
