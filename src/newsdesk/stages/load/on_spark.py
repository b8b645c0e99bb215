"""Loads a collection on Spark.

Executors parse and fingerprint their shares of each file, drop the reviews that are known, and
stage the rest. One executor then merges each file in one transaction. It uses the local engine's
intake, so identity is decided in one place, and the ids are the same on both engines.
"""

import json
import zlib
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from newsdesk.config.sources import Source
from newsdesk.errors import NewsdeskError, SourceError
from newsdesk.graph.remote import RemoteStage, server_of
from newsdesk.graph.stage import Stage
from newsdesk.ingest.identity import Keys
from newsdesk.records import Category, Entry, Skipped, SourceState
from newsdesk.stages.load.batches import Batch
from newsdesk.stages.load.files import Failures, File, cause_of, take_files
from newsdesk.stages.load.formats import format_of
from newsdesk.stages.load.intake import Intake
from newsdesk.stages.load.reviews import sift
from newsdesk.store.runs import latest_run_id
from newsdesk.store.staging import StagedParts

MIN_SHARE_BYTES = 8_000_000
MAX_SHARES = 8  # of one file. Each scans all of it, since quotes and gzip allow no seeking


class Share(NamedTuple):
    """Every `step`-th part of a file, from part `first`."""

    partition: int
    path: Path
    first: int
    step: int
    may_sift: bool  # not where the stored reviews are about to be replaced


class Staged(NamedTuple):
    share: Share
    parts: list[int]
    fault: tuple[int, str] | None  # the part at which the file could not be read, and why


def take_on_spark(stage: Stage, source: Source, state: SourceState, files: list[File]) -> Failures:
    from newsdesk.engines import spark

    stage.progress(f"{state.name}: reading on Spark")
    most = min(-(-spark.parallelism() // len(files)), MAX_SHARES)
    files = [file._replace(path=file.path.absolute()) for file in files]
    shares: list[Share] = []
    may_sift = not any(file.former for file in files)
    for file in files:
        step = min(file.path.stat().st_size // MIN_SHARE_BYTES + 1, most)
        shares += [Share(len(shares) + n, file.path, n, step, may_sift) for n in range(step)]
    work = RemoteStage.of(stage), source, state
    with StagedParts(server_of(stage), stage.run_id, state.source_id).created(StagedParts.COLUMNS):
        staged = spark.run_tasks(partial(stage_share, *work), shares)
        stage.progress(f"{state.name}: merging")
        [(failures, warnings)] = spark.run_tasks(partial(merge_files, *work, files), [staged])
    for warning in warnings:
        stage.warn(warning)
    return failures


def stage_share(remote: RemoteStage, source: Source, state: SourceState, share: Share) -> Staged:
    done: list[int] = []
    with remote.opened() as (stage, _):
        staged = StagedParts(server_of(stage), stage.run_id, state.source_id)
        try:
            with staged.replacing(share.partition):
                file = format_of(source, share.path)
                for number, part in islice(enumerate(file.parts()), share.first, None, share.step):
                    batch = file.parse(part)
                    if source.kind == "review" and share.may_sift:
                        batch = sift(stage.db, state.source_id, batch)
                    staged.add(share.partition, number, _encoded(batch))
                    done.append(number)
        except (SourceError, OSError) as error:
            return Staged(share, [], (share.first + len(done) * share.step, cause_of(error)))
    return Staged(share, done, None)


def merge_files(
    remote: RemoteStage, source: Source, state: SourceState, files: list[File], staged: list[Staged]
) -> tuple[Failures, list[str]]:
    with remote.opened() as (stage, warnings):
        parts = StagedParts(server_of(stage), stage.run_id, state.source_id)

        def read(path: Path, intake: Intake, state: SourceState) -> SourceState:
            if latest_run_id(stage.db) != stage.run_id:
                raise NewsdeskError("A later run has taken over.")
            shares = [result for result in staged if result.share.path == path]
            if faults := [result.fault for result in shares if result.fault]:
                raise SourceError(min(faults)[1])
            for number, partition in sorted(
                (n, s.share.partition) for s in shares for n in s.parts
            ):
                if (batch := parts.part(partition, number)) is None:
                    raise NewsdeskError("PostgreSQL restarted, and lost the staged rows.")
                intake.take(_decoded(batch, source.kind))
            return state

        return take_files(read, stage, source, state, files), warnings


def _encoded(batch: Batch) -> bytes:
    return zlib.compress(json.dumps(batch).encode(), 1)


def _decoded(content: bytes, kind: str) -> Batch:
    rows, keys, skipped, known = json.loads(zlib.decompress(content))
    entries = [Entry(*row) for row in rows]
    return Batch(
        [
            e._replace(categories=tuple(map(Category._make, e.categories)), doubts=tuple(e.doubts))
            for e in entries
        ],
        keys if kind == "review" else list(map(Keys._make, keys)),
        list(map(Skipped._make, skipped)),
        known,
    )
