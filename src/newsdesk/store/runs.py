"""The history of runs: when each ran, what arrived, and how its tasks went."""

from typing import NamedTuple

from newsdesk import clock
from newsdesk.store.database import Database


class TaskRun(NamedTuple):
    task: str
    outcome: str
    seconds: float


class PastRun(NamedTuple):
    run_id: int
    started: str
    finished: str | None
    outcome: str | None  # None while it runs, or if it was killed
    new: int
    edited: int
    sources: int
    failing: int
    tasks: list[TaskRun]


def start_run(db: Database) -> int:
    with db.transaction():  # waits for whatever an executor of a killed run is still writing
        run_id = latest_run_id(db) + 1
        db.execute("INSERT INTO {nd_runs} (run_id, started) VALUES (?, ?)", run_id, clock.now())
    return run_id


def latest_run_id(db: Database) -> int:
    return int(db.value("SELECT COALESCE(MAX(run_id), 0) FROM {nd_runs}"))


def finish_run(db: Database, run_id: int, outcome: str, tasks: list[TaskRun]) -> None:
    rows = [(run_id, position, *task) for position, task in enumerate(tasks)]
    with db.transaction():
        db.insert("nd_run_tasks", ("run_id", "position", *TaskRun._fields), rows)
        db.execute(
            "UPDATE {nd_runs} SET finished = ?, outcome = ? WHERE run_id = ?",
            clock.now(),
            outcome,
            run_id,
        )


def recent_runs(db: Database, limit: int) -> list[PastRun]:
    """Newest first."""
    runs = db.rows(
        "SELECT run_id, started, finished, outcome FROM {nd_runs} ORDER BY run_id DESC LIMIT ?",
        limit,
    )
    return [PastRun._make((*run, *_arrivals(db, run[0]), _tasks(db, run[0]))) for run in runs]


def first_start(db: Database) -> str | None:
    started: str | None = db.value("SELECT started FROM {nd_runs} ORDER BY run_id LIMIT 1")
    return started


def _arrivals(db: Database, run_id: int) -> list[int]:
    [counts] = db.rows(
        "SELECT SUM(new), SUM(edited), COUNT(DISTINCT source_id),"
        " COUNT(DISTINCT CASE WHEN error IS NOT NULL THEN source_id END)"
        " FROM {logs_fetches} WHERE run_id = ?",
        run_id,
    )
    return [int(count or 0) for count in counts]


def _tasks(db: Database, run_id: int) -> list[TaskRun]:
    rows = db.rows(
        "SELECT task, outcome, seconds FROM {nd_run_tasks} WHERE run_id = ? ORDER BY position",
        run_id,
    )
    return list(map(TaskRun._make, rows))
