"""A desk's pages and feed. A busy desk's earlier days have their own pages, which stand still."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from heapq import nlargest
from typing import cast
from urllib.parse import quote

from newsdesk import clock
from newsdesk.config.desks import Desk
from newsdesk.files import file_name
from newsdesk.phrasing import counted
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader
from newsdesk.records import END_OF_TIME, SUBJECT
from newsdesk.render.views import Page, Pager, Period, Story
from newsdesk.site import periods
from newsdesk.site.publisher import Publisher, paged
from newsdesk.site.rising import rising_stories
from newsdesk.site.visits import Visit
from newsdesk.store import desks as store
from newsdesk.store.figures import desk_days
from newsdesk.store.model import Listed
from newsdesk.store.schema import history_tag
from newsdesk.store.story_lists import story_ids_of

BUSY_DOCUMENTS = 200
PAGE_SIZE = BUSY_DOCUMENTS  # so that a desk which is not busy is one page, and prints whole
FIRST_PAGE_DOCUMENTS = 80  # of a busy desk, in whole days
ATOM_ENTRIES = 100
PREVIEW_STORIES = 3
PREVIEW_CANDIDATES = 300  # documents


class DeskPages:
    def __init__(
        self, site: Publisher, story_reader: StoryReader, desk: Desk, period: Period
    ) -> None:
        self.site, self.story_reader, self.reader, self.desk = (
            site,
            story_reader,
            story_reader.reader,
            desk,
        )
        self.period = _own_period(self.reader, desk, period, site.stage.chosen_days)
        self.path = f"desks/{file_name(desk.name)}"
        self.routings = store.routed(self.reader.db, desk.name, site.span(self.period))
        self.story_of = story_ids_of(self.reader.db, [r.shown_id for r in self.routings])
        self.days = self._by_day()
        self.latest, self.earlier = _chapters(self.days)

    def publish(self, caveats: Mapping[str, object]) -> None:
        name = f"desk {file_name(self.desk.name)}"
        stems = [self.path, *(f"{self.path}.{day or 'undated'}" for day in self.earlier)]
        links = [None, *(f"{stem}.html" for stem in stems), None]
        inputs = self.days, self.period, self.story_reader.now, caveats
        build = partial(self._latest_pages, links[:3], caveats)
        self.site.section(name, inputs, self._has_news(self.routings), build)
        for n, day in enumerate(self.earlier, 1):
            around, routings = links[n : n + 3], self.days[day]
            build = partial(self._day_pages, around, day)
            self.site.section(f"{name} {day}", (around, routings), self._has_news(routings), build)

    def preview(self, first_day: str) -> list[Story] | None:
        """The top stories since that day, or None if there were only posts or reviews."""
        recent = [r for day, routings in self.days.items() if day >= first_day for r in routings]
        news = [routing for routing in recent if routing.shown_id in self.story_of]
        if recent and not news:
            return None
        news = [routing for routing in news if routing.relevance >= SUBJECT]
        wanted = {self.story_of[routing.shown_id] for routing in news[:PREVIEW_CANDIDATES]}
        stories = self.story_reader.on_desk(
            [r for r in news if self.story_of[r.shown_id] in wanted]
        )
        return nlargest(PREVIEW_STORIES, stories, key=lambda story: story.importance)

    def _card(self, routing: store.Routing) -> int:
        """A story's id, or a document's negated."""
        return self.story_of.get(routing.shown_id, -routing.document_id)

    def _by_day(self) -> dict[str, list[store.Routing]]:
        """The latest day first. A story's matches all stand on the day of its latest subject."""
        last_counts = sorted(self.routings, key=lambda r: (r.relevance >= SUBJECT, r.day))
        day_of = {self._card(routing): routing.day for routing in last_counts}
        days = defaultdict(list)
        for routing in self.routings:
            days[day_of[self._card(routing)]].append(routing)
        return dict(sorted(days.items(), reverse=True))

    def _has_news(self, routings: list[store.Routing]) -> bool:
        return any(
            r.document_id in self.site.changed_documents
            or self.story_of.get(r.shown_id) in self.site.changed_stories
            for r in routings
        )

    def _latest_pages(
        self, links: list[str | None], caveats: Mapping[str, object]
    ) -> Iterator[Page]:
        yield self._feed()
        total = len({self._card(r) for r in self.routings if r.relevance >= SUBJECT})
        noun = ("story", "stories") if self.story_of or not total else ("document",)
        news = [
            Listed(r.shown_id, r.published, r.dated)
            for r in self.routings
            if r.shown_id in self.story_of and r.relevance >= SUBJECT
        ]
        values = {
            "is_earlier": False,
            "period": self.period,
            "total": counted(total, *noun),
            "mentioning": len(set(map(self._card, self.routings))) - total,
            "per_day": desk_days(self.reader.db, self.desk.name, periods.days_of(self.period)),
            "rising": rising_stories(self.story_reader, news, self.period),
            "earlier": self.earlier,
        }
        stories = self.story_reader.on_desk([r for day in self.latest for r in self.days[day]])
        yield from self._pages(links, stories, {**values, **caveats})

    def _day_pages(self, links: list[str | None], day: str) -> Iterator[Page]:
        # Seen from the end of time no outlet is "new since yesterday", so the page stays true.
        stories = StoryReader(self.reader, END_OF_TIME).on_desk(self.days[day])
        return self._pages(links, stories, {"is_earlier": True, "period": day and Period(day, day)})

    def _pages(
        self, links: list[str | None], stories: list[Story], values: Mapping[str, object]
    ) -> Iterator[Page]:
        newer, _, older = (link and quote(link.rpartition("/")[2]) for link in links)
        subjects = [story for story in stories if not story.is_mention]
        pages = list(
            paged(str(links[1]), "desk.html", subjects, PAGE_SIZE, (newer, older), **values)
        )
        # A mention stands on the first page that reaches back to its day.
        last_days = [story.day for story in subjects[PAGE_SIZE - 1 :: PAGE_SIZE]][: len(pages) - 1]
        mentions = defaultdict(list)
        for story in stories:
            if story.is_mention:
                mentions[sum(day > story.day for day in last_days)].append(story)
        for n, page in enumerate(pages):
            pager = cast(Pager, page.values["pager"])
            if newer or older:  # the other days have numbers of their own
                position = f"{pager.label} for these days" if len(pages) > 1 else ""
                is_last = n == len(pages) - 1
                pager = pager._replace(
                    label=position, next_label="Earlier days" if is_last else "Next"
                )
            own = {"desk": self.desk, "mentions": mentions[n], "pager": pager}
            yield page._replace(values={**page.values, **own})

    def _feed(self) -> Page:
        newest = sorted(self.routings, key=lambda routing: not routing.day)[:ATOM_ENTRIES]
        copies = self.reader.copies(routing.document_id for routing in newest)
        entries = [
            self.reader.headline(copies[r.document_id][0])._replace(
                why=r.reason, relevance=r.relevance
            )
            for r in newest
            if r.document_id in copies
        ]
        tag = history_tag(self.reader.db)
        values = {"desk": self.desk, "period": self.period, "entries": entries, "history": tag}
        return Page(f"{self.path}.atom", "desk.atom", values)


