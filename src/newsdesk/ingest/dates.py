"""Dates as publishers write them, turned into UTC timestamps."""

import re
from datetime import UTC, datetime, timedelta

from newsdesk.clock import timestamp

EARLIEST_YEAR = 1900
MAX_DATE_LENGTH = 100

# Where an abbreviation has several meanings, RFC 822's wins (CST is Chicago), then the one most
# seen in news feeds (IST is India, BST is London).
_ZONES_BY_HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT COT PET",
    -4: "EDT AST CLT VET", -3.5: "NST", -3: "ADT ART BRT CLST UYT", -2.5: "NDT", -2: "BRST",
    0: "Z UT UTC GMT WET", 1: "BST CET MET MEZ WAT WEST", 2: "CEST MEST MESZ EET CAT SAST",
    3: "EEST EAT MSK IDT TRT", 3.5: "IRST", 4: "GST MSD", 5: "PKT", 5.5: "IST", 5.75: "NPT",
    7: "ICT WIB", 8: "AWST HKT MYT PHT SGT WITA", 9: "JST KST WIT", 9.5: "ACST", 10: "AEST",
    10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
_OFFSETS = {
    name: int(hours * 3600) for hours, names in _ZONES_BY_HOURS.items() for name in names.split()
}
_SEASONAL_ZONES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:.,]+(?:Z|[+-][\d:]+)?)?")
_RFC_822 = re.compile(
    rf"(?:[^\W\d]+\.?,? ?)?(\d\d?) ({'|'.join(_MONTHS)})[a-z]* (\d{{4}}) (\d\d?):(\d\d)(?::(\d\d))?"
    r"(?: (?:(?:GMT|UTC)?([+-])([01]\d):?([0-5]\d)|(?![AP]M)([A-Z]+)))?",
    re.IGNORECASE,
)
_EPOCH_SECONDS = re.compile(r"([0-9]{9,10})(?:[0-9]{3}|\.[0-9]+)?")
_NAME_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")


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
    except (ValueError, ArithmeticError):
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
    day_first = bool(re.match(r"\d\d?\.\d\d?\.", text))
    # dateutil fills gaps from its default, so two defaults disagree when a part is missing.
    first, second = (
        parser.parse(text, default=default, tzinfos=zone, dayfirst=day_first)  # type: ignore[arg-type]
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    return first if first == second else None
