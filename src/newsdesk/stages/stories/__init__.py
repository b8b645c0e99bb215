"""Gives each news document a story: from the logs where it has one, and else by grouping."""

from collections import defaultdict

from newsdesk.graph.stage import BATCH_SIZE, Stage
from newsdesk.records import Document
from newsdesk.stages.stories.developments import Developer
from newsdesk.store import story_lists
from newsdesk.store.developments import show_developments
from newsdesk.store.queue import queue_documents
from newsdesk.store.stories import WORDS_ALONE, Backlog, HeadlineCache, Stories, grouping_notice


def group_stories(stage: Stage) -> None:
    stories, backlog = Stories(stage.db, stage.run_id), Backlog(stage.db)
    developer = Developer(stage)
    queue = stage.queue(reset=stories.reset)
    for ids in queue.batches(BATCH_SIZE):
        with stage.db.transaction():
            HeadlineCache(stage.db).forget(ids)  # they may have been edited
            developer.follow_edits(ids)
            waiting = _place(stage, stories, developer, ids, _news(stage, ids))
            backlog.remove(ids)
            backlog.add((d.document_id, d.published) for d in waiting)
            queue.remove(ids)
    if backlog:
        _group_backlog(stage, stories, developer, backlog)
        if grouping_notice(stage.db):
            stage.warn(WORDS_ALONE)


def _group_backlog(stage: Stage, stories: Stories, developer: Developer, backlog: Backlog) -> None:
    """A day at a time, oldest first, so that an archive is grouped as daily runs would have."""
    from threadpoolctl import threadpool_limits

    from newsdesk.analysis.stories.window import MAX_BATCH
    from newsdesk.stages.stories.grouper import Grouper

    grouper = Grouper(stage, stories)
    total, done = len(backlog), 0
    with threadpool_limits(1, "blas"):  # idle BLAS threads spin, and take cores from the model
        while ids := backlog.earliest_day(MAX_BATCH):
            documents = _news(stage, ids)
            with stage.db.transaction():
                grouper.assign(documents)
                _place(stage, stories, developer, ids, documents)
                backlog.remove(ids)
            done += len(ids)
            stage.progress(f"{done:,} of {total:,} documents")
    grouper.drop_closed()


def _news(stage: Stage, ids: list[int]) -> list[Document]:
    return [document for document in stage.model.documents(ids) if document.kind == "news"]


def _place(
    stage: Stage, stories: Stories, developer: Developer, ids: list[int], news: list[Document]
) -> list[Document]:
    """Bring both tables in line with the logs. Returns the documents that have no story yet."""
    assigned = stories.assigned([d.canonical_id for d in news])
    story_of = {d.document_id: assigned[d.canonical_id] for d in news if d.canonical_id in assigned}
    story_ids = stories.place(ids, story_of)
    story_of = story_lists.members(stage.db, story_ids)
    members = defaultdict(list)
    for document in stage.model.documents(list(story_of)):
        members[story_of[document.document_id]].append(document)
    developer.develop(members)
    show_developments(stage.db, story_ids)
    stories.describe(story_ids, (_story_row(*story) for story in members.items()))
    queue_documents(stage.db, ["desks", "site"], [i for i in ids if i in story_of])
    return [d for d in news if d.canonical_id not in assigned]


def _story_row(story_id: int, documents: list[Document]) -> tuple[object, ...]:
    from newsdesk.analysis.stories.headlines import most_central

    times = [d.published for d in documents]
    return story_id, most_central(documents).document_id, min(times), max(times)
