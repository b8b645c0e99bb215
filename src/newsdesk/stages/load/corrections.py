"""Correcting how a collection is read replaces what its files brought before, and nothing else."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path

from newsdesk.config.sources import Source
from newsdesk.engines.local import parallel_map
from newsdesk.errors import SourceError
from newsdesk.files import fingerprint
from newsdesk.records import KINDS
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake
from newsdesk.store.database import Database
from newsdesk.store.sources import FileRead

SETTINGS = ("kind", "columns", "dates", "encoding")


def intake_class(kind: str) -> type[Intake]:
    if kind == "review":
        from newsdesk.stages.load.reviews import ReviewIntake

        return ReviewIntake
    return Intake


def settings_of(source: Source) -> tuple[object, ...]:
    """As they enter a file's fingerprints."""
    return source.kind, source.columns, source.dates, *filter(None, [source.encoding])


def saved_settings(source: Source) -> str:
    return json.dumps({name: getattr(source, name) for name in SETTINGS})


def former_source(source: Source, old: FileRead, content: tuple[object, ...]) -> Source | None:
    """The source as it was set when a file was last read, unless it is still set so."""
    if old.settings:
        former = replace(source, **json.loads(old.settings))
    else:  # the earlier formats kept only a digest, which the likely settings are tried against
        orders = (None, "day-first", "month-first")
        tries = (
            replace(source, kind=kind, columns=columns, dates=dates, encoding=encoding)
            for kind, columns, dates, encoding in product(
                KINDS, ({}, source.columns), orders, (None, source.encoding)
            )
        )
        fitting = (s for s in tries if fingerprint(settings_of(s), *content) == old.digest)
        former = next(fitting, source)
    return None if former == source else former


def imported_documents(db: Database, source_id: int, former: Source, path: Path) -> set[int]:
    """Reading the file the old way finds them. Rows that have left it since are not among them."""
    file, intake = format_of(former, path), intake_class(former.kind)(db, source_id, former.kind)
    found: set[int] = set()
    with suppress(SourceError):  # what cannot be read that way was never imported
        for batch in parallel_map(file.parse, file.parts()):
            found |= intake.find(batch)
    return found
