"""Loads a collection's files: parsed in parallel, and taken in by one writer."""

from functools import partial
from pathlib import Path

from newsdesk.config.sources import Source
from newsdesk.engines.local import parallel_map
from newsdesk.graph.stage import Stage
from newsdesk.records import SourceState
from newsdesk.stages.load.files import read_files, take_files
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake


def read_collection(stage: Stage, source: Source, state: SourceState) -> None:
    def read(path: Path, intake: Intake, state: SourceState) -> SourceState:
        file, done = format_of(source, path), 0
        for batch in parallel_map(file.parse, file.parts()):
            intake.take(batch)
            done += len(batch.entries)
            stage.progress(f"{state.name}: {done:,} entries of {path.name}")
        return state

    if stage.profile.engine == "spark":
        from newsdesk.stages.load.on_spark import take_on_spark

        read_files(stage, source, state, take_on_spark)
    else:
        read_files(stage, source, state, partial(take_files, read))
