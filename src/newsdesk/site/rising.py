"""The rising terms of a list of documents, with their stories."""

from collections.abc import Sequence

from newsdesk import clock
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader
from newsdesk.records import Rising
from newsdesk.render.views import Period, Story
from newsdesk.site import periods
from newsdesk.store import story_lists
from newsdesk.store.model import Listed

MAX_RECENT_TITLES = 20_000
MAX_PAST_TITLES = 3_000  # an even share of more has the same proportions
STORIES_SHOWN = 2
FIELDS = ("canonical_id", "document_id", "source", "published", "title", "language")


def rising_stories(
    story_reader: StoryReader, documents: Sequence[Listed], period: Period
) -> list[tuple[Rising, list[Story]]]:
    """The documents come newest first."""
    return [
        (term, stories)
        for term in _rising_terms(story_reader.reader, [d for d in documents if d.dated], period)
        if (stories := list(story_reader.stories(term.story_ids[:STORIES_SHOWN]).values()))
    ]


def _rising_terms(
    reader: DocumentReader, documents: Sequence[Listed], period: Period
) -> list[Rising]:
    from newsdesk.analysis.rising import RECENT_DAYS, Title, rising_terms

    start = clock.start_of_day(clock.add_days(period.last_day, 1 - RECENT_DAYS), reader.zone)
    recent = [d.document_id for d in documents if d.published >= start]
    past = [d.document_id for d in documents if d.published < start]
    if not (recent and past):
        return []
    thinning = len(past) // MAX_PAST_TITLES + 1
    story_of = story_lists.story_ids_of(reader.db, recent[:MAX_RECENT_TITLES] + past[::thinning])
    rows = reader.model.fields(list(story_of), *FIELDS)
    first_copies = {canonical_id: row for canonical_id, *row in reversed(rows)}
    titles = [
        Title(id_, story_of[id_], source, clock.local_day(published, reader.zone), title, language)
        for id_, source, published, title, language in first_copies.values()
    ]
    return rising_terms(titles, periods.days_of(period), thinning=thinning)
