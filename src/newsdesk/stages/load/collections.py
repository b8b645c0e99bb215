"""Loads a collection's files: parsed in parallel, and taken in by one writer."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from newsdesk.config.sources import Source
from newsdesk.engines.local import parallel_map
from newsdesk.records import SourceState
from newsdesk.stages.context import Stage
from newsdesk.stages.load.files import read_files, take_files
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake

OBJECTS_BETWEEN_SCANS = 50_000


def read_collection(stage: Stage, source: Source, state: SourceState) -> None:
    def read(path: Path, intake: Intake, state: SourceState) -> SourceState:
        file, done = format_of(source, path), 0
        for batch in parallel_map(file.parse, file.parts()):
            intake.take(batch)
            done += len(batch.entries)
            stage.progress(f"{state.name}: {done:,} entries of {path.name}")
        return state

    if stage.profile.engine == "spark":
        from newsdesk.stages.cluster.collections import take_on_spark

        read_files(stage, source, state, take_on_spark)
    else:
        with _rare_garbage_collection():
            read_files(stage, source, state, partial(take_files, read))


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """A batch is many objects without cycles, and scanning them takes a sixth of the writer."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_SCANS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
