"""Stories as pages and digests show them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from newsdesk.analysis.prominence import IN_TITLE
from newsdesk.analysis.ranking import coverage, importance, relevance_weight
from newsdesk.ingest.health import GAP_WORDS
from newsdesk.reading.documents import Copies, DocumentReader
from newsdesk.records import SUBJECT, Document
from newsdesk.render.views import Headline, Missed, Story
from newsdesk.store import story_lists
from newsdesk.store.desks import Routing, stored_mutes
from newsdesk.store.figures import SourceHealth


class StoryReader:
    """Remembers what it has read, since desks share many stories. `now` is the period's end."""

    def __init__(self, reader: DocumentReader, now: str, *, muted: bool = True) -> None:
        self.reader = reader
        self.now = now
        self._stories: dict[int, Story] = {}
        self._mutes = stored_mutes(reader.db) if muted else []

    def stories(self, story_ids: Iterable[int]) -> dict[int, Story]:
        """Each under its most central headline."""
        wanted = list(dict.fromkeys(story_ids))
        if missing := [story_id for story_id in wanted if story_id not in self._stories]:
            self._read(missing)
        return {id_: self._stories[id_] for id_ in wanted if id_ in self._stories}

    def on_desk(self, routings: Sequence[Routing]) -> list[Story]:
        """Each story once, under a headline that matched: by day, priority, then importance."""
        story_of = story_lists.story_ids_of(self.reader.db, [r.shown_id for r in routings])
        stories = self.stories(story_of.values())
        matches: dict[int, dict[int, Routing]] = defaultdict(dict)
        loose = {}
        for routing in routings:
            if (story_id := story_of.get(routing.shown_id)) in stories:
                matches[story_id][routing.document_id] = routing
            else:
                loose[routing.document_id] = routing
        listed = [self._as_matched(stories[id_], found) for id_, found in matches.items()]
        for copies in self.reader.copies(loose).values():
            headline = self.reader.merged_headline(copies)
            listed.append(self._as_matched(self._story(None, headline, [headline]), loose))
        return sorted(
            listed, key=lambda s: (s.day, s.headline.priority, s.importance), reverse=True
        )

    def _as_matched(self, story: Story, routings: Mapping[int, Routing]) -> Story:
        """Only the reports that match count, and mentions only if none is on the subject."""
        headlines = [
            h._replace(why=r.reason, relevance=r.relevance)
            if (r := routings.get(h.canonical_id))
            else h
            for h in (story.headline, *story.others)
        ]
        matched = [h for h in headlines if h.why is not None] or headlines
        matched = [h for h in matched if h.relevance >= SUBJECT] or matched
        day = max(h.day for h in matched)

        def fitness(h: Headline) -> tuple[bool, ...]:
            return h.priority, h.publisher is not None, h.day == day, h.relevance >= IN_TITLE

        best = max(matched, key=fitness)  # the first of equals wins, which is the central one
        counted = self._story(story.story_id, best, matched)
        return counted._replace(
            others=sorted((h for h in headlines if h is not best), key=in_order_of_time),
            coverage=counted.coverage
            if counted.outlets == story.outlets
            else f"{counted.outlets} of {story.outlets} outlets matched",
            importance=counted.importance + relevance_weight(max(h.relevance for h in matched)),
        )

    def _read(self, story_ids: list[int]) -> None:
        story_of = story_lists.members(self.reader.db, story_ids)
        central = story_lists.central_ids(self.reader.db, story_ids)
        headlines, central_headlines = defaultdict(list), {}
        for copies in self._unmuted(self.reader.model.documents(list(story_of))).values():
            story_id = story_of[copies[0].document.document_id]
            headlines[story_id].append(self.reader.merged_headline(copies))
            if any(copy.document.document_id == central.get(story_id) for copy in copies):
                central_headlines[story_id] = headlines[story_id][-1]
        for story_id, found in headlines.items():
            found.sort(key=in_order_of_time)
            self._stories[story_id] = self._story(
                story_id, central_headlines.get(story_id, found[0]), found
            )

    def _unmuted(self, documents: list[Document]) -> Copies:
        copies = self.reader.grouped(documents)
        if not self._mutes:
            return copies
        from newsdesk.reading.matching import Mute

        return Mute(map(self.reader.parse, self._mutes), self.reader).without_muted(copies)

    def _story(self, story_id: int | None, headline: Headline, headlines: list[Headline]) -> Story:
        carried = coverage(((h.publisher, h.day and h.published) for h in headlines), self.now)
        latest = max(h.day and h.published for h in headlines)
        return Story(
            story_id=story_id,
            headline=headline,
            others=[h for h in headlines if h is not headline],
            outlets=carried.outlets,
            coverage=carried.in_words(),
            importance=importance(carried.outlets, min(latest, self.now) if story_id else latest),
            day=max(h.day for h in headlines),
        )


def in_order_of_time(headline: Headline) -> tuple[bool, str, int]:
    """Oldest first, and last those of which nobody knows when they were news."""
    return not headline.day, headline.published, headline.document_id


def possibly_missed(health: Sequence[SourceHealth]) -> Missed:
    return Missed(
        failing=[f.source for f in health if f.status in ("failing", "gone")],
        stale=[f.source for f in health if f.status == "stale"],
        gaps=[f.source for f in health if GAP_WORDS in (f.detail or "")],
    )
