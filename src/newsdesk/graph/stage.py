"""What a stage gets from the task that runs it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from newsdesk import __version__, clock
from newsdesk.config.project import Profile
from newsdesk.engines.local import parallel_map
from newsdesk.errors import NewsdeskError
from newsdesk.records import Document
from newsdesk.store.database import Database
from newsdesk.store.model import Model, built_columns, definitions
from newsdesk.store.queue import Queue, queue_documents
from newsdesk.store.times import Times, run_times

BATCH_SIZE = 2_000

Result = TypeVar("Result")
Analyse = Callable[[list[Any]], Sequence[Sequence[object]]]
Prepare = Callable[["Stage", list[Document]], list[Any]]


def as_they_are(_: "Stage", documents: list[Document]) -> list[Document]:
    return documents


@dataclass
class Stage:
    name: str
    db: Database
    profile: Profile
    run_id: int
    parameters: Mapping[str, Any]
    full_load: bool
    chosen_days: tuple[str | None, str | None]  # by -s and -e
    progress: Callable[[str], None]
    warn: Callable[[str], None]
    reads: Sequence[str] = ()  # tables and models, besides that of the documents

    @cached_property
    def model(self) -> Model:
        return Model(self.db, self.parameters.get("table") or "dim_documents", self.now())

    @cached_property
    def models_read(self) -> object:
        """Changes when a model that the task reads is edited."""
        files = {name: Path("sql", f"{name}.sql") for name in (self.model.name, *self.reads)}
        # The file counts too, since a model that is built as a table has no definition.
        texts = {name: file.read_bytes() for name, file in files.items() if file.is_file()}
        for name in texts:
            built_columns(self.db, name)
        return definitions(self.db, [self.model.name, *texts]), texts

    @cached_property
    def times(self) -> Times:
        return run_times(self.db)

    @cached_property
    def kept_since(self) -> str:
        return self.profile.kept_since(self.times.confirmed)

    def now(self) -> str:
        """The time, unless the clock has fallen behind the earlier runs."""
        return max(clock.now(), self.times.confirmed)

    def number(self, name: str, minimum: float = 0) -> float:
        """A numeric task parameter. SAYN hands over templated ones as text."""
        try:
            if minimum <= (value := float(self.parameters[name])) <= 100_000:
                return value
        except (KeyError, TypeError, ValueError):
            pass
        raise NewsdeskError(
            f'tasks/: the parameter "{name}" of {self.name} takes a number, {minimum} to 100000.'
        )

    def choice(self, name: str, choices: Sequence[str]) -> str:
        if (value := str(self.parameters.get(name)).lower()) not in choices:
            raise NewsdeskError(
                f'tasks/: the parameter "{name}" of {self.name} takes {" or ".join(choices)}.'
            )
        return value

    def queue(
        self,
        *settings: object,
        reset: Callable[[], object] = lambda: None,
        everything: bool = False,
    ) -> Queue:
        """The stage's queue: what is new, or all after `-f` or a change of model or settings."""
        queue = Queue(self.db, self.name)
        queue.fill(
            (__version__, self.models_read, dict(self.parameters), settings),
            everything=everything or self.full_load,
            reset=reset,
        )
        return queue

    def drain(
        self,
        queue: Queue,
        analyse: Callable[[list[Any]], Result],
        write: Callable[[list[int], Result], object],
        *,
        prepare: Prepare = as_they_are,
        notify: Sequence[str] = (),
        parallel: bool = True,
    ) -> None:
        """Analyse each batch, and write its result in the transaction that unqueues it.

        `prepare` may read the database, which `analyse` cannot. The stages in `notify` read the
        results, and get the documents queued.
        """
        total, done = len(queue), 0
        batches = (
            (ids, prepare(self, self.model.documents(ids))) for ids in queue.batches(BATCH_SIZE)
        )
        run = parallel_map if parallel else map
        for ids, result in run(partial(_analyse_batch, analyse), batches):
            with self.db.transaction():
                write(ids, result)
                queue.remove(ids)
                queue_documents(self.db, notify, ids)
            done += len(ids)
            self.progress(f"{done:,} of {total:,} documents")


def _analyse_batch(
    analyse: Callable[[list[Any]], Result], batch: tuple[list[int], list[Any]]
) -> tuple[list[int], Result]:
    return batch[0], analyse(batch[1])
