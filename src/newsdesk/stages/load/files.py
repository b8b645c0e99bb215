"""Reads a source's files once each, every file or folder of posts whole or not at all."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from newsdesk.config.sources import Source
from newsdesk.errors import SourceError
from newsdesk.files import file_digest, fingerprint
from newsdesk.ingest.messages.folders import folder_stamp
from newsdesk.records import SourceState
from newsdesk.stages.context import Stage
from newsdesk.stages.load.attempts import record_failure, record_success
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake
from newsdesk.store import sources as registry

FileReader = Callable[[Path, Intake, SourceState], SourceState]
Failures = list[tuple[str, str]]  # each file's name, and the cause


class File(NamedTuple):
    path: Path
    name: str  # relative to the config folder
    stamp: str
    digest: str


Taker = Callable[[Stage, Source, SourceState, list[File]], Failures]


def intake_class(kind: str) -> type[Intake]:
    if kind == "review":
        from newsdesk.stages.load.reviews import ReviewIntake

        return ReviewIntake
    return Intake


def read_files(stage: Stage, source: Source, state: SourceState, take: Taker) -> None:
    try:
        files, failures = _changed_files(stage, source, state)
    except SourceError as error:
        record_failure(stage, state, str(error))
        return
    if files:
        failures += take(stage, source, state, files)
    elif not failures:
        record_success(stage, state, None)
    for name, cause in failures:  # last, so that they decide the source's health
        path = os.path.normpath(source.config_dir / name)
        record_failure(stage, state, f"{path}: {cause}", file=name)


def take_files(
    read: FileReader, stage: Stage, source: Source, state: SourceState, files: list[File]
) -> Failures:
    db, failures = stage.db, []
    for path, name, stamp, digest in files:
        try:
            with db.transaction():
                if registry.digest_read(db, state.source_id, name) == digest:
                    continue  # Spark may run a task twice
                intake = intake_class(source.kind)(
                    db, state.source_id, source.kind, stage.profile.kept_since
                )
                state = read(path, intake, state)
                if not source.is_feed:
                    for doubt in format_of(source, path).doubts(intake.garbled):
                        stage.warn(f"{state.name}: {path.name} {doubt}")
                record_success(stage, state, intake, file=name)
                registry.mark_file_read(db, state.source_id, name, stamp, digest)
        except (SourceError, OSError) as error:
            failures.append((name, cause_of(error)))
    return failures


def cause_of(error: SourceError | OSError) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)


def _changed_files(stage: Stage, source: Source, state: SourceState) -> tuple[list[File], Failures]:
    paths = source.files()
    known = registry.files_read(stage.db, state.source_id)
    digests = {digest for _, digest in known.values()}
    settings = (source.kind, source.columns, source.dates, *filter(None, [source.encoding]))
    folders = {path for path in paths if source.kind == "post" and path.is_dir()}
    files, failures = [], []
    for path in paths:
        if folders and not folders.isdisjoint(path.parents):  # "**" also matches what is inside
            continue
        name = os.path.relpath(path, source.config_dir)
        old_stamp, old_digest = known.get(name, (None, None))
        try:
            if path in folders:
                stamp = fingerprint(settings, name, folder_stamp(path))
            else:
                stamp = fingerprint(settings, path.stat().st_size, path.stat().st_mtime_ns)
            if stamp == old_stamp:
                continue
            digest = stamp if path in folders else fingerprint(settings, file_digest(path))
        except (SourceError, OSError) as error:
            failures.append((name, cause_of(error)))
            continue
        # Reading a copied or moved file again would bring back its old wordings.
        if digest == old_digest or (old_digest is None and digest in digests):
            registry.mark_file_read(stage.db, state.source_id, name, stamp, digest)
        else:
            files.append(File(path, name, stamp, digest))
    return files, failures
