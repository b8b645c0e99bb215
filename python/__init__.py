"""Adjusts how SAYN prints: any character, a lighter spinner, no traceback for failed SQL."""

import io
import logging
from typing import Any

from sayn.logging import FancyLogger
from sayn.logging.log_formatter import LogFormatter

from newsdesk.terminal import StatusLine, escape_unprintable

_format_error: Any = LogFormatter.error_result


def _format_plainly(formatter: LogFormatter, duration: Any, error: Any) -> Any:
    cause = error.details.get("exception")
    cause = getattr(cause, "orig", cause)  # SQLAlchemy wraps the driver's error
    if type(cause).__module__.startswith(("sqlite3", "psycopg2")):
        advice = "What was stored before is kept."
        if getattr(cause, "pgcode", None) == "42P16":  # PostgreSQL only adds to a view's columns
            advice = "To change a model's columns, DROP VIEW it with CASCADE and run all tasks."
        error.details["error_message"] = f"{str(cause).strip().rstrip('.')}. {advice}"
    return _format_error(formatter, duration, error)


LogFormatter.error_result = _format_plainly  # type: ignore[method-assign]
FancyLogger.spinner = StatusLine()
logging.raiseExceptions = False  # on a full disk, each line of the log would print a traceback
escape_unprintable()

_log = logging.getLogger("sayn.logging.file_logger")
_log.propagate = False  # some libraries add a root handler, which would print the log on the screen
for _handler in _log.handlers:  # SAYN opens its log in the locale's encoding
    if isinstance(_file := getattr(_handler, "stream", None), io.TextIOWrapper):
        _file.reconfigure(encoding="utf-8", errors="backslashreplace")
