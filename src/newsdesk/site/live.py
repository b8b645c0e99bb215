"""The pages that `newsdesk serve` makes on request."""

from collections import Counter
from itertools import islice
from urllib.parse import urlencode

from newsdesk.errors import NewsdeskError
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.search import Search
from newsdesk.reading.warnings import warnings_about
from newsdesk.render.views import Page, Pager
from newsdesk.site.stories import moved_page, story_page
from newsdesk.store import story_lists
from newsdesk.store.stories import merged_into

PAGE_SIZE = 50


def any_story_page(reader: DocumentReader, story_id: int) -> Page | None:
    if successor := merged_into(reader.db, [story_id]).get(story_id):
        return moved_page(story_id, successor)
    return story_page(reader, story_id)


def search_page(reader: DocumentReader, text: str, number: int, order: str = "newest") -> Page:
    values: dict[str, object] = {
        "query": text,
        "order": order,
        "period": None,
        "error": None,
        "overview": None,
    }
    values |= {"warnings": [], "items": [], "pager": Pager(None, None, "")}
    try:
        if text:
            values |= _results(reader, text, number, order)
    except NewsdeskError as error:
        values["error"] = str(error)
    return Page("search", "search.html", values)


def _results(reader: DocumentReader, text: str, number: int, order: str) -> dict[str, object]:
    def link(page: int) -> str:
        return "search?" + urlencode({"q": text, "order": order, "page": page})

    query = reader.parse(text)
    found = Search(query, reader)
    hits = list(islice(found.hits(order, skip=(number - 1) * PAGE_SIZE), PAGE_SIZE + 1))
    story_of = story_lists.story_ids_of(reader.db, [hit.shown.document.document_id for hit in hits])
    sizes = Counter(story_lists.members(reader.db, list(story_of.values())).values())
    return {
        "story_ids": {id_: story for id_, story in story_of.items() if sizes[story] > 1},
        "warnings": warnings_about(query, reader),
        "overview": found.counts(),
        "items": [
            reader.headline(hit.shown)._replace(why=hit.reason, relevance=hit.relevance)
            for hit in hits[:PAGE_SIZE]
        ],
        "pager": Pager(
            link(number - 1) if number > 1 else None,
            link(number + 1) if len(hits) > PAGE_SIZE else None,
            f"Page {number}",
        ),
    }
