"""How much a story matters: how many publishers carry it, and how lately."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from math import log2
from typing import NamedTuple

from newsdesk import clock
from newsdesk.phrasing import counted

HALF_LIFE_HOURS = 36
COPIED_TITLE_WORDS, COPIED_LEAD_WORDS = 7, 20  # fewer can be the same by chance


class Coverage(NamedTuple):
    outlets: int
    new_outlets: int  # whose first report came in the last 24 hours

    def in_words(self) -> str:
        if self.outlets < 2:
            return ""
        new = "all" if self.new_outlets == self.outlets else self.new_outlets
        return counted(self.outlets, "outlet") + (f", {new} new since yesterday" if new else "")


def coverage(reports: Iterable[tuple[str | None, str]], now: str) -> Coverage:
    """From each report's (publisher, time). A discussion has no publisher, and does not count."""
    first_times: dict[str, str] = {}
    for publisher, time in reports:
        if publisher:
            first_times[publisher] = min(time, first_times.get(publisher, time))
    if len(first_times) < 2:
        return Coverage(1, 0)
    yesterday = clock.shifted(now, days=-1)
    return Coverage(len(first_times), sum(time > yesterday for time in first_times.values()))


def importance(outlets: int, latest: str | None) -> float:
    """The logarithm of outlets halved by age. All stories fade alike, so it needs no present."""
    moment = datetime.fromisoformat(latest) if latest else datetime.min.replace(tzinfo=UTC)
    return log2(outlets) + moment.timestamp() / 3600 / HALF_LIFE_HOURS


def relevance_weight(relevance: float) -> float:
    """To add to importance. A match in the headline is worth three outlets that barely make it."""
    return 2 * log2(max(relevance, 0.01))


def originals(texts: Sequence[tuple[str, str]]) -> list[bool]:
    """For each (title, lead) in order of time, whether it is not a copy of an earlier one.

    Outlets that print one wire report word for word have not each found it out.
    """
    seen: set[str] = set()
    found = []
    for title, lead in texts:
        title_words, lead_words = (re.findall(r"\w+", text.casefold()) for text in (title, lead))
        marks = {
            " ".join(words[:COPIED_LEAD_WORDS])
            for words, least in ((title_words, COPIED_TITLE_WORDS), (lead_words, COPIED_LEAD_WORDS))
            if len(words) >= least
        }
        found.append(seen.isdisjoint(marks))
        seen |= marks
    return found
