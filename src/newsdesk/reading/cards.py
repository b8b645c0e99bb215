"""Which headline speaks for a development, what it counts for, and which one leads a card."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from math import sqrt
from typing import NamedTuple

from newsdesk.analysis.genre import is_report
from newsdesk.analysis.prominence import IN_TITLE
from newsdesk.analysis.ranking import Coverage, coverage, importance, originals, relevance_weight
from newsdesk.records import SUBJECT
from newsdesk.render.views import Headline, Story


class Editor(NamedTuple):
    now: str  # the end of the period
    language: str

    def development(
        self,
        story_id: int | None,
        development_id: int | None,
        told: list[Headline],
        central_id: int = 0,
    ) -> Story:
        """If some headlines match a rule, only they count: mentions only if none is a subject."""
        told = sorted(told, key=in_order_of_time)
        matched = [h for h in told if h.why is not None] or told
        matched = [h for h in matched if h.relevance >= SUBJECT] or matched
        best = self._spokesman(matched, central_id)
        carried = self._coverage(matched)
        outlets = carried.outlets if len(matched) == len(told) else self._coverage(told).outlets
        latest = max(h.day and h.published for h in matched)
        weight = relevance_weight(max(h.relevance for h in matched))
        return Story(
            story_id=story_id,
            development_id=development_id,
            headline=best,
            others=[h for h in told if h is not best],
            outlets=carried.outlets,
            coverage=carried.in_words()
            if outlets <= carried.outlets
            else f"{carried.outlets} of {outlets} outlets matched",
            importance=importance(carried.outlets, min(latest, self.now) if story_id else latest)
            + weight,
            day=max(h.day for h in matched),
            began=told[0].day and told[0].published,
            is_report=is_report(best.title),
        )

    def _coverage(self, told: list[Headline]) -> Coverage:
        if len(told) > 1:
            told = list(compress(told, originals([(h.title, h.lead) for h in told])))
        return coverage(((h.publisher, h.day and h.published) for h in told), self.now)

    def _spokesman(self, told: list[Headline], central_id: int) -> Headline:
        """Of those that are fit to, the one that shares most words with the others."""
        if len(told) == 1:
            return told[0]
        words = {h.document_id: set(re.findall(r"\w{3,}", h.title.casefold())) for h in told}
        uses = Counter(word for title in words.values() for word in title)

        def fitness(h: Headline) -> tuple[float, ...]:
            own = words[h.document_id]
            is_fit = h.priority, h.language == self.language, is_report(h.title), bool(h.publisher)
            shared = sum(uses[word] - 1 for word in own) / sqrt(len(own) or 1)
            return *is_fit, h.relevance >= IN_TITLE, h.document_id == central_id, shared

        return max(told, key=fitness)


def card_of(developments: Sequence[Story]) -> Story:
    """The latest development that has at least half the outlets of the weightiest one."""
    subjects = [d for d in developments if not d.is_mention] or list(developments)
    chosen = [d for d in subjects if d.headline.priority] or subjects
    reports = [d for d in chosen if d.is_report] or chosen
    weightiest = max(reports, key=lambda d: d.importance)
    least = max(weightiest.outlets / 2, min(weightiest.outlets, 2))
    lead = max((d for d in reports if d.outlets >= least), key=lambda d: (d.began, d.importance))
    related = sorted((d for d in developments if d is not lead), key=lambda d: d.began)
    return lead._replace(related=tuple(reversed(related)), day=max(d.day for d in subjects))


def in_order_of_time(headline: Headline) -> tuple[bool, str, int]:
    """Oldest first, and last those of which nobody knows when they were news."""
    return not headline.day, headline.published, headline.document_id
