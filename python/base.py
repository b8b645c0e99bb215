"""The base class of newsdesk's tasks, and of yours: see docs/extending.md."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, wraps
from typing import Any, ClassVar

from sayn import PythonTask
from sayn.core.errors import Result

from newsdesk.errors import NewsdeskError
from newsdesk.graph.results import keep_results
from newsdesk.graph.stage import Stage
from newsdesk.records import Document

from .lifecycle import chosen_days, current_run, declare_fields, start_run

__all__ = ["NewsdeskTask", "Result"]


class NewsdeskTask(PythonTask):
    """A SAYN task with a queue of the documents that it has not seen yet."""

    #: Tables that the task writes, and those that it reads besides its `table` parameter.
    writes: ClassVar[tuple[str, ...]] = ()
    reads: ClassVar[tuple[str, ...]] = ()
    reads_documents: ClassVar[bool] = True
    #: Query fields, each backed by a column of the task's table: {"name": "table.column"}.
    fields: ClassVar[Mapping[str, str]] = {}

    success: Callable[..., Result]
    fail: Callable[..., Result]
    info: Callable[..., None]
    _last_progress = 0.0

    def __init_subclass__(cls) -> None:
        if "run" in vars(cls):
            cls.run = _with_plain_errors(cls.run)  # type: ignore[method-assign]

    def config(self, **_: Any) -> Result:
        schema = self.project_parameters.get("schema")
        prefix = (f"{schema}." if schema else "") + (self.project_parameters["user_prefix"] or "")
        model = [self.task_parameters.get("table") or "dim_documents"] * self.reads_documents
        for table in (*model, *self.reads):
            self.src(prefix + table)
        for table in (*self.writes, *["nd_fields"] * bool(self.fields)):  # `desks` waits for that
            self.out(prefix + table)
        try:
            start_run(self)
            declare_fields(self.name, self.fields)
        except NewsdeskError as error:
            return self.fail(str(error))
        return self.success()

    @cached_property
    def stage(self) -> Stage:
        """The database, the profile and the queue, for work that needs more control."""
        run = current_run()
        return Stage(
            name=self.name,
            db=run.db,
            profile=run.profile,
            run_id=run.run_id,
            parameters=self.task_parameters,
            full_load=self.run_arguments["full_load"],
            chosen_days=chosen_days(),
            progress=self.progress,
            warn=self.warning,
            reads=self.reads,
        )

    def progress(self, message: str) -> None:
        """Show how far the task is. SAYN logs each message, so only a few get through."""
        if time.monotonic() - self._last_progress > 0.5:
            self._last_progress = time.monotonic()
            self.info(message)

    def process_new_documents(
        self,
        analyse: Callable[[list[Document]], Sequence[Sequence[object]]],
        into: str,
        columns: Mapping[str, str] | None = None,
    ) -> None:
        """Pass batches of new and edited documents to `analyse`, and store the rows it returns.

        Each row starts with a `document_id`, followed by `columns` (name: SQL type).
        """
        keep_results(
            self.stage, analyse, into, columns, notify=["desks" if self.fields else "site"]
        )


def _with_plain_errors(run: Callable[[Any], Result]) -> Callable[[Any], Result]:
    """SAYN prints a traceback for any exception. What the user can act on gets a message."""

    @wraps(run)
    def run_and_explain(task: NewsdeskTask) -> Result:
        try:
            with task.stage.db.explained():
                return run(task)
        except NewsdeskError as error:
            return task.fail(str(error))
        except OSError as error:
            place = error.filename or task.stage.profile.output_dir
            return task.fail(f"{place}: {error.strerror or error}. The next run resumes here.")

    return run_and_explain
