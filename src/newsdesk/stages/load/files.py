"""Reads a source's files once each, every file or folder of posts whole or not at all."""

import os
from collections.abc import Callable
from pathlib import Path

from newsdesk.config.sources import Source
from newsdesk.errors import SourceError
from newsdesk.files import file_digest, fingerprint
from newsdesk.ingest.messages.folders import folder_stamp
from newsdesk.records import SourceState
from newsdesk.stages.context import Stage
from newsdesk.stages.load.attempts import record_failure, record_success
from newsdesk.stages.load.intake import Intake
from newsdesk.store import sources as registry

FileReader = Callable[[Path, Intake, SourceState], SourceState]


def intake_class(kind: str) -> type[Intake]:
    if kind == "review":
        from newsdesk.stages.load.reviews import ReviewIntake

        return ReviewIntake
    return Intake


def read_files(stage: Stage, source: Source, state: SourceState, read: FileReader) -> None:
    try:
        paths = source.files()
    except SourceError as error:
        record_failure(stage, state, str(error))
        return
    known = registry.files_read(stage.db, state.source_id)
    digests = {digest for _, digest in known.values()}
    settings = (source.kind, source.columns, source.dates)
    failures, any_read = [], False
    folders = {path for path in paths if source.kind == "post" and path.is_dir()}
    for path in paths:
        if folders and not folders.isdisjoint(path.parents):  # "**" also matches what is inside
            continue
        file = os.path.relpath(path, source.config_dir)
        try:
            if path in folders:
                stamp = fingerprint(settings, file, folder_stamp(path))
            else:
                stamp = fingerprint(settings, path.stat().st_size, path.stat().st_mtime_ns)
            old_stamp, old_digest = known.get(file, (None, None))
            if stamp == old_stamp:
                continue
            # Reading a copied or moved file again would bring back its old wordings.
            digest = stamp if path in folders else fingerprint(settings, file_digest(path))
            was_moved = old_digest is None and digest in digests
            with stage.db.transaction():
                if digest != old_digest and not was_moved:
                    intake = intake_class(source.kind)(
                        stage.db, state.source_id, source.kind, stage.profile.kept_since
                    )
                    state = read(path, intake, state)
                    record_success(stage, state, intake, file=file)
                    any_read = True
                registry.mark_file_read(stage.db, state.source_id, file, stamp, digest)
        except (SourceError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            failures.append((file, f"{path}: {cause}"))
    for file, cause in failures:  # last, so that they decide the source's health
        record_failure(stage, state, cause, file=file)
    if not failures and not any_read:
        record_success(stage, state, None)
