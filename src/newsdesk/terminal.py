"""The screen: streams that take any character, and a line that shows the running task."""

import io
import sys
import threading
from itertools import cycle
from shutil import get_terminal_size

from colorama import Fore

FRAME_SECONDS = 0.1
PLAIN_PROGRESS_SECONDS = 15


def escape_unprintable() -> None:
    """Print a character that the output's encoding lacks as its escape, instead of failing."""
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


class StatusLine:
    """Replaces SAYN's spinner, which holds up every task by 80 ms and fills logs with its frames.

    It has the part of Halo's interface that SAYN uses. Without a terminal it prints plain lines.
    """

    def __init__(self) -> None:
        self.text = ""
        self._is_terminal = sys.stdout.isatty()
        self._stopped = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        if not self._thread:
            self._stopped.clear()
            self._thread = threading.Thread(target=self._show_progress, daemon=True)
            self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._stopped.set()
            self._thread.join()
            self._thread = None
        self.clear()

    def clear(self) -> None:
        if self._is_terminal:
            print("\r\033[K", end="", flush=True)

    def succeed(self) -> None:
        self._finish(f"{Fore.GREEN}✔", "ok")

    def warn(self) -> None:
        self._finish(f"{Fore.YELLOW}⚠", "skipped")

    def fail(self) -> None:
        self._finish(f"{Fore.RED}✖", "FAILED")

    def _finish(self, symbol: str, word: str) -> None:
        self.stop()
        line = f"{symbol} {self.text}{Fore.RESET}" if self._is_terminal else f"{self.text} {word}"
        print(line, flush=True)

    def _show_progress(self) -> None:
        frames = cycle("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
        while not self._stopped.wait(
            FRAME_SECONDS if self._is_terminal else PLAIN_PROGRESS_SECONDS
        ):
            if self._is_terminal:
                line = f"{next(frames)} {self.text}"[: get_terminal_size().columns - 1]
                print(f"\r\033[K{line}{Fore.RESET}", end="", flush=True)
            else:
                print(self.text, flush=True)
