"""The search page, and its results as a file."""

import io
from collections import Counter
from itertools import islice
from urllib.parse import urlencode

from newsdesk.errors import NewsdeskError
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.hit_rows import write_hits
from newsdesk.reading.search import ORDERS, Search
from newsdesk.reading.warnings import warnings_about
from newsdesk.render.views import Page, Pager
from newsdesk.site.visits import Download, Visit
from newsdesk.store import story_lists

PAGE_SIZE = 50
MAX_DOWNLOADED = 50_000


def search_page(reader: DocumentReader, visit: Visit) -> Page | None:
    own_fields = [field.name for field in reader.fields if field.name != "country"]
    values: dict[str, object] = {"query": visit.text("q"), "order": _order(visit), "period": None}
    values |= {"own_fields": own_fields, "error": None, "counts": None, "warnings": [], "items": []}
    try:
        if visit.text("q"):
            values |= _results(reader, visit)
    except NewsdeskError as error:
        values["error"] = str(error)
    if visit.page_number() > 1 and not (values["items"] or values["error"]):
        return None
    return Page("search", "search.html", values)


def search_results(reader: DocumentReader, visit: Visit) -> Download:
    found = Search(reader.parse(visit.text("q")), reader)
    hits = list(islice(found.hits(_order(visit)), MAX_DOWNLOADED + 1))
    if len(hits) > MAX_DOWNLOADED:
        raise NewsdeskError(
            f"A download holds at most {MAX_DOWNLOADED:,} hits. Narrow the search, or run "
            f"{reader.db.profile.command('newsdesk search --csv QUERY')}, which has no limit."
        )
    file = io.StringIO(newline="")
    write_hits(file, reader, hits)
    return Download(file.getvalue().encode(), "text/csv; charset=utf-8", "search.csv")


def _order(visit: Visit) -> str:
    return visit.text("order") if visit.text("order") in ORDERS else ORDERS[0]


def _results(reader: DocumentReader, visit: Visit) -> dict[str, object]:
    def link(page: int) -> str:
        return "search?" + urlencode({"q": query.text, "order": _order(visit), "page": page})

    query, number = reader.parse(visit.text("q")), visit.page_number()
    found, skip = Search(query, reader), (number - 1) * PAGE_SIZE
    hits = list(islice(found.hits(_order(visit), skip), PAGE_SIZE + 1))
    story_of = story_lists.story_ids_of(reader.db, [hit.shown.document.document_id for hit in hits])
    sizes = Counter(story_lists.members(reader.db, list(story_of.values())).values())
    return {
        "story_ids": {id_: story for id_, story in story_of.items() if sizes[story] > 1},
        "warnings": warnings_about(query, reader),
        "counts": found.counts(),
        "items": [
            reader.headline(hit.shown)._replace(why=hit.reason, relevance=hit.relevance)
            for hit in hits[:PAGE_SIZE]
        ],
        "pager": Pager(
            link(number - 1) if number > 1 else None,
            link(number + 1) if len(hits) > PAGE_SIZE else None,
            f"Hits {skip + 1:,} to {skip + len(hits[:PAGE_SIZE]):,}",
        ),
    }
