"""Compares a batch of new headlines with the stories of its time, and logs the outcome."""

from itertools import combinations

from newsdesk.analysis.copies import reading_order
from newsdesk.analysis.stories.grouping import group
from newsdesk.analysis.stories.headlines import Headline, HeadlineFeatures, read_headline
from newsdesk.analysis.stories.linkage import Cluster
from newsdesk.analysis.stories.window import IDLE_HOURS, MAX_STORY_HOURS, MAX_WINDOW
from newsdesk.clock import now, shifted
from newsdesk.graph.stage import Stage
from newsdesk.models.languages import MULTILINGUAL
from newsdesk.models.sentences import model_name
from newsdesk.records import Document
from newsdesk.stages.stories.encoders import Encoders
from newsdesk.store.queue import queue_documents
from newsdesk.store.stories import HeadlineCache, Stories

REACH_HOURS = IDLE_HOURS + MAX_STORY_HOURS  # no open story has a headline older than this


class Grouper:
    def __init__(self, stage: Stage, stories: Stories) -> None:
        self.stage = stage
        self.stories = stories
        self.cache = HeadlineCache(stage.db)
        names = model_name(stage.profile), model_name(stage.profile, MULTILINGUAL)
        self.encoders = Encoders(*names, stage.progress, stage.warn)
        self.cache.use_model(self.encoders.name)
        self._held: dict[int, Headline] = {}  # the last batch and its window, for the next

    def assign(self, documents: list[Document]) -> None:
        """Log a story for each canonical document that has none."""
        assigned = self.stories.assigned([d.canonical_id for d in documents])
        best_copies = {d.canonical_id: d for d in sorted(documents, key=reading_order)[::-1]}
        new = [d for key, d in sorted(best_copies.items()) if key not in assigned]
        if not new:
            return
        headlines = _read(new)
        self.encoders.changed.update(headlines)
        stories = self._open_stories([h.features for h in headlines])
        self._held.update((h.document_id, h) for h in headlines)
        singles = [Cluster([h], h.features.published, h.features.published) for h in headlines]
        story_ids = list(stories)
        assignments = []
        for positions in group(singles, list(stories.values()), self.encoders):
            joining = [new[n] for n in positions if n < len(new)]
            met = [story_ids[n - len(new)] for n in positions if n >= len(new)]
            # The largest story keeps its id. A new one is named for its first document.
            met.sort(key=lambda story_id: (-len(stories[story_id].headlines), story_id))
            story_id = met[0] if met else min(d.canonical_id for d in joining)
            for other in met[1:]:
                queue_documents(
                    self.stage.db, ["desks", "site"], self.stories.merge(other, story_id)
                )
            assignments += [(d.canonical_id, d.document_id, story_id) for d in joining]
        self.cache.save(
            (h.document_id, *h.features, h.english, h.multilingual) for h in self.encoders.changed
        )
        self.encoders.changed.clear()
        self.stories.assign(assignments)
        self.cache.forget_before(_moved(min(now(), *(d.published for d in new)), -REACH_HOURS))

    def drop_closed(self) -> None:
        if newest := self.stories.newest(now()):
            self.cache.forget_before(_moved(newest, -REACH_HOURS))

    def _open_stories(self, new: list[HeadlineFeatures]) -> dict[int, Cluster]:
        start, end = min(h.published for h in new), max(h.published for h in new)
        rows = self.cache.window(
            _moved(start, -IDLE_HOURS),
            _moved(end, MAX_STORY_HOURS),
            _moved(end, IDLE_HOURS),
            MAX_WINDOW,
        )
        held = {i: self._held[i] for *_, i in rows if i in self._held}
        for i, *features, english, other in self.cache.read([i for *_, i in rows if i not in held]):
            held[i] = Headline(i, HeadlineFeatures(*features), b"", bytes(english), bytes(other))
        missing = _read(self.stage.model.documents([i for *_, i in rows if i not in held]))
        if missing and end < _moved(self.stories.newest(now()) or end, -IDLE_HOURS):
            # A few late entries should not have a whole week of the past embedded again.
            pairs = {pair for headline in new for pair in _word_pairs(headline)}
            missing = [h for h in missing if not pairs.isdisjoint(_word_pairs(h.features))]
        self.encoders.changed.update(missing)
        self._held = held | {h.document_id: h for h in missing}
        stories: dict[int, Cluster] = {}
        for story_id, first, last, document_id in rows:
            if headline := self._held.get(document_id):
                stories.setdefault(story_id, Cluster([], first, last)).headlines.append(headline)
        return stories


def _read(documents: list[Document]) -> list[Headline]:
    return [Headline(d.document_id, read_headline(d)) for d in documents]


def _word_pairs(headline: HeadlineFeatures) -> "combinations[tuple[str, str]]":
    return combinations(sorted(headline.words.split()), 2)


def _moved(time: str, hours: int) -> str:
    try:
        return shifted(time, hours=hours)
    except OverflowError:  # an archive's placeholder for no date, such as the year 1
        return time
