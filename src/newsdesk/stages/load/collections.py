"""Loads a collection's files in batches."""

from pathlib import Path

from newsdesk.config.sources import Source
from newsdesk.engines.local import batched
from newsdesk.ingest.identity import identify
from newsdesk.records import Entry, Skipped, SourceState
from newsdesk.stages.context import Stage
from newsdesk.stages.load.files import read_files
from newsdesk.stages.load.intake import Intake

BATCH_SIZE = 5_000


def read_collection(stage: Stage, source: Source, state: SourceState) -> None:
    def read(path: Path, intake: Intake, state: SourceState) -> SourceState:
        from newsdesk.ingest.tables import read_table

        rows_read = 0
        for rows in batched(read_table(path, source.columns, source.dates), BATCH_SIZE):
            entries = [row for row in rows if isinstance(row, Entry)]
            intake.add(entries, identify(entries, rolling=False))
            intake.skip(row for row in rows if isinstance(row, Skipped))
            rows_read += len(rows)
            stage.progress(f"{state.name}: {rows_read:,} rows of {path.name}")
        return state

    read_files(stage, source, state, read)
