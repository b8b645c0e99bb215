"""`after:` and `before:`, as the date tokens of the index."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from newsdesk import clock
from newsdesk.query.index import date_tokens, time_tokens
from newsdesk.query.nodes import And, Node, Not, Or, Term
from newsdesk.query.values import BadValueError, Value

_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")
_AGO = re.compile(r"([0-9]{1,4})([hdw])")
_NAMED_DAYS = {"today": "0d", "yesterday": "1d"}
_LONGEST_DAY = 26  # hours, with a change of the clocks


def period(value: Value, now: datetime | None) -> Node:
    """`now` is in the project's time zone. A rule that stays has none."""
    text = value.text.strip().lower()
    ago = _AGO.fullmatch(_NAMED_DAYS.get(text, text))
    if not ago:
        return Or(_days(_first_day(value.text.strip()), value))
    if not now:
        raise BadValueError(
            f"{value.label} moves with the clock, and a rule is applied to each document only once."
            " Write a date, such as 2024-03-15, or leave it out: a desk shows recent news first."
        )
    count, unit = int(ago[1]), ago[2]
    if unit == "h":
        return Or(_minutes(clock.shifted(clock.timestamp(now), hours=-count), now, value))
    return Or(_days(now.date() - timedelta(days=count * (7 if unit == "w" else 1)), value))


def allows_day(node: Node, day: str) -> bool | None:
    """Whether its dates let a whole day through. None where the day alone does not decide."""
    match node:
        case Term(field="date"):
            return node.occurs_in(date_tokens(day))
        case Not(child):
            verdict = allows_day(child, day)
            return None if verdict is None else not verdict
        case And(children) | Or(children):
            verdicts = {allows_day(child, day) for child in children}
            decisive = isinstance(node, Or)
            return decisive if decisive in verdicts else None if None in verdicts else not decisive
    return None


def _minutes(bound: str, now: datetime, value: Value) -> tuple[Term, ...]:
    """The rest of the bound's hour, the hours to the end of its day, and the days beyond."""
    after = value.field == "after"
    minute, step = int(bound[14:16]), 1 if after else -1
    minutes = (f"{bound[:14]}{n:02}" for n in (range(minute, 60) if after else range(minute)))
    hours = (clock.shifted(bound, hours=step * n) for n in range(1, _LONGEST_DAY + 1))
    tokens = [*(time_tokens(t)[1] for t in minutes), *(time_tokens(t)[0] for t in hours)]
    day = datetime.fromisoformat(bound).astimezone(now.tzinfo).date()
    return _any_of(tokens, value), *_days(day + timedelta(days=after), value)


def _days(first: date, value: Value) -> tuple[Term, ...]:
    """A range of days, as the fewest days, months, years and leading digits of years."""
    year, month = f"{first.year:04}", f"{first.year:04}{first.month:02}"
    after = value.field == "after"

    def beyond(bound: int, numbers: range) -> list[int]:
        return [number for number in numbers if (number > bound if after else number < bound)]

    days = beyond(first.day - 1 if after else first.day, range(1, 32))
    near = [
        *(f"day_{month}{day:02}" for day in days),
        *(f"month_{year}{number:02}" for number in beyond(first.month, range(1, 13))),
        *(f"year_{year[:3]}{digit}" for digit in beyond(int(year[3]), range(10))),
    ]
    far = [f"year_{year[:n]}{digit}" for n in range(3) for digit in beyond(int(year[n]), range(10))]
    terms = (_any_of(near, value), _any_of(far, value, prefix=True))
    return tuple(term for term in terms if term.alternatives)


def _any_of(tokens: Iterable[str], value: Value, prefix: bool = False) -> Term:
    return Term("fields", tuple((token,) for token in sorted(tokens)), prefix, "date", value.label)


def _first_day(text: str) -> date:
    parts = _DATE.fullmatch(text)
    if not parts:
        raise BadValueError(
            f'"{text}" is not a date. Write 2024-03-15, 2024-03, 2024, 24h, 7d, 2w or yesterday.'
        )
    try:
        return date(*map(int, parts.groups("1")))
    except ValueError as error:
        raise BadValueError(f'"{text}" is not a date: {error}.') from None
