"""Keeps a summary of each article from the feeds that ask for one."""

from newsdesk.config.sources import Source
from newsdesk.graph.stage import BATCH_SIZE, Stage
from newsdesk.phrasing import counted
from newsdesk.stages.summaries.jobs import jobs_for
from newsdesk.store import summaries as store

METHODS = ("extractive", "bart")


def summarise_articles(stage: Stage, sources: list[Source]) -> None:
    db = stage.db
    method, seconds = stage.choice("method", METHODS), stage.number("seconds")
    if not (feeds := store.summarised_feeds(db)):
        return
    queue = stage.queue(feeds)
    for ids in queue.batches(BATCH_SIZE):
        articles = store.asked_for(db, ids)
        settled = store.settled(db, articles)
        due = [
            (job.canonical_id, job.document.published)
            for job in jobs_for(stage.model, articles)
            # A page is read once, but a feed's own text again when it is corrected.
            if job.canonical_id not in settled
            or job.feed_text not in (None, settled[job.canonical_id])
        ]
        with db.transaction():
            store.add_to_backlog(db, due)
            queue.remove(ids)
    if store.backlog_size(db):
        from newsdesk.stages.summaries.backlog import read_backlog

        read_backlog(stage, sources, method, seconds)
        if left := store.backlog_size(db):
            stage.warn(f"{counted(left, 'article')} will be summarised in later runs.")
