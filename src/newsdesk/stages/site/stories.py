"""A page for each story of two or more documents, and one that leads on from each merged story."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from newsdesk.analysis.copies import is_discussion
from newsdesk.render.views import Page, Period
from newsdesk.stages.briefs import Briefs, in_order_of_time
from newsdesk.stages.shelf import Shelf
from newsdesk.stages.site.publisher import Publisher
from newsdesk.store import details, story_lists
from newsdesk.store.stories import former_ids


def publish_stories(site: Publisher, shelf: Shelf, rows: Sequence[story_lists.StoryRow]) -> None:
    for story_id, _, documents in rows:
        if documents > 1:
            build = partial(_pages, shelf, story_id)
            site.section(f"story {story_id}", documents, story_id in site.changed_stories, build)


def story_page(shelf: Shelf, story_id: int) -> Page | None:
    documents = shelf.model.documents(list(story_lists.members(shelf.db, [story_id])))
    if not documents:
        return None
    story = Briefs(shelf, max(d.published for d in documents)).stories([story_id])[story_id]
    headlines = sorted([story.headline, *story.others], key=in_order_of_time)
    days = [h.day for h in headlines if h.dated]
    reports = [h for h in headlines if not h.discussion] or headlines
    values = {
        "story": story,
        "period": Period(days[0], days[-1]) if days else None,
        "first": next((h for h in reports if h.dated), None),
        "timeline": [(day, list(same_day)) for day, same_day in groupby(reports, lambda h: h.day)],
        "wordings": details.wordings(shelf.db, [h.document_id for h in reports]),
        "discussions": shelf.headlines([d for d in documents if is_discussion(d)]),
    }
    return Page(f"stories/{story_id}.html", "story.html", values)


def moved_page(old_id: int, story_id: int) -> Page:
    return Page(f"stories/{old_id}.html", "moved.html", {"story_id": story_id, "period": None})


def _pages(shelf: Shelf, story_id: int) -> Iterator[Page]:
    if page := story_page(shelf, story_id):
        yield page
        old_ids = former_ids(shelf.db, [story_id]).get(story_id, [])
        yield from (moved_page(old_id, story_id) for old_id in old_ids)
