"""A page for each reviewed item, and their directory."""

from collections.abc import Container, Iterator
from urllib.parse import urlencode

from newsdesk import clock
from newsdesk.files import unique_file_name
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.items import card_of
from newsdesk.render.views import Page, Pager
from newsdesk.site.publisher import Publisher, paged
from newsdesk.site.sources import ROWS_PER_PAGE
from newsdesk.site.visits import Visit
from newsdesk.store import items as store

STATIC_ITEMS = 500
LATEST_REVIEWS = 10  # on a static page
REVIEWS_PER_PAGE = 100


def publish_items(site: Publisher, reader: DocumentReader) -> None:
    if store.has_items(reader.db):
        site.section("items", store.counter(reader.db, "revision"), False, lambda: _pages(reader))


def any_item_page(reader: DocumentReader, visit: Visit) -> Page | None:
    item = store.item_with_file_name(reader.db, visit.parts["name"])
    return None if item is None else _item_page(reader, item, None, visit.page_number())


def directory_page(reader: DocumentReader, visit: Visit) -> Page | None:
    """One page of the directory of all items, or of those whose name has some words."""
    words, number = visit.text("q"), visit.page_number()
    names = store.names_with(reader.db, words)
    if not (pager := _pager(number, len(names), ROWS_PER_PAGE, {"q": words})):
        return None
    shown = names[(number - 1) * ROWS_PER_PAGE : number * ROWS_PER_PAGE]
    figures = store.named(reader.db, shown)
    values = {"items": [figures[name] for name in shown if name in figures], "pager": pager}
    counts = {"total": len(names), "listed": len(names), "words": words, "period": None}
    return Page("items/index.html", "items.html", values | counts)


def _pager(number: int, total: int, size: int, fields: dict[str, str]) -> Pager | None:
    last = max(-(-total // size), 1)

    def link(page: int) -> str | None:
        return "?" + urlencode({**fields, "page": page}) if 1 <= page <= last else None

    if number > last:
        return None
    return Pager(link(number - 1), link(number + 1), f"Page {number} of {last}")


def _pages(reader: DocumentReader) -> Iterator[Page]:
    listed = store.recently_reviewed(reader.db, STATIC_ITEMS)
    listed.sort(key=lambda row: (store.search_name(row.item), row.item))
    counts = {
        "total": store.item_count(reader.db),
        "listed": len(listed),
        "words": "",
        "period": None,
    }
    yield from paged("items/index.html", "items.html", listed, ROWS_PER_PAGE, **counts)
    with_page = {row.item for row in listed}
    yield from filter(None, (_item_page(reader, row.item, with_page) for row in listed))


def _item_page(
    reader: DocumentReader, item: str, with_page: Container[str] | None, number: int = 1
) -> Page | None:
    """`with_page` holds the items that a static page can link to, and is None for a live one."""
    card = card_of(reader.db, item)
    size = REVIEWS_PER_PAGE if with_page is None else LATEST_REVIEWS
    if not (pager := _pager(number, card.figures.reviews, size, {})):
        return None
    reviews = store.latest_reviews(reader.model, item, size, (number - 1) * size)
    latest = card.figures.last_published
    values = {
        "card": card,
        "with_page": with_page,
        "reviews": list(zip(reviews, reader.headlines(reviews), strict=True)),
        "pager": pager,
        "last_day": latest and clock.local_day(latest, reader.zone),
        "period": None,
    }
    return Page(f"items/{unique_file_name(item)}.html", "item.html", values)
