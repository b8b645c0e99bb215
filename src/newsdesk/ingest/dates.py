"""Dates as publishers write them, turned into UTC timestamps."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from newsdesk.clock import timestamp

EARLIEST_YEAR = 1900
MAX_DATE_LENGTH = 100
MAX_SENTENCE_LENGTH = 300
UNREADABLE = "an unreadable date"

# Where an abbreviation has several meanings, RFC 822's wins (CST is Chicago), then the one most
# seen in news feeds (IST is India, BST is London).
_ZONES_BY_HOURS = {
    -10: "HST", -9: "AKST HDT", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT COT PET",
    -4: "EDT AST BOT CLT VET", -3.5: "NST", -3: "ADT ART BRT CLST UYT", -2.5: "NDT", -2: "BRST",
    0: "Z UT UTC GMT WET", 1: "BST CET MET MEZ WAT WEST", 2: "CEST MEST MESZ EET CAT SAST",
    3: "EEST EAT MSK IDT TRT", 3.5: "IRST", 4: "AZT GET GST MSD SAMT",
    5: "MVT PKT TJT TMT UZT YEKT", 5.5: "IST SLST", 5.75: "NPT",
    7: "ICT WIB", 8: "AWST HKT MYT PHT SGT WITA", 9: "JST KST WIT", 9.5: "ACST",
    10: "AEST PGT VLAT", 10.5: "ACDT", 11: "AEDT", 12: "FJT NZST", 13: "NZDT",
    4.5: "AFT IRDT", 6: "BTT KGT", 6.5: "MMT",
}  # fmt: skip
_OFFSETS = {
    name: int(hours * 3600) for hours, names in _ZONES_BY_HOURS.items() for name in names.split()
}
_SEASONAL_ZONES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_RARE_ZONES = {
    "AET": "Australia/Sydney", "AKT": "America/Anchorage", "ChST": "Pacific/Guam",
    "NZT": "Pacific/Auckland", "МСК": "Europe/Moscow",
    "US/Eastern": "ET", "US/Central": "CT", "US/Mountain": "MT", "US/Pacific": "PT",
}  # fmt: skip
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_LANGUAGES = ("da", "de", "es", "fr", "it", "nb", "nl", "pl", "pt", "ru", "sv", "tr")

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.,]+(?:Z|[+-][\d:]+)?)?")
_RFC_822 = re.compile(
    rf"(?:[^\W\d]+\.?,? ?)?(\d\d?) ({'|'.join(_MONTHS)})[a-z]* (\d{{4}}) (\d\d?):(\d\d)(?::(\d\d))?"
    r"(?: (?:(?:GMT|UTC)?([+-])([01]\d):?([0-5]\d)|(?![AP]M)([A-Z]+)))?",
    re.IGNORECASE,
)
_EPOCH_SECONDS = re.compile(r"([0-9]{9,10})(?:[0-9]{3}|\.[0-9]+)?")
_NAME_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
_ANY_NAME_BEFORE_OFFSET = re.compile(r"\A[A-Z]{3,5}(?=[+-]\d\d:?\d\d\Z)")
_NAME_AFTER_OFFSET = re.compile(r"(:\d\d(?:\.\d+)? *[+-]\d\d:?\d\d) ?(?:\(.*\)|\[.*\]|[A-Z]{3,5})$")
_PLACE = re.compile(r" ([A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+)+)$")
_SPELT_OUT_ZONE = re.compile(
    r"(?<=[\dM] )(Eastern|Central|Mountain|Pacific)(?: Standard| Daylight)? Time$"
)
_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+\.?,? )?(\d\d?)\.? ([^\W\d]+)\.?(?= \d{4})")
_DATE_IN_SENTENCE = re.compile(
    r"(?<![\d/.-])(?:(?P<y>\d{4}) ?[-/.年년] ?(?P<m>\d\d?) ?[-/.月월] ?(?P<d>\d\d?)[日일]?"
    r"|(?P<d2>\d\d?)(?:st|nd|rd|th|er|\.)? (?:of |de )?(?P<m2>[^\W\d]+)\.?,? (?:de )?(?P<y2>\d{4})"
    r"|\b(?P<m3>[^\W\d]+)\.? (?P<d3>\d\d?)(?:st|nd|rd|th)?,? (?P<y3>\d{4}))(?!\d)"
    r"(?:(?:T|,? (?:[^\s\d]{1,3} )?)(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
    r"(?i: ?[ap]\.?m\b\.?)?(?: ?(?:GMT|UTC)?[+-]\d\d?(?::?\d\d)?| ?[A-Z]{1,5}\b)?))?"
)
_DATE_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)\b")
_ZONE_NAME = re.compile(
    r"(?<![\d:+-])\d\d?:\d\d(?::\d\d(?:\.\d+)?)?+(?i: ?(?:[ap]\.?m\b\.?|uhr|hrs|h\b))?+ ?"
    r"([^\W\d]{1,5}|[A-Za-z]+/[A-Za-z_/-]+|(?:[A-Z][a-z]+ ){1,4}Time)(?: \d{4})?$"
)
# What programs write for "no date": zero, and the first day of their calendar in any zone.
_PLACEHOLDER = re.compile(
    r"(?:-1|0[0.]*)$|0000-00-00|0001-01-01|1899-12-3|9999-12-31|.*\b0?1\W(?:\w+\W)?0001\b"
)
# Seconds that were taken for milliseconds fall in January 1970.
_PLACEHOLDER_DAYS = ("1969-12-31", "1970-01-", "1900-01-01", "9999-12-31")


def stated_time(
    text: str, parse: Callable[[str], str | None]
) -> tuple[str | None, tuple[str, ...]]:
    """A document's date as `parse` reads it, or None, and the doubts to report."""
    text = " ".join(text.split())
    if not text:
        return None, ()
    if not (time := parse(text)):
        return None, () if _PLACEHOLDER.match(text[:MAX_DATE_LENGTH]) else (UNREADABLE,)
    if time.startswith(_PLACEHOLDER_DAYS):
        return None, ()
    if text.endswith(("Z", "GMT", "+0000")) and text[-2:-1] in "0123456789M":
        return time, ()
    zone = _ZONE_NAME.search(text)
    if zone and not _is_known(zone[1]) and parse(text.replace(zone[1], "UTC")) == time:
        return time, (f'the unknown time zone "{zone[1]}", read as UTC',)
    return time, ()


