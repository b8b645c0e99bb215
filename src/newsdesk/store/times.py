"""Telling a wrong clock from the passing of time, by the runs before this one."""

from typing import NamedTuple

from newsdesk.store.database import Database
from newsdesk.store.queue import queue_everywhere


class Times(NamedTuple):
    started: str  # this run, by the clock
    confirmed: str  # a time that another run bears out, for whatever cannot be undone

    @property
    def is_behind(self) -> bool:
        return self.started < self.confirmed


def run_times(db: Database) -> Times:
    """The middle one of the last three starts is right, whichever one of them is wrong."""
    starts = db.column("SELECT started FROM {nd_runs} ORDER BY run_id DESC LIMIT 3")
    if len(starts) == 2:  # the news can stand in for a third run
        starts.append(db.value("SELECT MAX(published) FROM {logs_documents} WHERE dated = 1"))
    known = sorted(filter(None, starts))
    return Times(starts[0], known[(len(known) - 1) // 2])


def take_back_future(db: Database, now: str) -> bool:
    """Set what an earlier run noted under a clock that was ahead to now. Says if there was any."""
    starts = db.column("SELECT started FROM {nd_runs} ORDER BY run_id")[:-1]
    # A clock that is behind every one of several runs is itself the wrong one.
    if not starts or max(starts) <= now or (len(starts) > 1 and min(starts) > now):
        return False
    with db.transaction():
        queue_everywhere(db, "seen > ?", now)
        db.execute(
            "UPDATE {logs_documents} SET published = ? WHERE dated = 0 AND published > ?", now, now
        )
        for table, column in (
            ("logs_documents", "first_seen"),
            ("logs_documents", "seen"),
            ("nd_sources", "last_gap"),
            ("nd_runs", "started"),
            ("nd_runs", "finished"),
        ):
            db.execute(f"UPDATE {{{table}}} SET {column} = ? WHERE {column} > ?", now, now)
    return True
