"""The dates beside a list's items. "2 hours ago" is no date, and no part of a title or teaser."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import Literal

from newsdesk.ingest.dates import parse_time, time_in_sentence

MAX_DATELINE = 100
AMBIGUOUS = "a date that could be day-first or month-first"
_LANGUAGES = (
    "ar", "da", "de", "en", "es", "fr", "it", "ja", "ko", "nb", "nl", "pl", "pt", "ru", "sv", "tr",
    "uk", "zh",
)  # fmt: skip
_UNITS: dict[Literal["second", "minute", "hour", "day", "week", "month", "year"], int] = {
    "second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800,
    "month": 30 * 86_400, "year": 365 * 86_400,
}  # fmt: skip
_ENGLISH_AGE = (
    r"(?:about )?\b(?:\d+ ?|an? |one |a few )"
    r"(?:s|m|h|d|w|y|(?:sec|second|min|minute|hr|hour|day|week|month|year)s?)\.? ago\b"
)
_SEPARATORS = " |·•–—-,:()[]"
_CLOCK = re.compile(
    r"(?:\d+ ?(?:[smhdw]|mins?|hrs?)|just now|(?:today|yesterday)\b[\W\dapmt]*)", re.I
)
_NUMERIC = re.compile(r"(?<![\d/.-])(\d\d?)([/.-]) ?(\d\d?)\2 ?((?:19|20)?\d\d)(?![\d/]|[.-]\d)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_OPENING = re.compile(r"(.{6,40}?\d)[\])]? ?(?:[|·•–—:\])]|- ) ?(?=\D)")


@cache
def _age() -> str:
    from babel.dates import format_timedelta

    phrases = {
        format_timedelta(
            timedelta(seconds=-count * seconds),
            unit,
            1000,
            True,
            width,
            language,
        )
        for language in _LANGUAGES
        for unit, seconds in _UNITS.items()
        for count in (1, 2, 5, 11)  # which between them take every plural form
        for width in ("long", "short")
    }
    forms = {re.sub(r"\d+", r"\\d+", re.escape(phrase)) for phrase in phrases}
    return "|".join([_ENGLISH_AGE, *sorted(forms, key=lambda form: (-len(form), form))])


def is_age(text: str) -> bool:
    """Whether this is a line such as "Updated 5 min ago by Ada", which changes by itself."""
    if len(text) > MAX_DATELINE:
        return False
    return bool(_CLOCK.fullmatch(text.strip(_SEPARATORS)) or re.search(_age(), text, re.I))


def without_age(text: str) -> str:
    """Without an age that is set apart at either end. One within the sentence is its own."""
    age = f"(?:(?:updated|posted|published):? )?(?:{_age()})"
    apart = r"(?:[|·•–—()\[\]]|(?<!\w)-)"
    text = re.sub(rf"^{_CLOCK.pattern}(?<! ) [|·•–—-] ", "", text, flags=re.I)
    text = re.sub(rf"^[(\[]?(?:{age})(?: ?(?:{apart}|:) ?|$)", "", text, flags=re.I)
    return re.sub(rf" ?{apart} ?(?:{age})[)\]]?$", "", text, flags=re.I)


def states_date(text: str) -> bool:
    return len(text) <= MAX_DATELINE and bool(_NUMERIC.search(text) or _in_words(text))


def is_only_time(text: str) -> bool:
    """Whether it says nothing but a date or an age. "Minutes, 4 May 2026" says more."""
    if len(text) > MAX_DATELINE:
        return False
    if _CLOCK.fullmatch(text.strip(_SEPARATORS)) or not without_age(text):
        return True
    words = re.findall(r"[^\W\d]{5,}", text.lower())
    is_short = len(re.findall(r"[^\W\d]{3,}", text)) <= 4
    return is_short and states_date(text) and _calendar_words().issuperset(words)


@cache
def _calendar_words() -> set[str]:
    from babel.dates import get_day_names, get_month_names

    names = (
        name.lower()
        for language in _LANGUAGES
        for get_names in (get_day_names, get_month_names)
        for width in ("abbreviated", "wide")
        for name in get_names(width, locale=language).values()
    )
    return {"posted", "published", "updated", *re.findall(r"\w+", " ".join(names))}


def opening_date(text: str) -> tuple[str, str]:
    """The date that leads a text, as in "4 May 2026 | Rates are held", and the rest."""
    found = _OPENING.match(text)
    return (found[1], text[found.end() :]) if found and is_only_time(found[1]) else ("", text)


def read_dates(datelines: Sequence[str]) -> list[tuple[str | None, tuple[str, ...]]]:
    """Each line's time and doubts. One 25/03/2026 says how to read a whole page's 04/03/2026."""
    numeric = [_NUMERIC.search(line) for line in datelines]
    day_first = any(int(found[1]) > 12 for found in numeric if found)
    month_first = any(int(found[3]) > 12 for found in numeric if found)
    times: list[tuple[str | None, tuple[str, ...]]] = []
    for line, found in zip(datelines, numeric, strict=True):
        if not found:
            times.append((parse_time(line) or _in_words(line), ()))
            continue
        day, mark, month, year = found.groups()
        if month_first and not day_first:
            day, month = month, day
        elif day_first == month_first and mark != "." and int(day) != int(month):
            times.append((None, (AMBIGUOUS,)))
            continue
        date = f"{year if len(year) == 4 else f'20{year}'}-{month:0>2}-{day:0>2}"
        times.append((time_in_sentence(f"{date}{line[found.end() :]}"), ()))
    return times


def _in_words(text: str) -> str | None:
    if not _YEAR.search(text):
        return None
    return time_in_sentence(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text))
