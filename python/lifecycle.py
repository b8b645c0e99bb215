"""The start and the end of a run. SAYN has no hooks, so this is where its private API is used."""

from collections.abc import Mapping
from typing import Any

import click
from sayn import PythonTask
from sayn.core.app import App
from sayn.core.errors import Err

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.graph.run import Run
from newsdesk.store.connection import prepare_driver
from newsdesk.store.runs import TaskRun
from newsdesk.store.schema import is_own_name

from . import running_app

_started = False
_run: Run | None = None


def start_run(task: PythonTask) -> None:
    """Called from every task's `config()`, which SAYN runs whatever `-t` selects. Acts once."""
    global _started, _run
    if _started:
        return
    _started = True
    credentials = {"type": task.default_db.db_type, **task.default_db._settings}
    profile = Profile(_option("profile") or "", task.project_parameters, credentials)
    prepare_driver(profile)
    if task.run_arguments["command"] != "run":
        return
    _run = Run(profile)
    task._tracker._logger.register_logger(RunRecorder(_run, running_app()))
    _run.check_config()


def declare_fields(task: str, fields: Mapping[str, str]) -> None:
    if _run:
        _run.declare(task, fields)


def current_run() -> Run:
    assert _run, "tasks run only after config()"
    return _run


def chosen_days() -> tuple[str | None, str | None]:
    """-s and -e as typed. SAYN's own arguments put yesterday for whichever was left out."""
    start, end = _option("start_dt"), _option("end_dt")
    return start and start.date().isoformat(), end and end.date().isoformat()


def _refuse_own_names(app: App, prefix: str) -> None:
    """SAYN would drop our table to put the model in its place."""
    for name, task in app.tasks.items():
        for table in (output.table for output in task.outputs if task.task_type != "python"):
            if table.startswith(prefix) and is_own_name(table.removeprefix(prefix)):
                message = f"The task {name} would replace newsdesk's table {table}. Rename it."
                app.finish_app(Err("newsdesk", "own_name", error_message=message))  # type: ignore[no-untyped-call]


def _option(name: str) -> Any:
    context = click.get_current_context(silent=True)
    return context and context.params.get(name)


class RunRecorder:
    """A SAYN logger that notes how each task went, and has the last word on screen."""

    def __init__(self, run: Run, app: App) -> None:
        self.run, self.app = run, app

    def report_event(self, context: str, event: str, stage: str | None, **details: Any) -> None:
        if (context, event, stage) == ("app", "start_stage", "setup"):
            _refuse_own_names(self.app, self.run.profile.user_prefix)
        elif (context, event, stage) == ("task", "finish_stage", "run"):
            error = details["result"].error if details["result"].is_err else None
            outcome = "skipped" if error and error.code == "parent_errors" else "failed"
            seconds = details["duration"].total_seconds()
            self.run.tasks.append(TaskRun(details["task"], outcome if error else "ok", seconds))
        elif event == "finish_app":
            statuses = [status.value for status in details.get("tasks", {}).values()]
            failed = "error" in details or any("failed" in status for status in statuses)
            try:
                print("", *self.run.finish(failed=failed), sep="\n")
            except NewsdeskError as error:
                print(f"The run could not be recorded. {error}")
            if failed:
                from newsdesk.site.health import report_failed_run

                report_failed_run(self.run.db)
            self.run.db.close()
