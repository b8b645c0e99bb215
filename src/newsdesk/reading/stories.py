"""Stories as pages and digests show them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from newsdesk.ingest.health import GAP_WORDS
from newsdesk.reading.cards import Editor, card_of
from newsdesk.reading.documents import Copies, DocumentReader
from newsdesk.records import Document
from newsdesk.render.views import Headline, Missed, Story
from newsdesk.store import story_lists
from newsdesk.store.desks import Routing, stored_mutes
from newsdesk.store.figures import SourceHealth

Told = dict[int, list[Headline]]  # by development


class StoryReader:
    """Remembers what it has read, since desks share many stories. `now` is the period's end."""

    def __init__(self, reader: DocumentReader, now: str, *, muted: bool = True) -> None:
        self.reader = reader
        self.now = now
        self._editor = Editor(now, reader.db.profile.language)
        self._mutes = stored_mutes(reader.db) if muted else []
        self._told: dict[int, Told] = {}
        self._central: dict[int, int] = {}

    def stories(self, story_ids: Iterable[int]) -> dict[int, Story]:
        """Each as a card."""
        return {id_: card_of(self.developments(id_)) for id_ in self._read(story_ids)}

    def on_desk(self, routings: Sequence[Routing]) -> list[Story]:
        """Each story's card, from what matched: by day, priority, then importance."""
        cards = map(card_of, self.matched_developments(routings))
        return sorted(cards, key=lambda s: (s.day, s.headline.priority, s.importance), reverse=True)

    def matched_developments(self, routings: Sequence[Routing]) -> list[list[Story]]:
        """For each story, those that have a match. A post or a review stands alone."""
        story_of = story_lists.story_ids_of(self.reader.db, [r.shown_id for r in routings])
        story_ids = self._read(story_of[r.shown_id] for r in routings if r.shown_id in story_of)
        matches = {routing.document_id: routing for routing in routings}
        found = [self.developments(story_id, matches) for story_id in story_ids]
        loose = (r.document_id for r in routings if r.shown_id not in story_of)
        for copies in self.reader.copies(loose).values():
            headline = _as_matched(self.reader.merged_headline(copies), matches)
            found.append([self._editor.development(None, None, [headline])])
        return list(filter(None, found))

    def developments(
        self, story_id: int, matches: Mapping[int, Routing] | None = None
    ) -> list[Story]:
        """All of a story's, or those that hold one of the matches, which go by canonical id."""
        self._read([story_id])
        told, central_id = self._told[story_id], self._central.get(story_id, 0)
        everything = [headline for headlines in told.values() for headline in headlines]
        languages = tuple(sorted({h.language for h in everything if h.language} - {"und"}))
        return [
            self._editor.development(
                story_id, id_, [_as_matched(h, matches or {}) for h in headlines], central_id
            )._replace(has_page=len(everything) > 1, languages=languages)
            for id_, headlines in told.items()
            if matches is None or any(h.canonical_id in matches for h in headlines)
        ]

    def _read(self, story_ids: Iterable[int]) -> list[int]:
        """Returns those that have something to show, each once."""
        wanted = list(dict.fromkeys(story_ids))
        if missing := [story_id for story_id in wanted if story_id not in self._told]:
            place_of = story_lists.places(self.reader.db, missing)
            self._central |= story_lists.central_ids(self.reader.db, missing)
            self._told |= {story_id: defaultdict(list) for story_id in missing}
            for copies in self._unmuted(self.reader.model.documents(list(place_of))).values():
                story_id, development_id = place_of[copies[0].document.document_id]
                self._told[story_id][development_id].append(self.reader.merged_headline(copies))
        return [story_id for story_id in wanted if self._told[story_id]]

    def _unmuted(self, documents: list[Document]) -> Copies:
        copies = self.reader.grouped(documents)
        if not self._mutes:
            return copies
        from newsdesk.reading.matching import Mute

        return Mute(map(self.reader.parse, self._mutes), self.reader).without_muted(copies)


def _as_matched(headline: Headline, matches: Mapping[int, Routing]) -> Headline:
    match = matches.get(headline.canonical_id)
    return headline._replace(why=match.reason, relevance=match.relevance) if match else headline


def possibly_missed(health: Sequence[SourceHealth], reader: DocumentReader) -> Missed:
    return Missed(
        failing=[reader.outlet(f.source) for f in health if f.status in ("failing", "gone")],
        stale=[reader.outlet(f.source) for f in health if f.status == "stale"],
        gaps=[reader.outlet(f.source) for f in health if GAP_WORDS in (f.detail or "")],
    )
