"""The screen: streams that take any character, and word of a task that takes long."""

import io
import sys
import threading
import time

FIRST_PROGRESS_SECONDS = 3
PROGRESS_SECONDS = 15


def escape_unprintable() -> None:
    """Print a character that the output's encoding lacks as its escape, instead of failing."""
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


class Progress:
    """Prints a task's latest `message` now and then until stopped. A quick task has no line."""

    def __init__(self, task: str) -> None:
        self.message = "working"
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._show, args=[task], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _show(self, task: str) -> None:
        started, pause = time.monotonic(), FIRST_PROGRESS_SECONDS
        while not self._stopped.wait(pause):
            print(f"{task}: {self.message} ({time.monotonic() - started:.0f} s)", flush=True)
            pause = PROGRESS_SECONDS
