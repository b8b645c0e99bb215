"""The periods in which a query stood out, and the story that made each of them."""

from collections import Counter
from datetime import date

import pandas as pd

from newsdesk.analysis.genre import is_report
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.matching import Candidate
from newsdesk.render.trend_views import Peak
from newsdesk.store import story_lists, trends

MAX_PEAKS = 3
MIN_DOCUMENTS = 2
MIN_RISE = 1.5  # times the median period
NEIGHBOURS = 3  # periods on either side, so that one event is one peak


def peak_periods(documents: pd.Series) -> list[str]:
    """The highest first. The series has every period in order, and NaN for a gap."""
    around = documents.rolling(2 * NEIGHBOURS + 1, center=True, min_periods=1).max()
    least = max(MIN_DOCUMENTS, MIN_RISE * documents.median())
    tops = documents[(documents == around) & (documents >= least)]
    chosen: list[int] = []
    for period in tops.sort_values(ascending=False, kind="stable").index:
        place = documents.index.get_loc(period)
        if len(chosen) < MAX_PEAKS and all(abs(place - other) > NEIGHBOURS for other in chosen):
            chosen.append(place)
    return list(documents.index[chosen])


def explained_peak(
    reader: DocumentReader, query: str, period: str, per: str, documents: int, hits: list[Candidate]
) -> Peak | None:
    """`hits` are those of the period, newest first."""
    dated = trends.dated_among(reader.db, [hit[0] for hit in hits])
    ids = list({canonical: id_ for id_, canonical, _ in reversed(hits) if id_ in dated}.values())
    titles = reader.model.fields(ids, "document_id", "title")
    ids = [id_ for id_, title in titles if is_report(title)] or ids
    story_of = story_lists.story_ids_of(reader.db, ids)
    sizes = Counter(story_of[id_] for id_ in ids if id_ in story_of)
    story_id, size = next(iter(sizes.most_common(1)), (0, 1))
    members = [id_ for id_ in ids if story_of.get(id_) == story_id] or ids
    central = story_lists.central_ids(reader.db, [story_id]).get(story_id)
    shown = reader.model.documents([central] if central and central in members else members[:1])
    if not shown:  # the model has changed since the last run
        return None
    title, story = reader.headlines(shown)[0].title, story_id if size > 1 else None
    when = in_words(period, per)
    return Peak(query, period, when, documents, title, shown[0].document_id, story, size)


def in_words(period: str, per: str) -> str:
    first = date.fromisoformat(period)
    day = f"{first.day} {first:%b %Y}"
    return {"day": day, "week": f"Week of {day}", "month": f"{first:%B %Y}"}[per]
