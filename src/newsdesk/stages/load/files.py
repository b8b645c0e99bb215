"""Reads a source's files once each, every file or folder of posts whole or not at all."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from newsdesk.config.sources import Source
from newsdesk.errors import SourceError
from newsdesk.files import file_digest, fingerprint
from newsdesk.graph.stage import Stage
from newsdesk.ingest.messages.folders import folder_stamp
from newsdesk.records import SourceState
from newsdesk.stages.load import corrections
from newsdesk.stages.load.attempts import record_failure, record_success
from newsdesk.stages.load.corrections import intake_class
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake
from newsdesk.store import retention
from newsdesk.store import sources as registry
from newsdesk.store.sources import FileRead

FileReader = Callable[[Path, Intake, SourceState], SourceState]
Failures = list[tuple[str, str]]  # each file's name, and the cause


class File(NamedTuple):
    path: Path
    name: str  # relative to the config folder
    read: FileRead
    is_reread: bool
    former: Source | None  # as the source was set when it was last read, if that has changed


Taker = Callable[[Stage, Source, SourceState, list[File]], Failures]


def read_files(stage: Stage, source: Source, state: SourceState, take: Taker) -> None:
    try:
        files, failures = _changed_files(stage, source, state)
    except SourceError as error:
        record_failure(stage, state, str(error))
        return
    if files:
        failures += take(stage, source, state, files)
    elif not failures:
        record_success(stage, state, None, notice=registry.file_notices(stage.db, state.source_id))
    for name, cause in failures:  # last, so that they decide the source's health
        path = os.path.normpath(source.config_dir / name)
        record_failure(stage, state, f"{path}: {cause}", file=name)


def take_files(
    read: FileReader, stage: Stage, source: Source, state: SourceState, files: list[File]
) -> Failures:
    db, failures = stage.db, []
    is_followed = source.is_feed and bool(registry.files_read(db, state.source_id))
    for file in files:
        try:
            with db.transaction():
                if registry.digest_read(db, state.source_id, file.name) != file.read.digest:
                    state = _take_file(read, stage, source, state, file, is_followed)
        except (SourceError, OSError) as error:
            failures.append((file.name, cause_of(error)))
    return failures


def _take_file(
    read: FileReader,
    stage: Stage,
    source: Source,
    state: SourceState,
    file: File,
    is_followed: bool,
) -> SourceState:
    db, replaced = stage.db, set()
    if file.former:
        replaced = corrections.imported_documents(db, state.source_id, file.former, file.path)
        if source.kind == "review":  # a corrected review would pass for a copy of the wrong one
            retention.withdraw(db, replaced)
    intake = intake_class(source.kind)(
        db, state.source_id, source.kind, stage.kept_since,
        now=stage.now(), is_followed=is_followed, is_reread=file.is_reread,
    )  # fmt: skip
    state = read(file.path, intake, state)
    if intake.has_only_faults():
        raise SourceError(f"nothing in it could be used: {intake.skip_reasons()}.")
    retention.withdraw(db, replaced - intake.recognised)

    doubts = [] if source.is_feed else format_of(source, file.path).doubts(intake.garbled)
    notices = [f"{Path(file.name).name} {doubt}" for doubt in doubts]
    for notice in notices:
        stage.warn(f"{state.name}: {notice}")
    notice = " ".join(notices)
    record_success(stage, state, intake, file=file.name, notice=notice)
    registry.mark_file_read(
        db, state.source_id, file.name, file.read._replace(notice=notice or None)
    )
    return state


def cause_of(error: SourceError | OSError) -> str:
    return f"{error.strerror}." if isinstance(error, OSError) else str(error)


def _changed_files(stage: Stage, source: Source, state: SourceState) -> tuple[list[File], Failures]:
    paths = source.files()
    known = registry.files_read(stage.db, state.source_id)
    digests = {read.digest for read in known.values()}
    settings, saved = corrections.settings_of(source), corrections.saved_settings(source)
    folders = {path for path in paths if source.kind == "post" and path.is_dir()}
    files, failures = [], []
    for path in paths:
        if folders and not folders.isdisjoint(path.parents):  # "**" also matches what is inside
            continue
        # A name is any bytes, and a database takes only text.
        name = os.fsencode(os.path.relpath(path, source.config_dir)).decode(
            errors="backslashreplace"
        )
        old = known.get(name)
        try:
            if path in folders:
                content: tuple[object, ...] = name, folder_stamp(path)
                stamp = fingerprint(settings, *content)
            else:
                stamp = fingerprint(settings, path.stat().st_size, path.stat().st_mtime_ns)
            if old and (old.stamp, old.settings) == (stamp, saved):
                continue
            if path not in folders:
                content = (file_digest(path),)
        except (SourceError, OSError) as error:
            failures.append((name, cause_of(error)))
            continue
        read = FileRead(stamp, fingerprint(settings, *content), saved, old and old.notice)
        # Reading a copied or moved file again would bring back its old wordings.
        if read.digest == old.digest if old else read.digest in digests:
            registry.mark_file_read(stage.db, state.source_id, name, read)
        else:
            former = old and corrections.former_source(source, old, content)
            files.append(File(path, name, read, old is not None, former))
    return files, failures
