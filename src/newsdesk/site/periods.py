"""The days that pages cover. They end at the newest document, so an archive shows something."""

from datetime import date, tzinfo

from newsdesk import clock
from newsdesk.errors import NewsdeskError
from newsdesk.records import Span
from newsdesk.render.views import Period

STATIC_DAYS = 30
MAX_CHOSEN_DAYS = 366


def period_of(newest: str | None, zone: tzinfo, chosen: tuple[str | None, str | None]) -> Period:
    """The latest 30 days, or what `-s` and `-e` chose."""
    first, last = chosen
    last = last or max(clock.local_day(newest or clock.now(), zone), first or "")
    period = Period(first or clock.add_days(last, 1 - STATIC_DAYS), last)
    if not 0 < len(days_of(period)) <= MAX_CHOSEN_DAYS:
        raise NewsdeskError(
            f"-s and -e choose {period.first_day} to {last}, but pages cover 1 to "
            f"{MAX_CHOSEN_DAYS} days. `newsdesk serve` reaches all history."
        )
    return period


def days_of(period: Period) -> list[str]:
    first, last = (date.fromisoformat(day).toordinal() for day in period)
    return [date.fromordinal(day).isoformat() for day in range(first, last + 1)]


def bounds(period: Period, zone: tzinfo) -> tuple[str, str]:
    """The period's first moment, and the first after it."""
    day_after = clock.add_days(period.last_day, 1)
    return clock.start_of_day(period.first_day, zone), clock.start_of_day(day_after, zone)


def span_of(period: Period, zone: tzinfo, chosen: tuple[str | None, str | None]) -> Span:
    """Undated documents never move the period, so those that came after it are listed too."""
    since, before = bounds(period, zone)
    return Span(since, before, before) if chosen[1] else Span(since, before)
