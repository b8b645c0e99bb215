"""Saved changes on their way into the pages. One run serves all that are waiting."""

import secrets
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.graph.refresh import LockTaken, refresh
from newsdesk.store.connection import connect

LOOK_SECONDS = 0.5

State = Literal["waiting", "running", "done", "failed"]


@dataclass
class Change:
    message: str
    link: str  # to the page that shows the result
    label: str
    fetch: bool = False
    undo_mute: str = ""
    details: list[str] = field(default_factory=list)  # a sentence, and the items that it leads to
    state: State = "running"
    error: str = ""
    key: str = field(default_factory=lambda: secrets.token_hex(6))


class Changes:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.by_key: dict[str, Change] = {}
        self._running = threading.Lock()

    def apply(self, change: Change) -> None:
        """Returns at once. The file is saved, so any later run applies it if the server stops."""
        change.state = "waiting" if self._running.locked() or self._is_locked() else "running"
        self.by_key[change.key] = change
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        with self._running:
            while batch := self._unapplied():
                try:
                    if self._is_locked():
                        raise LockTaken
                    _mark(batch, "running")
                    refresh(self.profile, fetch=any(change.fetch for change in batch))
                    _mark(batch, "done")
                except LockTaken:  # that run may have read the files before they changed
                    _mark(batch, "waiting")
                    time.sleep(LOOK_SECONDS)
                except (NewsdeskError, OSError) as error:
                    _mark(batch, "failed", str(error))

    def _unapplied(self) -> list[Change]:
        return [c for c in list(self.by_key.values()) if c.state in ("waiting", "running")]

    def _is_locked(self) -> bool:
        with closing(connect(self.profile)) as db, db.explained():
            return db.is_being_written()


def _mark(batch: list[Change], state: State, error: str = "") -> None:
    for change in batch:
        change.error, change.state = error, state
