"""Times as newsdesk passes them around: UTC, ISO 8601, whole seconds, so that they sort as text."""

from datetime import UTC, date, datetime, timedelta, tzinfo


def timestamp(moment: datetime) -> str:
    """`2026-03-09T14:05:00Z` for an aware datetime."""
    return moment.astimezone(UTC).isoformat(timespec="seconds")[:19] + "Z"


def now() -> str:
    return timestamp(datetime.now(UTC))


def shifted(time: str, **delta: float) -> str:
    """The time moved by `timedelta` arguments, such as `days=-30`."""
    return timestamp(datetime.fromisoformat(time) + timedelta(**delta))


def seconds_between(earlier: str, later: str) -> float:
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def local_day(time: str, zone: tzinfo) -> str:
    """The date, YYYY-MM-DD, that a time has in this zone."""
    return datetime.fromisoformat(time).astimezone(zone).date().isoformat()


def start_of_day(day: str, zone: tzinfo) -> str:
    return timestamp(datetime.fromisoformat(day).replace(tzinfo=zone))


def add_days(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()