def whole_desk_page(reader: DocumentReader, visit: Visit) -> Page | None:
    """All of a busy desk's period on one page, to print."""
    desks = {file_name(desk.name): desk for desk in store.stored_desks(reader.db)}
    if not (desk := desks.get(visit.parts["name"])):
        return None
    newest, default = reader.model.newest(reader.model.front_sources()), (None, None)
    period = _own_period(reader, desk, periods.period_of(newest, reader.zone, default), default)
    routings = store.routed(reader.db, desk.name, periods.span_of(period, reader.zone, default))
    stories = StoryReader(reader, newest or clock.now()).on_desk(routings)
    values = {
        "desk": desk,
        "period": period,
        "items": [story for story in stories if not story.is_mention],
        "mentions": [story for story in stories if story.is_mention],
    }
    return Page(f"desks/{file_name(desk.name)}.all.html", "whole_desk.html", values)


def _own_period(
    reader: DocumentReader, desk: Desk, period: Period, chosen: tuple[str | None, str | None]
) -> Period:
    """That of the news, unless the desk's newest is a post or a review from another time."""
    for newest in reader.model.documents(store.newest_routed(reader.db, desk.name)):
        day = clock.local_day(newest.published, reader.zone)
        if newest.kind != "news" and not period.first_day <= day <= period.last_day:
            return periods.period_of(newest.published, reader.zone, chosen)
    return period


def _chapters(days: Mapping[str, list[store.Routing]]) -> tuple[list[str], list[str]]:
    """The latest days, which share the first pages, and the others."""
    sizes = list(map(len, days.values()))
    wanted = FIRST_PAGE_DOCUMENTS if sum(sizes) > BUSY_DOCUMENTS else BUSY_DOCUMENTS
    shared = 0
    while shared < len(sizes) and sum(sizes[:shared]) < wanted:
        shared += 1
    return list(days)[:shared], list(days)[shared:]
