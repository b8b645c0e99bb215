"""Dates as spreadsheets write them, where the order of day and month is the file's to tell."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from newsdesk.clock import timestamp
from newsdesk.ingest.dates import MAX_DATE_LENGTH, MAX_SENTENCE_LENGTH, time_in_sentence

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
# The commonest form, on the days that every year has.
_SURE_DAY = re.compile(
    r"(?:19|20)[0-9]{2}-(?!02-(?:29|30))(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|30)"
)
_EXCEL_SERIAL = re.compile(r"[2-5]\d{4}(?:[.,]\d+)?")  # 1954 to 2064
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_ORDER_UNKNOWABLE = re.compile(r"\d{6}|\d\d-\d\d-\d\d(?!\d).*")  # the year may come first or last


class AmbiguousDateError(ValueError):
    """Neither the file nor the user says whether the day or the month comes first."""


def order_shown(cells: Iterable[str]) -> str | None:
    """The order that dates such as 31/01/2024 show, unless there are none or they disagree."""
    found = (_YEAR_LAST.search(cell[:MAX_DATE_LENGTH]) for cell in cells)
    orders = {_only_order(int(date[1]), int(date[3])) for date in found if date} - {None}
    return orders.pop() if len(orders) == 1 else None


def cell_time(cell: str, file_order: Callable[[], str | None]) -> str | None:
    """The timestamp, or None if unreadable. `file_order` is asked only about an ambiguous date."""
    if _SURE_DAY.fullmatch(cell):
        return f"{cell}T00:00:00Z"
    if len(cell) > MAX_SENTENCE_LENGTH or _ORDER_UNKNOWABLE.fullmatch(cell):
        return None
    if _EXCEL_SERIAL.fullmatch(cell):
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        return timestamp(_EXCEL_DAY_ZERO + timedelta(seconds=seconds))
    if not (date := _YEAR_LAST.search(cell)):
        return time_in_sentence(cell)

    first, second, year = int(date[1]), int(date[3]), int(date[4])
    order: str | None = DAY_FIRST
    if first != second and 1 <= min(first, second) <= 12 and max(first, second) <= 31:
        order = _only_order(first, second) or file_order()
    if not order:
        raise AmbiguousDateError(
            f'the date "{cell}" could be day first or month first. '
            f"Add `dates: {DAY_FIRST}` or `dates: {MONTH_FIRST}` to the collection."
        )
    day, month = (first, second) if order == DAY_FIRST else (second, first)
    if len(date[4]) == 2:
        year = datetime.strptime(f"{year:02}", "%y").year
    if month > 12:
        return None
    return time_in_sentence(
        f"{cell[: date.start()]}{year:04}-{month:02}-{day:02}{cell[date.end() :]}"
    )


def _only_order(first: int, second: int) -> str | None:
    if second <= 12 < first <= 31:
        return DAY_FIRST
    return MONTH_FIRST if first <= 12 < second <= 31 else None
