"""Keeps each reviewed item's nearest items current."""

from collections.abc import Callable

from newsdesk.graph.stage import Stage
from newsdesk.phrasing import counted
from newsdesk.records import Document
from newsdesk.store import items as store

METHODS = ("blend", "doc2vec")
RETRAIN_SHARE = 0.2  # of the reviews that there were at the last training


def find_similar_items(stage: Stage, announce: Callable[[str], None]) -> None:
    """`announce` is told of each step, whereas progress messages may be dropped."""
    db, method = stage.db, stage.choice("method", METHODS)
    if not store.has_work(db):
        return
    queue = stage.queue(reset=lambda: store.start_over(db))
    stage.drain(
        queue,
        _canonical_reviews,
        lambda ids, reviews: store.replace_reviews(db, ids, reviews),
        parallel=False,
    )
    if store.counter(db, "changed") > RETRAIN_SHARE * store.counter(db, "trained_on"):
        from newsdesk.stages.similar.learning import train_models

        train_models(stage, method, announce)
    if items := store.waiting(db, "profile"):
        from newsdesk.stages.similar.learning import update_profiles

        announce(f"vectors: placing {counted(len(items), 'item')}")
        update_profiles(stage, items)
    if store.waiting(db, "compare") or store.waiting(db, "relist"):
        from newsdesk.stages.similar.lists import update_lists

        announce("neighbours: comparing the changed items with all")
        update_lists(stage)


def _canonical_reviews(documents: list[Document]) -> list[Document]:
    return [d for d in documents if d.kind == "review" and d.document_id == d.canonical_id]
