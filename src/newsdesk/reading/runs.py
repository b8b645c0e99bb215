"""How the recent runs went, and whether a monitor should raise the alarm."""

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.store import runs
from newsdesk.store.database import Database
from newsdesk.store.desks import stored_desks
from newsdesk.store.figures import feed_health

OVERDUE_HOURS = 3  # one missed hourly run, or two, raises no alarm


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
    empty = (f"The desk {d.name} is empty. {d.error}" for d in stored_desks(db) if d.error)
    return list(filter(None, [ended and _bad_ending(ended), overdue, *empty]))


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
    since = min((row.last_attempt for row in feed_health(db)), default=runs.first_start(db))
    if since and hours_since(since) > limit:
        return (
            f"Collecting is overdue: no run has read all sources since {since}, "
            f"{hours_since(since):.1f} hours ago. Check the job that `newsdesk schedule` gave you."
        )
    return None
