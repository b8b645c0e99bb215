import textwrap

import click

from newsdesk import clock
from newsdesk.cli import common
from newsdesk.errors import NewsdeskError
from newsdesk.reading.runs import OVERDUE_HOURS, run_history, run_problems
from newsdesk.reading.session import reading, unchanging
from newsdesk.store.digests import deliveries
from newsdesk.store.figures import SourceHealth, feed_health
from newsdesk.store.runs import PastRun

RUNS_IN_BRIEF = 5
RUNS_IN_FULL = 24
LINE_WIDTH = 100


@click.command(short_help="Show recent runs, and each source's health.")
@common.profile_option
@common.json_option
@click.option("--runs", "only_runs", is_flag=True, help="Show runs and their tasks, not sources.")
@click.option(
    "--limit", type=click.IntRange(min=1), help="Show this many sources, worst first, or runs."
)
@click.option(
    "--overdue-after",
    "hours",
    type=click.FloatRange(min=0, min_open=True),
    default=OVERDUE_HOURS,
    show_default=True,
    metavar="HOURS",
    help="How long collecting may pause, or one run last.",
)
def status(
    profile_name: str | None, as_json: bool, only_runs: bool, limit: int | None, hours: float
) -> None:
    """Show recent runs, and each source's health with what to do about it.

    Exits with 1 if the last run failed or was killed, or if collecting is overdue.

    \b
    Example: newsdesk status -p prod --limit 10
    """
    profile = common.announce_profile(profile_name)
    shown = (limit or RUNS_IN_FULL) if only_runs else RUNS_IN_BRIEF
    with reading(profile) as db:
        runs = run_history(db, max(shown, 2))  # while one runs, the one before it is judged
        with unchanging(db):
            problems = run_problems(db, profile, runs, hours)
            undelivered = [d for d in deliveries(db).values() if d.error]
            sources = [_source_row(f) for f in feed_health(db)[:limit]]
    runs = runs[:shown]
    if as_json:
        common.print_json([_run_row(run) for run in runs] if only_runs else sources)
    elif only_runs:
        _print_runs(runs, with_tasks=len(runs))
    else:
        _print_runs(runs, with_tasks=1)
        common.say()
        for delivery in undelivered:
            common.say(f"The digest of {delivery.desk} was not sent, {delivery.error}\n")
        common.print_table(
            [("SOURCE", "STATUS", "LAST ATTEMPT", "DETAIL"), *(tuple(s.values()) for s in sources)]
        )
    if problems:
        raise NewsdeskError("\n".join(problems))


def _source_row(f: SourceHealth) -> dict[str, object]:
    return {
        "source": f.source,
        "status": f.status,
        "last_attempt": f.last_attempt,
        "detail": f.detail,
    }


def _run_row(run: PastRun) -> dict[str, object]:
    return run._asdict() | {"tasks": [task._asdict() for task in run.tasks]}


def _print_runs(runs: list[PastRun], with_tasks: int) -> None:
    rows: list[tuple[object, ...]] = [
        ("RUN", "STARTED", "OUTCOME", "TOOK", "NEW", "EDITED", "SOURCES", "FAILING")
    ]
    for run in runs:
        took = run.finished and f"{clock.seconds_between(run.started, run.finished):.0f} s"
        counts = (run.new, run.edited, run.sources, run.failing)
        rows.append((run.run_id, run.started, run.outcome, took, *counts))
    common.print_table(rows)
    for run in [run for run in runs if run.tasks][:with_tasks]:
        # No-break spaces keep a task and its time on one line.
        times = ", ".join(
            f"{task}\xa0{seconds:.1f}" + ("" if outcome == "ok" else f"\xa0({outcome})")
            for task, outcome, seconds in run.tasks
        )
        text = f"Run {run.run_id}, seconds per task: {times}"
        common.say()
        common.say(textwrap.fill(text, LINE_WIDTH, subsequent_indent="  ").replace("\xa0", " "))
