"""Drains a queue on Spark: executors analyse ranges of ids, and SQL merges their rows."""

from collections.abc import Sequence
from functools import partial

from newsdesk.engines.local import batched
from newsdesk.graph.remote import RemoteStage, server_of
from newsdesk.graph.stage import BATCH_SIZE, Analyse, Prepare, Stage
from newsdesk.store.queue import Queue
from newsdesk.store.staging import StagedResults

MAX_PARTITION = 25_000  # documents
PARTITIONS_PER_CORE = 4  # in one merge, which is as much as a killed run does again

Partition = tuple[int, tuple[int, int]]  # its number, and its range of ids


def drain_on_spark(
    stage: Stage, queue: Queue, into: str, prepare: Prepare, analyse: Analyse, notify: Sequence[str]
) -> None:
    from newsdesk.engines import spark

    total, done, cores = len(queue), 0, spark.parallelism()
    size = min(max(-(-total // cores), BATCH_SIZE), MAX_PARTITION)
    staged = StagedResults(server_of(stage), stage.run_id, queue.stage_id, into)
    work = partial(stage_results, RemoteStage.of(stage), into, prepare, analyse)
    with staged.created(*staged.declarations):
        for partitions in batched(enumerate(queue.ranges(size)), PARTITIONS_PER_CORE * cores):
            stage.progress(f"{done:,} of {total:,} documents, on Spark")
            spark.run_tasks(work, partitions)
            done += staged.merge([number for number, _ in partitions], queue, notify)


def stage_results(
    remote: RemoteStage, into: str, prepare: Prepare, analyse: Analyse, partition: Partition
) -> None:
    number, id_range = partition
    with remote.opened() as (stage, _):
        queue = Queue(stage.db, stage.name)
        staged = StagedResults(server_of(stage), stage.run_id, queue.stage_id, into)
        with staged.replacing(number):
            for ids in queue.batches(BATCH_SIZE, *id_range):
                staged.add(number, ids, analyse(prepare(stage, stage.model.documents(ids))))
