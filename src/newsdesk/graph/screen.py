"""What `sayn run` prints: progress, warnings and failures. logs/sayn.log has all the rest."""

from datetime import timedelta
from typing import Any

from newsdesk.phrasing import counted
from newsdesk.terminal import Progress

CANNOT_CHANGE_VIEW = "42P16"  # PostgreSQL only adds to a view's columns


class Screen:
    """A SAYN logger. `formatter` is SAYN's, and words the errors that SAYN itself finds."""

    def __init__(self, formatter: Any) -> None:
        self._formatter = formatter
        self._progress: Progress | None = None
        self._failed: set[str] = set()
        self._skipped: set[str] = set()

    def report_event(self, context: str, event: str, stage: str | None, **details: Any) -> None:
        if event == "message":
            self._show_message(details.get("task", "sayn"), details["level"], details["message"])
        elif (context, event, stage) == ("task", "start_stage", "run"):
            self._progress = Progress(details["task"])
        elif (context, event) == ("task", "finish_stage"):
            if self._progress:
                self._progress.stop()
            if details["result"].is_err:
                self._show_failure(details["task"], details["result"].error, details["duration"])
        elif event == "finish_app":
            if skipped := self._skipped - self._failed:
                print(f"{counted(len(skipped), 'task')} did not run: {', '.join(sorted(skipped))}.")
            if "error" in details:
                print(self._cause(details["error"].error, details["duration"]))

    def _show_message(self, task: str, level: str, message: object) -> None:
        if level in ("warning", "error"):
            print(f"{level.capitalize()} from {task}: {_text(message)}", flush=True)
        elif level == "info" and self._progress:
            self._progress.message = _text(message)

    def _show_failure(self, task: str, error: Any, duration: timedelta) -> None:
        if error.code in ("parent_errors", "interrupted", "setup_error"):
            self._skipped.add(task)  # the cause is on the screen already
        else:
            self._failed.add(task)
            print(f"{task} failed: {self._cause(error, duration)}", flush=True)

    def _cause(self, error: Any, duration: timedelta) -> str:
        """The database's own words for failed SQL. Else SAYN's, with a traceback for a bug."""
        cause = error.details.get("exception")
        cause = getattr(cause, "orig", cause)  # SQLAlchemy wraps the driver's error
        if type(cause).__module__.startswith(("sqlite3", "psycopg2")):
            advice = "What was stored before is kept."
            if getattr(cause, "pgcode", None) == CANNOT_CHANGE_VIEW:
                advice = "To change a model's columns, DROP VIEW it with CASCADE and run all tasks."
            return f"{str(cause).strip().rstrip('.')}. {advice}"
        return _text(self._formatter.error_result(duration, error)["message"])


def _text(message: object) -> str:
    return (
        "\n  ".join(map(str, filter(None, message))) if isinstance(message, list) else str(message)
    )
