"""Compares a batch of new headlines with the stories of its time, and logs the outcome."""

from itertools import combinations

from newsdesk.analysis.copies import reading_order
from newsdesk.analysis.stories.grouping import Cluster, group
from newsdesk.analysis.stories.headlines import HeadlineFeatures, read_headline
from newsdesk.analysis.stories.window import IDLE_HOURS, MAX_STORY_HOURS, MAX_WINDOW
from newsdesk.clock import now, shifted
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import Stage
from newsdesk.models.sentences import SentenceModel, model_name
from newsdesk.records import Document
from newsdesk.store.queue import queue_documents
from newsdesk.store.stories import HeadlineCache, Stories

REACH_HOURS = IDLE_HOURS + MAX_STORY_HOURS  # no open story has a headline older than this

Embedded = dict[int, tuple[HeadlineFeatures, bytes]]


class Grouper:
    def __init__(self, stage: Stage, stories: Stories) -> None:
        self.stage = stage
        self.stories = stories
        self.cache = HeadlineCache(stage.db)
        self.model: SentenceModel | None = None
        if name := model_name(stage.profile):
            try:
                self.model = SentenceModel(name, stage.progress)
            except NewsdeskError as error:
                stage.warn(f"{error} The next run with news tries again.")
        self.cache.use_model(name if self.model else "")

    def assign(self, documents: list[Document]) -> None:
        """Log a story for each canonical document that has none."""
        assigned = self.stories.assigned([d.canonical_id for d in documents])
        best_copies = {d.canonical_id: d for d in sorted(documents, key=reading_order)[::-1]}
        new = [d for key, d in sorted(best_copies.items()) if key not in assigned]
        if not new:
            return
        headlines = {d.document_id: read_headline(d) for d in new}
        stories = self._open_stories(list(headlines.values()))
        singles = [
            Cluster([headline], [embedding], headline.published, headline.published)
            for headline, embedding in self._embed(headlines).values()
        ]
        story_ids = list(stories)
        assignments = []
        for positions in group(singles, list(stories.values())):
            joining = [new[n] for n in positions if n < len(new)]
            met = [story_ids[n - len(new)] for n in positions if n >= len(new)]
            if joining:
                # The largest story keeps its id. A new one is named for its first document.
                met.sort(key=lambda story_id: (-len(stories[story_id].headlines), story_id))
                story_id = met[0] if met else min(d.canonical_id for d in joining)
                for other in met[1:]:
                    queue_documents(
                        self.stage.db, ["desks", "site"], self.stories.merge(other, story_id)
                    )
                assignments += [(d.canonical_id, d.document_id, story_id) for d in joining]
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
        known = {
            row[3]: (HeadlineFeatures(*row[4:-1]), row[-1]) for row in rows if row[-1] is not None
        }
        absent = self.stage.model.documents([row[3] for row in rows if row[-1] is None])
        missing = {d.document_id: read_headline(d) for d in absent}
        if missing and end < _moved(self.stories.newest(now()) or end, -IDLE_HOURS):
            # A few late entries should not have a whole week of the past embedded again.
            pairs = {pair for headline in new for pair in _word_pairs(headline)}
            missing = {i: h for i, h in missing.items() if not pairs.isdisjoint(_word_pairs(h))}
        known |= self._embed(missing)
        stories: dict[int, Cluster] = {}
        for story_id, first, last, document_id, *_ in rows:
            if document_id in known:
                story = stories.setdefault(story_id, Cluster([], [], first, last))
                story.headlines.append(known[document_id][0])
                story.embeddings.append(known[document_id][1])
        return stories

    def _embed(self, headlines: dict[int, HeadlineFeatures]) -> Embedded:
        sentences = [headline.sentence for headline in headlines.values()]
        embeddings = self.model.embed(sentences) if self.model else [b""] * len(sentences)
        embedded = dict(
            zip(headlines, zip(headlines.values(), embeddings, strict=True), strict=True)
        )
        self.cache.add((i, *headline, embedding) for i, (headline, embedding) in embedded.items())
        return embedded


def _word_pairs(headline: HeadlineFeatures) -> "combinations[tuple[str, str]]":
    return combinations(sorted(headline.words.split()), 2)


def _moved(time: str, hours: int) -> str:
    try:
        return shifted(time, hours=hours)
    except OverflowError:  # an archive's placeholder for no date, such as the year 1
        return time
