"""Rewrites the Avro partitions whose documents changed."""

from contextlib import suppress
from pathlib import Path

from newsdesk import clock
from newsdesk.engines.local import batched
from newsdesk.files import file_name, write_if_changed
from newsdesk.stages.context import Stage
from newsdesk.stages.shelf import Shelf
from newsdesk.store import desks as store

PARTITIONS_PER_BATCH = 100
PART = "part-0.avro"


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
    shelf = Shelf(stage.model, stage.profile.zone)
    for done, batch in enumerate(batched(partitions, PARTITIONS_PER_BATCH)):
        for name, day in batch:
            if name in folders:
                _write_partition(shelf, name, day, folders[name] / f"date={day}" / PART)
        store.unqueue_partitions(db, batch)
        stage.progress(f"{done * PARTITIONS_PER_BATCH + len(batch):,} of {len(partitions):,} days")


def _write_partition(shelf: Shelf, desk: str, day: str, path: Path) -> None:
    from newsdesk.render.avro import avro_file

    start = f"{day}T00:00:00Z"
    routings = store.routed(shelf.db, desk, start, clock.shifted(start, days=1))
    copies = shelf.copies(routing.document_id for routing in routings)
    documents = [(copies[r.document_id], r.evidence) for r in routings if r.document_id in copies]
    if documents:
        write_if_changed(path, avro_file(documents))
    else:
        _remove(path)


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):
        path.parent.rmdir()
