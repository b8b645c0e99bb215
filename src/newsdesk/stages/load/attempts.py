"""Recording an attempt at a source, with the health that follows from it."""

from newsdesk import clock
from newsdesk.graph.stage import Stage
from newsdesk.ingest import health
from newsdesk.phrasing import counted
from newsdesk.records import SourceState
from newsdesk.stages.load.intake import EXPIRED, REPEATED, Intake
from newsdesk.store import log
from newsdesk.store.sources import Fetch, log_fetch

MAX_DOUBTS = 3


def record_success(
    stage: Stage,
    state: SourceState,
    intake: Intake | None,
    *,
    file: str | None = None,
    http_status: int | None = None,
    notice: str | None = None,
    if_quiet: str | None = None,
) -> None:
    """Without an intake, the source had not changed."""
    now = clock.now()
    quiet = None
    if http_status or if_quiet:  # a saved file is expected to stand still
        dates = log.latest_dates(stage.db, state.source_id, health.RHYTHM_ENTRIES)
        quiet = health.quiet_notice(dates, now, if_quiet)
    doubts = [
        f"{counted(number, 'entry has', 'entries have')} {doubt}."
        for doubt, number in (intake.doubts.most_common(MAX_DOUBTS) if intake else [])
    ]
    if intake and intake.new:  # or a feed would warn of the same entries on every poll
        for doubt in doubts:
            stage.warn(f"{state.name}: {f'{file}: ' if file else ''}{doubt}")
    notes = [quiet, health.gap_notice(state.last_gap, now), notice, *doubts]
    detail = " ".join(filter(None, notes))
    fetch = Fetch(
        stage.run_id, state.source_id, state.name, now, "read" if intake else "not_modified",
        "stale" if quiet else "ok", detail or None, file, http_status,
    )  # fmt: skip
    if intake:
        skipped = intake.skips.total()
        fetch = fetch._replace(
            entries=intake.new + intake.edited + intake.unchanged + skipped,
            new=intake.new,
            edited=intake.edited,
            unchanged=intake.unchanged,
            skipped=skipped,
            skip_reasons=intake.skip_reasons(),
        )
        # Feeds repeat themselves all the time, but a row of the user's own file should not vanish.
        if intake.skips.keys() - ({REPEATED, EXPIRED} if state.is_feed else set()):
            stage.warn(f"{state.name}: {f'{file}: ' if file else ''}skipped {fetch.skip_reasons}.")
    log_fetch(stage.db, fetch)


def record_failure(
    stage: Stage,
    state: SourceState,
    cause: str,
    *,
    outcome: str = "failed",
    file: str | None = None,
    http_status: int | None = None,
) -> None:
    cause = stage.profile.advice(cause)
    status = "gone" if outcome == "gone" else "failing"
    fetch = Fetch(stage.run_id, state.source_id, state.name, clock.now(), outcome, status, cause)
    log_fetch(stage.db, fetch._replace(file=file, http_status=http_status, error=cause))
