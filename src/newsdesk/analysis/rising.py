"""Names and phrases whose share of the headlines jumped in the last two days."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

from newsdesk.analysis.headline_terms import Term, holds, terms_in, tokens_in
from newsdesk.analysis.terms import fold, usual_spelling, words_in
from newsdesk.records import Rising

RECENT_DAYS = 2
MIN_PAST_DAYS = 7  # with headlines, from all sources together
MIN_SOURCE_DAYS = 4  # fewer are a new feed's backdated entries, not its past
MIN_HEADLINES = 3
MIN_HEADLINES_FOR_A_WORD = 4  # unrelated headlines share a word more easily than a phrase
MIN_JUMP = 3  # times the usual share
MIN_SURPRISE = 2.0  # beyond ln(terms tested), which the luckiest of them reaches by chance
_SAME_HEADLINES = 0.5  # two terms that share this much of their headlines say the same thing


class Title(NamedTuple):
    document_id: int
    story_id: int
    source: str
    day: str
    title: str
    language: str | None


class _Mentions(NamedTuple):
    now: list[Title]
    before: list[Title]


def rising_terms(
    titles: Sequence[Title], days: Sequence[str], limit: int = 6, thinning: int = 1
) -> list[Rising]:
    """The most surprising terms first. `days` are consecutive, and the last two are now.

    Each earlier title may stand for `thinning` of them.
    """
    now, before = _comparable(titles, days)
    candidates = _candidates(now)
    if not candidates:
        return []
    volume_now = Counter(t.source for t in now)
    volume_before = Counter(t.source for t in before)
    weekdays = {day for back in range(RECENT_DAYS) for day in days[-1 - back :: -7]}
    volume_weekly = Counter(t.source for t in before if t.day in weekdays)

    def jumped(count: int, past: Iterable[Title], volume: Counter[str]) -> bool:
        return count >= MIN_JUMP * sum(volume_now[t.source] / volume[t.source] for t in past)

    chance = {source: n / (n + volume_before[source]) for source, n in volume_now.items()}
    enough = MIN_SURPRISE + log(len(candidates))
    jumps = {
        term: found
        for term, found in _with_past(candidates, before)
        if jumped(len(found.now), found.before, volume_before)
        # A Sunday column is rare in the month, but not on Sundays.
        and jumped(len(found.now), (t for t in found.before if t.day in weekdays), volume_weekly)
    }
    surprise = {term: _surprise(found, chance) for term, found in jumps.items()}
    ranked = {term: jumps[term] for term in sorted(jumps, key=lambda t: (-surprise[t], t))}
    risen = [term for term in ranked if surprise[term] >= enough]
    # Only sources with a past decide what rises, but a reader wants every headline that has it.
    recent = [(t, tokens_in(t.title, t.language)) for t in titles if t.day in days[-RECENT_DAYS:]]
    return [
        _describe(term, _Mentions(now, ranked[term].before), days, thinning)
        for term in _distinct(risen, ranked, limit)
        for now in [[title for title, tokens in recent if holds(tokens, term)]]
    ]


def has_a_past(titles: Sequence[Title], days: Sequence[str]) -> bool:
    """Whether enough days have been collected for anything to rise."""
    return bool(_comparable(titles, days)[1])


def _comparable(titles: Sequence[Title], days: Sequence[str]) -> tuple[list[Title], list[Title]]:
    """The recent and earlier titles of the sources that have both."""
    recent_days, past_days = set(days[-RECENT_DAYS:]), set(days[:-RECENT_DAYS])
    now = [t for t in titles if t.day in recent_days]
    before = [t for t in titles if t.day in past_days]
    active = Counter(source for source, _ in {(t.source, t.day) for t in before})
    known = {t.source for t in now if active[t.source] >= MIN_SOURCE_DAYS}
    before = [t for t in before if t.source in known]
    if len({t.day for t in before}) < MIN_PAST_DAYS:
        return [], []
    return [t for t in now if t.source in known], before


def _candidates(now: list[Title]) -> dict[Term, list[Title]]:
    tokens = [tokens_in(title.title, title.language) for title in now]
    # No phrase is commoner than its words, and most words are rare.
    common = {word for word, count in Counter(chain(*tokens)).items() if count >= MIN_HEADLINES}
    found = defaultdict(list)
    for title, words in zip(now, tokens, strict=True):
        for term in terms_in(words, common):
            found[term].append(title)
    # One headline, however often it is repeated or syndicated, is not a trend.
    return {
        term: titles
        for term, titles in found.items()
        if len(titles) >= (MIN_HEADLINES if len(term) > 1 else MIN_HEADLINES_FOR_A_WORD)
        and len({tokens_in(t.title, t.language) for t in titles}) >= MIN_HEADLINES
    }


def _with_past(
    candidates: dict[Term, list[Title]], before: list[Title]
) -> Iterator[tuple[Term, _Mentions]]:
    # Looking up a few words is much quicker than listing every phrase of every earlier title.
    wanted = set(chain.from_iterable(candidates))
    holding = defaultdict(list)
    for title in before:
        for word in wanted.intersection(tokens_in(title.title, title.language)):
            holding[word].append(title)
    for term, now in candidates.items():
        past = min((holding[word] for word in term), key=len)
        if len(term) > 1:
            past = [t for t in past if holds(tokens_in(t.title, t.language), term)]
        yield term, _Mentions(now, past)


def _surprise(found: _Mentions, chance: dict[str, float]) -> float:
    """The log-likelihood ratio: by Chernoff's bound, luck does as much at most e^-this of the time.

    If nothing changed, a mention is recent as often as any other title of its source is.
    """
    now, before = len(found.now), len(found.before)
    expected = sum(chance[t.source] for t in chain(*found))
    if now <= expected:
        return 0
    rest = before * log(before / (now + before - expected)) if before else 0
    return round(now * log(now / expected) + rest, 9)  # so that ties ignore the order of titles


def _distinct(risen: list[Term], jumps: dict[Term, _Mentions], limit: int) -> list[Term]:
    """One term for each set of headlines."""
    chosen: list[Term] = []
    covered: set[Title] = set()
    for term in risen:
        if len(chosen) >= limit:
            break
        now = jumps[term].now
        if len(covered.intersection(now)) >= _SAME_HEADLINES * len(now):
            continue
        label = _label(term, jumps)
        if not any(_is_variant(label, other) for other in chosen):
            chosen.append(label)
            covered.update(now, jumps[label].now)
    return chosen


def _label(term: Term, jumps: dict[Term, _Mentions]) -> Term:
    """The fullest form that most of the term's headlines use."""
    now = set(jumps[term].now)
    shared = [t for t in jumps if len(now.intersection(jumps[t].now)) > _SAME_HEADLINES * len(now)]
    fullest = max((t for t in shared if holds(t, term)), key=len)
    if len(fullest) == 1 and _spelling(term, jumps[term].now).islower():
        # A common word says less than the phrase beside it: "green hydrogen", not "terminal".
        return max((t for t in shared if len(t) > 1), key=lambda t: len(jumps[t].now), default=term)
    return fullest


