"""The front page and the desks' pages."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import nlargest

from newsdesk import clock
from newsdesk.analysis.ranking import importance
from newsdesk.config.desks import Desk
from newsdesk.files import file_name
from newsdesk.render.views import Missed, Page, Period, Story
from newsdesk.stages.briefs import Briefs
from newsdesk.stages.site import periods
from newsdesk.stages.site.publisher import Publisher, paged
from newsdesk.store import story_lists
from newsdesk.store.desks import newest_routed, routed
from newsdesk.store.stories import grouping_notice
from newsdesk.words import counted

PAGE_SIZE = 40
FRONT_STORIES = 200
PREVIEWED_DESKS = 8
ATOM_ENTRIES = 100
MAX_RISING_TITLES = 25_000  # an even share of more has the same proportions


class Briefing:
    def __init__(
        self,
        briefs: Briefs,
        period: Period,
        missed: Missed,
        chosen_days: tuple[str | None, str | None],
    ) -> None:
        self.chosen_days = chosen_days
        self.briefs = briefs
        self.shelf = briefs.shelf
        self.period = period
        self.bounds = periods.bounds(period, self.shelf.zone)
        self.common = {"period": period, "missed": missed, "notice": grouping_notice(self.shelf.db)}

    def publish(self, site: Publisher, has_news: bool) -> None:
        for desk in site.desks:
            site.section(
                f"desk {desk.name}", self.common, has_news, partial(self._desk_pages, desk)
            )
        site.section(
            "front", self.common, has_news, partial(self._front_pages, site.desks[:PREVIEWED_DESKS])
        )

    def _desk_pages(self, desk: Desk) -> Iterator[Page]:
        period = self._desk_period(desk)
        bounds = periods.bounds(period, self.shelf.zone)
        stories = self.briefs.on_desk(routed(self.shelf.db, desk.name, *bounds))
        matched = [(s.story_id, h) for s in stories for h in (s.headline, *s.others) if h.why]
        titles = [
            (h.document_id, story_id, h.source, h.day, h.title, h.language)
            for story_id, h in matched
            if story_id
        ]
        noun = ("story", "stories") if titles or not stories else ("document",)
        path = f"desks/{file_name(desk.name)}"
        entries = nlargest(ATOM_ENTRIES, (h for _, h in matched), key=lambda h: h.published)
        yield Page(
            f"{path}.atom", "desk.atom", {"desk": desk, "period": period, "entries": entries}
        )
        yield from paged(
            f"{path}.html",
            "desk.html",
            stories,
            PAGE_SIZE,
            **self.common | {"period": period},
            desk=desk,
            total=counted(len(stories), *noun),
            per_day=periods.per_day((h.day for _, h in matched), period),
            rising=self._rising(titles),
        )

    def _desk_period(self, desk: Desk) -> Period:
        """That of the news, unless the desk's newest is a post or a review from another time."""
        newest = self.shelf.model.documents(newest_routed(self.shelf.db, desk.name))
        if (
            newest
            and newest[0].kind != "news"
            and not self.bounds[0] <= newest[0].published < self.bounds[1]
        ):
            return periods.period_of(newest[0].published, self.shelf.zone, self.chosen_days)
        return self.period

    def _front_pages(self, desks: Sequence[Desk]) -> Iterator[Page]:
        # A story has no more outlets than documents, so this is a generous first cut.
        candidates = nlargest(
            3 * FRONT_STORIES,
            story_lists.stories_between(self.shelf.db, *self.bounds),
            key=lambda row: (importance(row.documents, row.last_published, self.briefs.now), row),
        )
        stories = _top(
            self.briefs.stories(row.story_id for row in candidates).values(), FRONT_STORIES
        )
        recent = max(self.bounds[0], clock.shifted(self.briefs.now, days=-7)), self.bounds[1]
        on_desks = ((d, self.briefs.on_desk(routed(self.shelf.db, d.name, *recent))) for d in desks)
        previews = [(desk, _top((s for s in listed if s.story_id), 3)) for desk, listed in on_desks]
        rising = self._rising(self._all_titles())
        return paged(
            "index.html",
            "front.html",
            stories,
            PAGE_SIZE,
            **self.common,
            previews=previews,
            rising=rising,
        )

    def _all_titles(self) -> list[tuple[object, ...]]:
        model = self.shelf.model
        ids = [id_ for _, id_ in model.dated_ids(model.front_sources(), *self.bounds)]
        story_of = story_lists.story_ids_of(
            self.shelf.db, ids[:: len(ids) // MAX_RISING_TITLES + 1]
        )
        documents = {
            d.canonical_id: d for d in reversed(self.shelf.model.documents(list(story_of)))
        }
        return [
            (
                d.document_id,
                story_of[d.document_id],
                d.source,
                clock.local_day(d.published, self.shelf.zone),
                d.title,
                d.language,
            )
            for d in documents.values()
        ]

    def _rising(self, titles: Iterable[Iterable[object]]) -> list[tuple[object, list[Story]]]:
        from newsdesk.analysis.rising import Title, rising_terms

        terms = rising_terms(list(map(Title._make, titles)), periods.days_of(self.period))
        return [(term, list(self.briefs.stories(term.story_ids[:2]).values())) for term in terms]


def _top(stories: Iterable[Story], limit: int) -> list[Story]:
    return nlargest(limit, stories, key=lambda story: story.importance)
