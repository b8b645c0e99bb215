"""Holds downloads until their turn, in a nameless temporary file once they outgrow memory."""

import os
import tempfile
from contextlib import suppress
from typing import NamedTuple

from newsdesk.errors import NewsdeskError


class Extent(NamedTuple):
    start: int
    size: int


class Spool:
    def __init__(self, bytes_in_memory: int) -> None:
        self._file = tempfile.SpooledTemporaryFile(bytes_in_memory)  # noqa: SIM115
        self.size = 0

    def add(self, content: bytes) -> Extent:
        span = Extent(self.size, len(content))
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(content)
            self._file.flush()
        except OSError as error:  # not to be taken for a fault of the server
            folder = tempfile.tempdir or "TMPDIR"  # gettempdir() fails where all are full
            raise NewsdeskError(
                f"{folder}: {error.strerror}. Downloads wait there: make room, or set TMPDIR."
            ) from None
        self.size += len(content)
        return span

    def read(self, span: Extent) -> bytes:
        self._file.seek(span.start)
        return self._file.read(span.size)

    def close(self) -> None:
        with suppress(OSError):  # a failed write is tried again here, and is already reported
            self._file.close()
