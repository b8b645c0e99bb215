"""A desk's pages and feed. A busy desk's earlier days have their own pages, which stand still."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from urllib.parse import quote

from newsdesk import clock
from newsdesk.config.desks import Desk
from newsdesk.files import file_name
from newsdesk.render.views import Page, Period
from newsdesk.stages.briefs import Briefs
from newsdesk.stages.site import periods
from newsdesk.stages.site.publisher import PAGE_SIZE, Publisher, paged
from newsdesk.stages.site.rising import rising
from newsdesk.store.desks import Routing, newest_routed, routed, routed_stories
from newsdesk.store.story_lists import stories_since
from newsdesk.words import counted

BUSY_DOCUMENTS = 200
ATOM_ENTRIES = 100


class DeskPages:
    def __init__(self, site: Publisher, briefs: Briefs, desk: Desk, period: Period) -> None:
        self.site, self.briefs, self.desk = site, briefs, desk
        self.shelf = shelf = briefs.shelf
        self.period = self._own_period(period)
        self.path = f"desks/{file_name(desk.name)}"
        bounds = periods.bounds(self.period, shelf.zone)
        self.routings = routed(shelf.db, desk.name, *bounds)
        self.story_of = routed_stories(shelf.db, desk.name, *bounds)
        self.days = [clock.local_day(r.published, shelf.zone) for r in self.routings]
        self.chapters = self._chapters()

    def publish(
        self, caveats: Mapping[str, object], with_news: set[int], stories: set[int]
    ) -> None:
        """`with_news` and `stories` are the ids of the documents and stories that have changed."""
        _, *earlier = self.chapters
        links = [
            None,
            f"{self.path}.html",
            *(f"{self.path}.{day}.html" for day, _ in earlier),
            None,
        ]
        yesterday = clock.shifted(self.briefs.now, days=-1)
        live = stories_since(self.shelf.db, yesterday) if earlier else set()
        for n, (day, routings) in enumerate(self.chapters):
            values = {"desk": self.desk, "period": self.period, "day": day if n else None}
            build = partial(self._pages, links[n : n + 3], routings, {**values, **caveats})
            # "New since yesterday" moves with the clock, and the first pages describe the rest.
            is_recent = not n or any(self.story_of.get(r.shown_id) in live for r in routings)
            inputs = (links[n : n + 3], routings, self.period, is_recent and self.briefs.now)
            has_news = any(
                r.shown_id in with_news or self.story_of.get(r.shown_id) in stories
                for r in (routings if n else self.routings)
            )
            name = f"desk {file_name(self.desk.name)}" + f" {day}" * bool(n)
            self.site.section(
                name, (inputs, not n and (caveats, len(self.routings))), has_news, build
            )

    def _own_period(self, period: Period) -> Period:
        """That of the news, unless the desk's newest is a post or a review from another time."""
        for newest in self.shelf.model.documents(newest_routed(self.shelf.db, self.desk.name)):
            day = clock.local_day(newest.published, self.shelf.zone)
            if newest.kind != "news" and not period.first_day <= day <= period.last_day:
                return periods.period_of(
                    newest.published, self.shelf.zone, self.site.stage.chosen_days
                )
        return period

    def _chapters(self) -> list[tuple[str, list[Routing]]]:
        """The latest days together, then each other day. A story is on that of its latest match."""
        story_days: dict[int, str] = {}
        by_day = defaultdict(list)
        for routing, day in zip(self.routings, self.days, strict=True):
            story_id = self.story_of.get(routing.shown_id)
            by_day[story_days.setdefault(story_id, day) if story_id else day].append(routing)
        enough = 2 * PAGE_SIZE if len(self.routings) > BUSY_DOCUMENTS else BUSY_DOCUMENTS
        latest: list[Routing] = []
        while by_day and len(latest) < enough:
            latest += by_day.pop(max(by_day))
        return [("", latest), *by_day.items()]

    def _pages(
        self, links: list[str | None], routings: list[Routing], values: dict[str, object]
    ) -> Iterator[Page]:
        newer, _, older = (link and quote(link.rpartition("/")[2]) for link in links)
        if not values["day"]:
            yield self._feed()
            values |= self._overview()
        stories = self.briefs.on_desk(routings)
        yield from paged(str(links[1]), "desk.html", stories, PAGE_SIZE, (newer, older), **values)

    def _overview(self) -> dict[str, object]:
        stories = set(self.story_of.values())
        total = len(stories) + len(self.routings) - len(self.story_of)
        noun = ("story", "stories") if stories or not total else ("document",)
        dated_ids = [
            (r.published, r.shown_id) for r in self.routings if r.shown_id in self.story_of
        ]
        return {
            "total": counted(total, *noun),
            "per_day": periods.per_day(self.days, self.period),
            "rising": rising(self.briefs, dated_ids, self.period),
            "earlier": [day for day, _ in self.chapters[1:]],
        }

    def _feed(self) -> Page:
        newest = self.routings[:ATOM_ENTRIES]
        copies = self.shelf.copies(routing.document_id for routing in newest)
        entries = [
            self.shelf.headline(copies[r.document_id][0], r.evidence)
            for r in newest
            if r.document_id in copies
        ]
        values = {"desk": self.desk, "period": self.period, "entries": entries}
        return Page(f"{self.path}.atom", "desk.atom", values)