@lru_cache(maxsize=256)
def _is_known(zone: str) -> bool:
    return zone.upper() in _OFFSETS or ("/" in zone and zone in available_timezones())


def time_in_sentence(text: str) -> str | None:
    """`parse_time`, or else the first date in words such as "Reviewed on April 9, 2023"."""
    moment, _, zone = text.strip().rpartition(" ")
    text = f"{moment} {_RARE_ZONES.get(zone) or _ANY_NAME_BEFORE_OFFSET.sub('', zone)}"
    if time := parse_time(text):
        return time
    for found in _DATE_IN_SENTENCE.finditer(text[:MAX_SENTENCE_LENGTH]):
        year, month, day = (found[n] or found[f"{n}2"] or found[f"{n}3"] for n in "ymd")
        month = _foreign_months().get(month.lower(), month)
        date = f"{year}-{month:0>2}-{day:0>2}" if month.isdigit() else f"{day} {month} {year}"
        if time := parse_time(f"{date} {found['time'] or ''}"):
            return time
    return None


def date_in_address(link: str) -> str | None:
    """The day in a link such as /2026/03/09/rates-held."""
    found = _DATE_IN_ADDRESS.search(link)
    return parse_time("-".join(found.groups())) if found else None


def parse_time(text: str) -> str | None:
    """The UTC timestamp, or None unless the text states a real year, month and day.

    A time without a zone, or in an unknown one, is read as UTC.
    """
    text = " ".join(text.split())
    if not text or len(text) > MAX_DATE_LENGTH:
        return None
    try:
        moment = _common_form(text) or _any_form(text)
        if moment is None or moment.year < EARLIEST_YEAR:
            return None
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except (ValueError, ArithmeticError, ZoneInfoNotFoundError, OSError):
        return None


def _common_form(text: str) -> datetime | None:
    if _ISO.fullmatch(text):
        return datetime.fromisoformat(text)
    if found := _EPOCH_SECONDS.fullmatch(text):
        return datetime.fromtimestamp(int(found[1]), UTC)
    if not (found := _RFC_822.fullmatch(text)):
        return None
    day, month, year, hour, minute, second, sign, hours, minutes, zone = found.groups("0")
    if zone in _SEASONAL_ZONES:
        return None
    offset = _OFFSETS.get(zone.upper(), int(hours) * 3600 + int(minutes) * 60)
    midnight = datetime(int(year), _MONTHS.index(month.lower()) + 1, int(day), tzinfo=UTC)
    local = midnight.replace(hour=int(hour), minute=int(minute), second=min(int(second), 59))
    return local + timedelta(seconds=offset if sign == "-" else -offset)


def _any_form(text: str) -> datetime | None:
    from dateutil import parser, tz

    def zone(name: str | None, offset: int | None) -> object:
        if offset is None and name in _SEASONAL_ZONES:
            return tz.gettz(f"America/{_SEASONAL_ZONES[name]}")
        return offset or _OFFSETS.get(name or "", 0)

    text = _NAME_BEFORE_OFFSET.sub(" ", text)  # dateutil would read GMT+2 as POSIX does: -02:00
    text = _in_english(_NAME_AFTER_OFFSET.sub(r"\1", text))
    text = _SPELT_OUT_ZONE.sub(lambda name: f"{name[1][0]}T", text)
    if place := _PLACE.search(text):
        text = text[: place.start()]
    day_first = bool(re.match(r"\d\d?\.\d\d?\.", text))
    # dateutil fills gaps from its default, so two defaults disagree when a part is missing.
    first, second = (
        parser.parse(text, default=default, tzinfos=zone, dayfirst=day_first)  # type: ignore[arg-type]
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if first != second:
        return None
    return first.replace(tzinfo=ZoneInfo(place[1])) if place and not first.utcoffset() else first


def _in_english(text: str) -> str:
    """A server that formats RFC 822 dates in its own locale writes "lun., 01 juin 2020"."""
    found = _DAY_AND_MONTH.match(text)
    if not found:
        return text
    name = found[2].lower()
    month = name if name in _MONTHS else _foreign_months().get(name)
    return f"{found[1]} {month}{text[found.end() :]}" if month else text


@cache
def _foreign_months() -> dict[str, str]:
    from babel.dates import get_month_names

    return {
        name.lower().rstrip("."): _MONTHS[number - 1]
        for language in _MONTH_LANGUAGES
        for width in ("abbreviated", "wide")
        for number, name in get_month_names(width, locale=language).items()
    }
