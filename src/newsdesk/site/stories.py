"""A page for each story of two or more documents, and one that leads on from each merged story."""

from collections.abc import Iterator, Sequence
from functools import partial

from newsdesk.analysis.copies import is_discussion
from newsdesk.reading.cards import card_of, in_order_of_time
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader
from newsdesk.render.views import Headline, Page, Period, Story
from newsdesk.site.publisher import Publisher
from newsdesk.site.visits import Visit
from newsdesk.store import findings, story_lists
from newsdesk.store.stories import former_ids, merged_into


def publish_stories(
    site: Publisher, reader: DocumentReader, rows: Sequence[story_lists.StoryRow]
) -> None:
    for story_id, _, documents in rows:
        if documents > 1:
            build = partial(_pages, reader, story_id)
            site.section(f"story {story_id}", documents, story_id in site.changed_stories, build)


def any_story_page(reader: DocumentReader, visit: Visit) -> Page | None:
    story_id = int(visit.parts["id"])
    if successor := merged_into(reader.db, [story_id]).get(story_id):
        return moved_page(story_id, successor)
    return story_page(reader, story_id)


def story_page(reader: DocumentReader, story_id: int) -> Page | None:
    documents = reader.model.documents(list(story_lists.members(reader.db, [story_id])))
    if not documents:
        return None
    now = max(d.published for d in documents)
    developments = StoryReader(reader, now, muted=False).developments(story_id)
    headlines = [headline for development in developments for headline in development.headlines]
    days = sorted(h.day for h in headlines if h.dated)
    values = {
        "story": card_of(developments),
        "reports": len(headlines),
        "period": Period(days[0], days[-1]) if days else None,
        "timeline": [
            (development, _reports(development))
            for development in sorted(developments, key=lambda d: d.began, reverse=True)
        ],
        "wordings": findings.wordings(reader.db, [h.document_id for h in headlines]),
        "discussions": reader.headlines([d for d in documents if is_discussion(d)]),
    }
    return Page(f"stories/{story_id}.html", "story.html", values)


def moved_page(old_id: int, story_id: int) -> Page:
    return Page(f"stories/{old_id}.html", "moved.html", {"story_id": story_id, "period": None})


def _reports(development: Story) -> list[Headline]:
    """In order of time. Discussions have their own list, unless there is nothing else."""
    headlines = sorted(development.headlines, key=in_order_of_time)
    return [h for h in headlines if not h.discussion] or headlines


def _pages(reader: DocumentReader, story_id: int) -> Iterator[Page]:
    if page := story_page(reader, story_id):
        yield page
        old_ids = former_ids(reader.db, [story_id]).get(story_id, [])
        yield from (moved_page(old_id, story_id) for old_id in old_ids)
