"""The front page."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest

from newsdesk import clock
from newsdesk.analysis.ranking import importance
from newsdesk.reading.stories import StoryReader
from newsdesk.records import Span
from newsdesk.render.views import Page, Period
from newsdesk.site import periods
from newsdesk.site.desks import DeskPages
from newsdesk.site.publisher import PAGE_SIZE, paged
from newsdesk.site.rising import rising_stories
from newsdesk.store.story_lists import StoryRow

FRONT_STORIES = 200
CANDIDATES = 3 * FRONT_STORIES
PREVIEWED_DESKS = 8
PREVIEW_DAYS = 7


def front_pages(
    story_reader: StoryReader,
    rows: Sequence[StoryRow],
    desks: Sequence[DeskPages],
    period: Period,
    caveats: Mapping[str, object],
) -> Iterator[Page]:
    def best_case(row: StoryRow) -> tuple[float, int]:
        """A story has no more outlets than documents."""
        return importance(
            row.documents, row.latest and min(row.latest, story_reader.now)
        ), row.story_id

    model = story_reader.reader.model
    stories = story_reader.stories(
        row.story_id for row in nlargest(CANDIDATES, rows, key=best_case)
    )
    top = nlargest(FRONT_STORIES, stories.values(), key=lambda s: (s.importance, s.story_id))
    recently = clock.add_days(period.last_day, -PREVIEW_DAYS)
    previews = [(pages.desk, pages.preview(recently)) for pages in desks[:PREVIEWED_DESKS]]
    news = model.listed(
        model.front_sources(), Span(*periods.bounds(period, story_reader.reader.zone))
    )
    values = {
        "period": period,
        "profile": model.db.profile.name,
        "previews": [(desk, stories) for desk, stories in previews if stories is not None],
        "rising": rising_stories(story_reader, news, period),
    }
    return paged("index.html", "front.html", top, PAGE_SIZE, (None, None), **values, **caveats)
