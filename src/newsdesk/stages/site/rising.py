"""Rising terms with their stories, at a cost that a long period does not raise."""

from collections.abc import Sequence

from newsdesk import clock
from newsdesk.render.views import Period, Story
from newsdesk.stages.briefs import Briefs
from newsdesk.stages.site import periods
from newsdesk.store import story_lists

MAX_RECENT_TITLES = 20_000
MAX_PAST_TITLES = 3_000  # an even share of more has the same proportions


def rising(
    briefs: Briefs, dated_ids: Sequence[tuple[str, int]], period: Period
) -> list[tuple[object, list[Story]]]:
    """Among these (published, document id) of the period, newest first."""
    from newsdesk.analysis.rising import RECENT_DAYS, Title, rising_terms

    shelf = briefs.shelf
    start = clock.start_of_day(clock.add_days(period.last_day, 1 - RECENT_DAYS), shelf.zone)
    recent = [id_ for published, id_ in dated_ids if published >= start]
    past = [id_ for published, id_ in dated_ids if published < start]
    if not (recent and past):
        return []
    thinning = len(past) // MAX_PAST_TITLES + 1
    story_of = story_lists.story_ids_of(shelf.db, recent[:MAX_RECENT_TITLES] + past[::thinning])
    documents = {d.canonical_id: d for d in reversed(shelf.model.documents(list(story_of)))}
    titles = [
        Title(d.document_id, story_of[d.document_id], d.source, day, d.title, d.language)
        for d in documents.values()
        for day in [clock.local_day(d.published, shelf.zone)]
    ]
    terms = rising_terms(titles, periods.days_of(period), thinning=thinning)
    return [(term, list(briefs.stories(term.story_ids[:2]).values())) for term in terms]
