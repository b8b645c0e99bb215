"""A page for each reviewed item, and their directory."""

from collections.abc import Container, Iterator

from newsdesk import clock
from newsdesk.files import unique_file_name
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.items import card_of
from newsdesk.render.views import Page, Pager
from newsdesk.site.publisher import Publisher, paged
from newsdesk.site.sources import ROWS_PER_PAGE
from newsdesk.store import items as store

STATIC_ITEMS = 500
LATEST_REVIEWS = 10


def publish_items(site: Publisher, reader: DocumentReader) -> None:
    if store.has_items(reader.db):
        site.section("items", store.counter(reader.db, "revision"), False, lambda: _pages(reader))


def any_item_page(reader: DocumentReader, name: str) -> Page | None:
    item = store.item_with_file_name(reader.db, name)
    return None if item is None else _item_page(reader, item, None)


def directory_page(reader: DocumentReader, number: int) -> Page | None:
    """One page of the directory of all items."""
    total = store.item_count(reader.db)
    last = -(-total // ROWS_PER_PAGE)
    if not 1 <= number <= last:
        return None

    def link(page: int) -> str | None:
        return "index.html" if page == 1 else f"index.{page}.html" if 1 < page <= last else None

    values = {
        "items": store.in_name_order(reader.db, ROWS_PER_PAGE, (number - 1) * ROWS_PER_PAGE),
        "pager": Pager(link(number - 1), link(number + 1), f"Page {number} of {last}"),
    }
    counts = {"total": total, "listed": total, "period": None}
    return Page(f"items/{link(number)}", "items.html", values | counts)


def _pages(reader: DocumentReader) -> Iterator[Page]:
    listed = store.recently_reviewed(reader.db, STATIC_ITEMS)
    listed.sort(key=lambda row: (store.search_name(row.item), row.item))
    counts = {"total": store.item_count(reader.db), "listed": len(listed), "period": None}
    yield from paged("items/index.html", "items.html", listed, ROWS_PER_PAGE, **counts)
    with_page = {row.item for row in listed}
    yield from (_item_page(reader, row.item, with_page) for row in listed)


def _item_page(reader: DocumentReader, item: str, with_page: Container[str] | None) -> Page:
    """`with_page` holds the items that can be linked to, and is None for all."""
    card = card_of(reader.db, item)
    latest = card.figures.last_published
    reviews = store.latest_reviews(reader.model, item, LATEST_REVIEWS)
    values = {
        "card": card,
        "with_page": with_page,
        "reviews": list(zip(reviews, reader.headlines(reviews), strict=True)),
        "last_day": latest and clock.local_day(latest, reader.zone),
        "period": None,
    }
    return Page(f"items/{unique_file_name(item)}.html", "item.html", values)
