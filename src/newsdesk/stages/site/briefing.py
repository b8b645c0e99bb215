"""The front page and the desks' pages."""

from collections.abc import Iterator
from functools import partial

from newsdesk.config.desks import Desk
from newsdesk.files import file_name
from newsdesk.render.views import Headline, Page, Period
from newsdesk.stages.shelf import Shelf
from newsdesk.stages.site import periods
from newsdesk.stages.site.publisher import Publisher, paged
from newsdesk.store.desks import routed
from newsdesk.words import counted

PAGE_SIZE = 50
FRONT_PAGES = 4
ATOM_ENTRIES = 100


def publish_briefing(site: Publisher, shelf: Shelf, period: Period, has_news: bool) -> None:
    for desk in site.desks:
        site.section(
            f"desk {desk.name}", period, has_news, partial(_desk_pages, shelf, desk, period)
        )
    site.section("front", period, has_news, partial(_front_pages, site, shelf, period))


def _on_desk(shelf: Shelf, desk: Desk, period: Period) -> list[tuple[int, Headline]]:
    routings = routed(shelf.db, desk.name, *periods.bounds(period, shelf.zone))
    copies = shelf.copies(r.document_id for r in routings)
    return [(r.document_id, shelf.headline(copies[r.document_id][0], r.evidence)) for r in routings]


def _desk_pages(shelf: Shelf, desk: Desk, period: Period) -> Iterator[Page]:
    entries = _on_desk(shelf, desk, period)
    headlines = sorted((h for _, h in entries), key=lambda h: (h.day, h.priority), reverse=True)
    path = f"desks/{file_name(desk.name)}"
    yield Page(
        f"{path}.atom",
        "desk.atom",
        {"desk": desk, "period": period, "entries": entries[:ATOM_ENTRIES]},
    )
    yield from paged(
        f"{path}.html",
        "desk.html",
        headlines,
        PAGE_SIZE,
        desk=desk,
        period=period,
        total=counted(len(headlines), "document"),
        per_day=periods.per_day((h.day for h in headlines), period),
    )


def _front_pages(site: Publisher, shelf: Shelf, period: Period) -> Iterator[Page]:
    latest = shelf.model.where(
        "d.kind = 'news' AND d.published >= ? AND d.published < ? ORDER BY d.published DESC"
        " LIMIT ?",
        *periods.bounds(period, shelf.zone),
        PAGE_SIZE * FRONT_PAGES,
    )
    copies = shelf.copies(d.canonical_id for d in latest)
    headlines = [
        shelf.headline(copies[id_][0]) for id_ in dict.fromkeys(d.canonical_id for d in latest)
    ]
    previews = [
        (desk, [h for _, h in _on_desk(shelf, desk, period)[:3]]) for desk in site.desks[:8]
    ]
    return paged("index.html", "front.html", headlines, PAGE_SIZE, period=period, previews=previews)
