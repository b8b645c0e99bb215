"""One `sayn run`: its lock, its record, the message it ends with, and how it is judged later."""

import gc
from importlib.util import find_spec

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.config.sources import read_sources
from newsdesk.errors import missing_extra
from newsdesk.store import runs
from newsdesk.store.database import Database, connect
from newsdesk.store.schema import create_schema
from newsdesk.store.sources import latest_fetches
from newsdesk.store.times import run_times, take_back_future
from newsdesk.words import counted

OVERDUE_HOURS = 3  # one missed hourly run, or two, raises no alarm
OBJECTS_BETWEEN_SCANS = 50_000


class Run:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        if profile.engine == "spark" and not find_spec("pyspark"):
            raise missing_extra("engine: spark", "cluster")
        # Batches are many objects without cycles, and scanning them takes a sixth of a run.
        gc.set_threshold(OBJECTS_BETWEEN_SCANS)
        self.tasks: list[runs.TaskRun] = []
        self.notes: list[str] = []  # for the closing message
        self.db = connect(profile, create=True)
        with self.db.explained():
            self.db.prepare_for_writing()
            create_schema(self.db)
            self.run_id = runs.start_run(self.db)
            times = run_times(self.db)
            if times.is_behind:
                self.notes.append(f"The clock says {times.started}, before earlier runs. Check it.")
            elif take_back_future(self.db, times.started):
                self.notes.append("An earlier run's clock was ahead. Its times were set to now.")

    def check_config(self) -> None:
        _ = self.profile.output_dir  # a mistake in it stops the run now, not halfway
        self.sources = read_sources(self.profile.config_dir)

    def finish(self, *, failed: bool) -> list[str]:
        """Record the outcome, and return the lines of the closing message."""
        with self.db.explained():
            runs.finish_run(self.db, self.run_id, "failed" if failed else "succeeded", self.tasks)
            lines = self._closing_message() if self.tasks else []
            self.db.close()
        gc.freeze()  # or Python scans every library's objects again as it exits
        return lines

    def _closing_message(self) -> list[str]:
        [run] = runs.recent_runs(self.db, 1)
        lines = []
        if run.sources:
            arrived = f"{counted(run.new, 'new document')} and {counted(run.edited, 'edit')}"
            arrived = arrived if run.new or run.edited else "Nothing new"
            lines.append(f"{arrived} from {counted(run.sources, 'source')}.")
            if unwell := sum(fetch.status != "ok" for fetch in latest_fetches(self.db)):
                status = self.profile.command("newsdesk status")
                lines.append(f"{counted(unwell, 'source')} to look at: see {status}.")
        elif not self.sources:
            lines.append(f"{self.profile.config_dir / 'sources.yaml'} lists no sources yet.")
        lines += self.notes
        briefing = self.profile.output_dir / "index.html"
        lines.append(f"Output:   {briefing if briefing.exists() else self.profile.output_dir}")
        lines.append(f"Database: {self.db.name}")
        if self.profile.is_sample:
            lines.append(
                "This was the fictional sample. To go live, list your feeds in "
                "config/sources.yaml and run `sayn run -p prod`."
            )
        return lines


def run_history(db: Database, limit: int) -> list[runs.PastRun]:
    """Newest first. The outcome of a run that recorded none is `running` or `killed`."""
    # The lock is looked at on both sides, since a run may start or end during the reading.
    was_locked = db.is_being_written()
    with db.snapshot():
        past = runs.recent_runs(db, limit)
    is_locked = was_locked or db.is_being_written()
    return [
        run._replace(outcome=run.outcome or ("running" if is_locked and not age else "killed"))
        for age, run in enumerate(past)
    ]


def run_problems(
    db: Database, profile: Profile, history: list[runs.PastRun], overdue_hours: float
) -> list[str]:
    """What a monitor should raise the alarm for, given the `run_history`."""
    if not history:
        return [f"No run is recorded. Run {profile.command('sayn run')}."]
    ended = next((run for run in history if run.outcome != "running"), None)
    overdue = None if profile.is_sample else _overdue(db, history[0], overdue_hours)
    return list(filter(None, [ended and _bad_ending(ended), overdue]))


def _bad_ending(run: runs.PastRun) -> str | None:
    if run.outcome == "killed":
        return (
            f"The last run, of {run.started}, was killed before it finished. "
            "The next run resumes its work."
        )
    if run.outcome == "failed":
        tasks = ", ".join(task.task for task in run.tasks if task.outcome == "failed")
        place = f" in {tasks}" if tasks else ""
        return f"The last run, of {run.started}, failed{place}. See logs/sayn.log."
    return None


def _overdue(db: Database, newest: runs.PastRun, limit: float) -> str | None:
    def hours_since(time: str) -> float:
        return clock.seconds_between(time, clock.now()) / 3600

    if hours_since(newest.started) < -limit:
        return f"The last run, of {newest.started}, lies in the future. Check the clock."
    if newest.outcome == "running" and hours_since(newest.started) > limit:
        return (
            f"The run of {newest.started} is overdue: it has gone on for "
            f"{hours_since(newest.started):.1f} hours, and keeps others from starting. "
            "If it hangs, stop it: the next run resumes its work."
        )
    # The source that has waited longest, so that a run of a few tasks hides nothing.
    since = min((fetch.fetched for fetch in latest_fetches(db)), default=runs.first_start(db))
    if since and hours_since(since) > limit:
        return (
            f"Collecting is overdue: no run has read all sources since {since}, "
            f"{hours_since(since):.1f} hours ago. Check the job that `newsdesk schedule` gave you."
        )
    return None
