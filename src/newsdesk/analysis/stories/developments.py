"""Splits a story into the things that happened in it. A report tells one again, or starts one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from types import MappingProxyType

from newsdesk import clock
from newsdesk.analysis.genre import is_report
from newsdesk.analysis.stopwords import base_language, stop_words
from newsdesk.analysis.stories.turns import turns_in
from newsdesk.records import NEXT_ISSUE_HOURS, Document

# How alike a report must be to the nearest of a development's, from 0 to 1.
WITH_THE_SAME_TURN, WITHOUT_A_TURN = 0.42, 0.58
IDLE_HOURS = 36  # after which the same words are about something new
LATER_HOURS = 1  # after which other figures, or a source's second report, are news
MAX_COMPARED = 30  # of a development's latest reports
REWRITTEN = 0.25  # an edit that keeps less of a headline's words is about something else
STEM_LETTERS = 5
WORDS_BONUS = 0.15  # shared words run lower than a model's likeness

Likeness = Callable[[Document, Document], float]
_NUMBER = re.compile(r"\b\d[\d,.]*\b")


@dataclass
class _Development:
    reports: list[Document] = field(default_factory=list)
    turns: frozenset[str] | None = None  # of its first English headline
    numbers: set[str] = field(default_factory=set)
    is_reported: bool = False  # and not only explained or foreseen

    def add(self, report: Document) -> None:
        self.reports.append(report)
        self.is_reported |= is_report(report.title)
        self.numbers.update(_NUMBER.findall(report.title))
        if self.turns is None and _is_english(report):
            self.turns = turns_in(report.title).named

    def fit(self, report: Document, likeness: Likeness) -> float:
        """By how much the report is alike enough to be a retelling. Below 0 it is none."""
        latest = self.reports[-MAX_COMPARED:]
        if min(_hours_apart(report, other) for other in latest) > IDLE_HOURS:
            return -1
        turns = turns_in(report.title).reported if _is_english(report) else frozenset()
        shares_turn = bool(turns) and self.turns is not None
        if shares_turn and _has_new_turn(turns, self.turns or frozenset()):
            return -1
        is_later = _hours_apart(report, self.reports[0]) >= LATER_HOURS
        if is_later and _has_other_figures(report.title, self.numbers):
            return -1
        if is_report(report.title):
            own = (_hours_apart(report, d) for d in latest if d.source == report.source)
            is_repeat = turns or any(d.title == report.title for d in latest)
            if min(own, default=0) >= (NEXT_ISSUE_HOURS if is_repeat else LATER_HOURS):
                return -1  # a source seldom tells its own news again
            if not self.is_reported:
                return -1  # what was only discussed has now happened
        needed = WITH_THE_SAME_TURN if shares_turn else WITHOUT_A_TURN
        return max(likeness(report, other) for other in latest) - needed


def develop(
    reports: Sequence[Document],
    known: Mapping[int, int],
    likeness: Likeness,
    new_ids: Mapping[int, int] = MappingProxyType({}),
) -> dict[int, int]:
    """The development of each report that has none in `known`, by canonical id.

    A new development is named for its first report, unless `new_ids` has another name for that.
    """
    in_order = sorted(reports, key=lambda d: (d.published, d.canonical_id))
    developments: dict[int, _Development] = {}
    for report in (d for d in in_order if d.canonical_id in known):
        developments.setdefault(known[report.canonical_id], _Development()).add(report)
    found = {}
    for report in in_order:
        if report.canonical_id not in known:
            fits = ((d.fit(report, likeness), id_) for id_, d in developments.items())
            fit, best = max(fits, default=(-1, 0))
            id_ = best if fit >= 0 else new_ids.get(report.canonical_id, report.canonical_id)
            found[report.canonical_id] = id_
            developments.setdefault(id_, _Development()).add(report)
    return found


def takes_a_turn(old_title: str, new_title: str) -> bool:
    """Whether an edit reports something new, as the headline of a running article does."""
    return (
        not turns_in(new_title).reported <= turns_in(old_title).named
        or _has_other_figures(new_title, set(_NUMBER.findall(old_title)))
        or _overlap(_stems(old_title, "en"), _stems(new_title, "en")) < REWRITTEN
    )


def _has_new_turn(turns: frozenset[str], known: frozenset[str]) -> bool:
    """Beside a known turn, "a deal ending tariffs" is no more than "a deal to end tariffs"."""
    return any(turns.isdisjoint(known) or f"may {turn}" not in known for turn in turns - known)


def _has_other_figures(title: str, known: set[str]) -> bool:
    """A figure in place of a known one, or the first count of the dead."""
    numbers = set(_NUMBER.findall(title))
    return bool(
        numbers - known and (known - numbers or ("kill" in turns_in(title).named and not known))
    )


def shared_words(one: Document, other: Document) -> float:
    """The likeness that needs no model."""
    ours, theirs = (_stems(d.title or d.text[:120], d.language) for d in (one, other))
    return _overlap(ours, theirs) + WORDS_BONUS


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / sqrt(len(ours) * len(theirs) or 1)


@lru_cache(maxsize=2**12)
def _stems(title: str, language: str | None) -> frozenset[str]:
    ignored = stop_words(base_language(language))
    # In scripts without spaces, each character stands for a word.
    words = re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", title.lower())
    return frozenset(word[:STEM_LETTERS] for word in words if word not in ignored)


def _is_english(document: Document) -> bool:
    return base_language(document.language) == "en"


def _hours_apart(one: Document, other: Document) -> float:
    return abs(clock.seconds_between(one.published, other.published)) / 3600
