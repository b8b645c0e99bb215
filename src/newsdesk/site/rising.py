"""The rising terms of a list of documents, with their stories."""

from collections.abc import Sequence

from newsdesk import clock
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader
from newsdesk.records import Rising
from newsdesk.render.views import Headline, Period, Story
from newsdesk.site import periods
from newsdesk.store import story_lists
from newsdesk.store.model import Listed

MAX_RECENT_TITLES = 20_000
MAX_PAST_TITLES = 3_000  # an even share of more has the same proportions
STORIES_SHOWN = 2
FIELDS = ("canonical_id", "document_id", "source", "published", "title", "language")


def rising_stories(
    story_reader: StoryReader, documents: Sequence[Listed], period: Period
) -> list[tuple[Rising, list[Story], list[Headline]]] | None:
    """Each term with its main stories and all its headlines. None until there is a past."""
    reader = story_reader.reader
    if (terms := _rising_terms(reader, [d for d in documents if d.dated], period)) is None:
        return None
    return [
        (term, stories, reader.headlines(reader.model.documents(term.document_ids))[::-1])
        for term in terms
        if (stories := list(story_reader.stories(term.story_ids[:STORIES_SHOWN]).values()))
    ]


def _rising_terms(
    reader: DocumentReader, documents: Sequence[Listed], period: Period
) -> list[Rising] | None:
    from newsdesk.analysis.rising import RECENT_DAYS, Title, has_a_past, rising_terms

    start = clock.start_of_day(clock.add_days(period.last_day, 1 - RECENT_DAYS), reader.zone)
    recent = [d.document_id for d in documents if d.published >= start]
    past = [d.document_id for d in documents if d.published < start]
    if not (recent and past):
        return [] if past else None
    thinning = len(past) // MAX_PAST_TITLES + 1
    story_of = story_lists.story_ids_of(reader.db, recent[:MAX_RECENT_TITLES] + past[::thinning])
    rows = reader.model.fields(list(story_of), *FIELDS)
    first_copies = {canonical_id: row for canonical_id, *row in reversed(rows)}
    titles = [
        Title(id_, story_of[id_], source, clock.local_day(published, reader.zone), title, language)
        for id_, source, published, title, language in first_copies.values()
    ]
    days = periods.days_of(period)
    return rising_terms(titles, days, thinning=thinning) if has_a_past(titles, days) else None