def _is_variant(one: Term, other: Term) -> bool:
    one, other = (tuple(word.removesuffix("s") for word in term) for term in (one, other))
    return holds(one, other) or holds(other, one)


def _describe(term: Term, found: _Mentions, days: Sequence[str], thinning: int) -> Rising:
    per_day = Counter(t.day for t in found.now + found.before * thinning)
    if thinning > 1:
        before = f"about {len(found.before) * thinning:,}" if found.before else "hardly any"
    else:
        before = f"{len(found.before):,}" if found.before else "none"
    stories = Counter(t.story_id for t in found.now)
    past_days = len(days) - RECENT_DAYS
    period = "four weeks" if past_days == 28 else f"{past_days} days"
    return Rising(
        _spelling(term, found.now),
        {day: per_day[day] for day in days},
        sorted(stories, key=lambda story: (-stories[story], story)),
        [title.document_id for title in found.now],
        f"{len(found.now):,} headlines in two days, against {before} in the {period} before",
    )


def _spelling(term: Term, titles: list[Title]) -> str:
    """Capitals prove little at the start of a headline, or in one that capitalises every word."""
    anywhere: Counter[str] = Counter()
    telling: Counter[str] = Counter()
    for title in titles:
        words = [word for chunk in title.title.split() for word in words_in(chunk)]
        folded = tuple(map(fold, words))
        sentence_case = any(word.islower() and len(word) > 4 for word in words)
        for start in range(len(words)):
            if folded[start : start + len(term)] == term:
                spellings = telling if start and sentence_case else anywhere
                spellings[" ".join(words[start : start + len(term)])] += 1
    return usual_spelling(telling or anywhere)
