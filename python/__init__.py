"""SAYN loads this file before any task, so it is where the screen and the log are set up."""

import io
import logging
import traceback
from contextlib import suppress
from typing import Any

from sayn.core.app import App
from sayn.logging import FancyLogger

from newsdesk.graph.screen import Screen
from newsdesk.terminal import escape_unprintable


def running_app() -> Any:
    """SAYN hands its App to no task, so it is found among the callers."""
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(None))
    return next((caller for caller in callers if isinstance(caller, App)), None)


_app = running_app()
if _app and _app.run_arguments.command.value == "run" and not _app.run_arguments.debug:
    _app.tracker.remove_logger(FancyLogger)
    _app.tracker.register_logger(Screen(FancyLogger.fmt))

logging.raiseExceptions = False  # on a full disk, each line of the log would print a traceback
escape_unprintable()

_log = logging.getLogger("sayn.logging.file_logger")
_log.propagate = False  # some libraries add a root handler, which would print the log on the screen
for _handler in _log.handlers:  # SAYN opens its log in the locale's encoding
    if isinstance(_file := getattr(_handler, "stream", None), io.TextIOWrapper):
        with suppress(OSError):  # it flushes first, and a log that is full must not stop the run
            _file.reconfigure(encoding="utf-8", errors="backslashreplace")
