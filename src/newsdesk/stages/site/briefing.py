"""The front page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest

from newsdesk import clock
from newsdesk.analysis.ranking import importance
from newsdesk.config.desks import Desk
from newsdesk.render.views import Page, Period, Story
from newsdesk.stages.briefs import Briefs
from newsdesk.stages.site import periods
from newsdesk.stages.site.publisher import PAGE_SIZE, paged
from newsdesk.stages.site.rising import rising
from newsdesk.store import story_lists
from newsdesk.store.desks import routed

FRONT_STORIES = 200
PREVIEWED_DESKS = 8
PREVIEW_DAYS = 7
PREVIEW_DOCUMENTS = 200  # the newest of a desk, from which its three stories are chosen


def front_pages(
    briefs: Briefs, desks: Sequence[Desk], period: Period, caveats: Mapping[str, object]
) -> Iterator[Page]:
    db, model = briefs.shelf.db, briefs.shelf.model
    since, before = periods.bounds(period, briefs.shelf.zone)
    # A story has no more outlets than documents, so this is a generous first cut.
    candidates = nlargest(
        3 * FRONT_STORIES,
        story_lists.stories_between(db, since, before),
        key=lambda row: (importance(row.documents, row.last_published, briefs.now), row),
    )
    stories = _top(briefs.stories(row.story_id for row in candidates).values(), FRONT_STORIES)
    recently = max(since, clock.shifted(briefs.now, days=-PREVIEW_DAYS))
    previews = []
    for desk in desks[:PREVIEWED_DESKS]:
        listed = briefs.on_desk(routed(db, desk.name, recently, before)[:PREVIEW_DOCUMENTS])
        if (news := [story for story in listed if story.story_id]) or not listed:
            previews.append((desk, _top(news, 3)))
    values = {
        "period": period,
        "previews": previews,
        "rising": rising(briefs, model.dated_ids(model.front_sources(), since, before), period),
    }
    return paged("index.html", "front.html", stories, PAGE_SIZE, (None, None), **values, **caveats)


def _top(stories: Iterable[Story], limit: int) -> list[Story]:
    return nlargest(limit, stories, key=lambda story: story.importance)
