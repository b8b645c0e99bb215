"""Splits a story into the things that happened in it. A report tells one again, or starts one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt

from newsdesk import clock
from newsdesk.analysis.genre import is_report
from newsdesk.analysis.stopwords import base_language, stop_words
from newsdesk.analysis.stories.turns import turns_in
from newsdesk.records import Document

# How alike a report must be to the nearest of a development's, from 0 to 1.
WITH_THE_SAME_TURN, WITHOUT_A_TURN = 0.42, 0.58
IDLE_HOURS = 36  # after which the same words are about something new
NEXT_ISSUE_HOURS = 18  # likewise within one source, as in a daily bulletin
LATER_HOURS = 1  # after which other figures, or a source's second report, are news
MAX_COMPARED = 300  # of a story's latest reports
STEM_LETTERS = 5
WORDS_BONUS = 0.15  # shared words run lower than a model's likeness

Likeness = Callable[[Document, Document], float]
_NUMBER = re.compile(r"\b\d[\d,.]*\b")


@dataclass
class _Development:
    reports: list[Document] = field(default_factory=list)
    turns: frozenset[str] | None = None  # of its first English headline
    numbers: set[str] = field(default_factory=set)

    def add(self, report: Document) -> None:
        self.reports.append(report)
        self.numbers.update(_NUMBER.findall(report.title))
        if self.turns is None and _is_english(report):
            self.turns = turns_in(report.title).named

    def fit(self, report: Document, likeness: Likeness) -> float:
        """By how much the report is alike enough to be a retelling. Below 0 it is none."""
        if min(_hours_apart(report, other) for other in self.reports) > IDLE_HOURS:
            return -1
        needed = WITHOUT_A_TURN
        if is_report(report.title):
            turns = turns_in(report.title).reported if _is_english(report) else frozenset()
            if turns and self.turns is not None:
                if not turns <= self.turns:
                    return -1
                needed = WITH_THE_SAME_TURN
            numbers = set(_NUMBER.findall(report.title))
            has_other_figures = numbers and self.numbers and numbers.isdisjoint(self.numbers)
            if has_other_figures and _hours_apart(report, self.reports[0]) >= LATER_HOURS:
                return -1
            own = (_hours_apart(report, d) for d in self.reports if d.source == report.source)
            is_repeat = turns or any(d.title == report.title for d in self.reports)
            if min(own, default=0) >= (NEXT_ISSUE_HOURS if is_repeat else LATER_HOURS):
                return -1  # a source seldom tells its own news again
        return max(likeness(report, other) for other in self.reports) - needed


def develop(
    reports: Sequence[Document], known: Mapping[int, int], likeness: Likeness
) -> dict[int, int]:
    """The development of each report that has none in `known`, by canonical id.

    A new development is named for its first report.
    """
    in_order = sorted(reports, key=lambda d: (d.published, d.canonical_id))
    developments: dict[int, _Development] = {}
    for report in [d for d in in_order if d.canonical_id in known][-MAX_COMPARED:]:
        developments.setdefault(known[report.canonical_id], _Development()).add(report)
    found = {}
    for report in in_order:
        if report.canonical_id not in known:
            fits = ((d.fit(report, likeness), id_) for id_, d in developments.items())
            fit, best = max(fits, default=(-1, 0))
            found[report.canonical_id] = id_ = best if fit >= 0 else report.canonical_id
            developments.setdefault(id_, _Development()).add(report)
    return found


def takes_a_turn(old_title: str, new_title: str) -> bool:
    """Whether an edit reports something new, as the headline of a running article does."""
    return not turns_in(new_title).reported <= turns_in(old_title).named


def shared_words(one: Document, other: Document) -> float:
    """The likeness that needs no model."""
    ours, theirs = _stems(one), _stems(other)
    return len(ours & theirs) / sqrt(len(ours) * len(theirs) or 1) + WORDS_BONUS


def _stems(document: Document) -> set[str]:
    ignored = stop_words(base_language(document.language))
    # In scripts without spaces, each character stands for a word.
    words = re.findall(
        r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", (document.title or document.text[:120]).lower()
    )
    return {word[:STEM_LETTERS] for word in words if word not in ignored}


def _is_english(document: Document) -> bool:
    return base_language(document.language) == "en"


def _hours_apart(one: Document, other: Document) -> float:
    return abs(clock.seconds_between(one.published, other.published)) / 3600
