import click

from newsdesk.cli import common
from newsdesk.stages.reading import reading
from newsdesk.store.digests import deliveries
from newsdesk.store.runs import recent_runs
from newsdesk.store.sources import latest_fetches, worst_first
from newsdesk.words import counted


@click.command()
@common.profile_option
@common.json_option
@click.option("--limit", type=click.IntRange(min=1), help="Show this many sources, worst first.")
def status(profile_name: str | None, as_json: bool, limit: int | None) -> None:
    """Show the last run, and each source's health with what to do about it.

    \b
    Example: newsdesk status -p prod --limit 10
    """
    with reading(common.announce_profile(profile_name)) as db:
        runs = recent_runs(db, 1)
        undelivered = [d for d in deliveries(db).values() if d.error]
        fetches = worst_first(latest_fetches(db))
    sources = [
        {"source": f.source, "status": f.status, "last_attempt": f.fetched, "detail": f.detail}
        for f in fetches[:limit]
    ]
    if as_json:
        common.print_json(sources)
        return
    for run in runs:
        common.say(
            f"Last run: {run.started}, {run.outcome or 'not finished'}, "
            f"{counted(run.new, 'new document')}, {counted(run.edited, 'edit')}.\n"
        )
    for delivery in undelivered:
        common.say(f"The digest of {delivery.desk} was not sent, {delivery.error}\n")
    common.print_table(
        [("SOURCE", "STATUS", "LAST ATTEMPT", "DETAIL"), *(tuple(s.values()) for s in sources)]
    )
