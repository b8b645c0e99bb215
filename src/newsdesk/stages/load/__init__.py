"""The two loaders. One bad source never stops the rest, and is never silent."""

from newsdesk.config.sources import Source
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import Stage
from newsdesk.ingest.naming import recognise
from newsdesk.records import SourceState
from newsdesk.store import retention
from newsdesk.store import sources as registry

MAX_WARNINGS = 20


def load_feeds(stage: Stage, sources: list[Source]) -> None:
    feeds = [(source, state) for source, state in _register(stage, sources) if source.is_feed]
    if others := [(source, state) for source, state in feeds if not source.imap]:
        from newsdesk.stages.load.feeds import read_feeds

        read_feeds(stage, others)
    for source, state in feeds:
        if source.imap:
            from newsdesk.stages.load.mailboxes import read_mailbox

            read_mailbox(stage, source, state)
    if feeds:
        _report(stage, feeds, is_last_loader=len(feeds) == len(sources))


def load_collections(stage: Stage, sources: list[Source]) -> None:
    collections = [
        (source, state) for source, state in _register(stage, sources) if not source.is_feed
    ]
    if collections:
        from newsdesk.stages.load.collections import read_collection

        for source, state in collections:
            read_collection(stage, source, state)
        _report(stage, collections, is_last_loader=True)


def _register(stage: Stage, sources: list[Source]) -> list[tuple[Source, SourceState]]:
    with stage.db.transaction():
        if retention.has_relaxed(stage.db, stage.kept_since):
            retention.readmit_undated(stage.db)
            registry.read_again(stage.db, [s.source_id for s in registry.stored_sources(stage.db)])
    states = recognise(sources, registry.stored_sources(stage.db))
    registry.register(stage.db, sources, states)
    return list(zip(sources, states, strict=True))


def _report(stage: Stage, loaded: list[tuple[Source, SourceState]], is_last_loader: bool) -> None:
    fetches = registry.fetches_of_run(stage.db, stage.run_id)
    status = stage.profile.command("newsdesk status")
    ours = {state.source_id for _, state in loaded}
    failures = [f for f in fetches if f.source_id in ours and f.error]
    for fetch in failures[:MAX_WARNINGS]:
        stage.warn(f"{fetch.source}: {fetch.error}")
    if len(failures) > MAX_WARNINGS:
        stage.warn(f"{len(failures) - MAX_WARNINGS} more sources failed. See {status}.")
    if is_last_loader and all(fetch.outcome in ("failed", "gone") for fetch in fetches):
        raise NewsdeskError(f"Every source failed. See {status}.")
