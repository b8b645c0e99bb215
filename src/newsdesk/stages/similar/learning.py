"""Trains the models on a bounded sample, and gives items their profiles."""

from collections.abc import Callable, Iterator
from functools import partial

from newsdesk.analysis.similar.models import Models
from newsdesk.analysis.similar.phrases import MAX_CHARACTERS, Text
from newsdesk.analysis.similar.profiles import MAX_REVIEWS, profile_items
from newsdesk.analysis.similar.training import train
from newsdesk.engines.local import parallel_map
from newsdesk.files import fingerprint
from newsdesk.graph.stage import Stage
from newsdesk.store import items as store

SAMPLE_REVIEWS = 20_000
SAMPLE_CHARACTERS = 20_000_000
MIN_SAMPLE_PER_ITEM = 20  # enough to see what an item's reviewers agree on
BATCH_REVIEWS = 4_000  # a worker is sent the models with each batch


def train_models(stage: Stage, method: str, announce: Callable[[str], None]) -> None:
    counts = store.review_counts(stage.db)
    parts = train(_sample(stage, counts), method, announce).to_parts() if counts else {}
    store.save_models(stage.db, parts, counts)


def update_profiles(stage: Stage, items: list[str]) -> None:
    if not (parts := store.model_parts(stage.db)):  # the last review has gone
        store.save_profiles(stage.db, dict.fromkeys(items))
        return
    done, profile = 0, partial(profile_items, Models.from_parts(parts))
    for profiles in parallel_map(profile, _batches(stage, items)):
        store.save_profiles(stage.db, profiles)
        done += len(profiles)
        stage.progress(f"vectors: {done:,} of {len(items):,} items")


def _sample(stage: Stage, counts: dict[str, int]) -> dict[str, list[Text]]:
    """The latest reviews of items drawn by a digest of their names."""
    per_item = max(SAMPLE_REVIEWS // len(counts), MIN_SAMPLE_PER_ITEM)
    sample, reviews, characters = {}, 0, 0
    for item in sorted(counts, key=fingerprint):
        if reviews >= SAMPLE_REVIEWS or characters >= SAMPLE_CHARACTERS:
            break
        sample[item] = _latest(stage, item, per_item)
        reviews += len(sample[item])
        characters += sum(len(review.text) for review in sample[item])
    return sample


def _batches(stage: Stage, items: list[str]) -> Iterator[dict[str, list[Text]]]:
    batch, reviews = {}, 0
    for item in items:
        batch[item] = _latest(stage, item, MAX_REVIEWS)
        reviews += len(batch[item]) or 1
        if reviews >= BATCH_REVIEWS:
            yield batch
            batch, reviews = {}, 0
    if batch:
        yield batch


def _latest(stage: Stage, item: str, limit: int) -> list[Text]:
    documents = store.latest_reviews(stage.model, item, limit)
    return [Text(d.title or "", (d.text or "")[:MAX_CHARACTERS], d.language) for d in documents]
