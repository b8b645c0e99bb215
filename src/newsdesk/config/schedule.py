"""A desk's `at:`: the times of day after which its digest is due."""

import re
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from newsdesk import clock
from newsdesk.config.yaml import Node

TIME = re.compile(r"([01]?\d|2[0-3])(?:[:.h]([0-5]\d))? ?(am|pm)?")


class Schedule(NamedTuple):
    times: tuple[time, ...] = (time(7),)  # none: on every run
    is_chosen: bool = False

    def is_due(self, last_time: str | None, now: str, zone: tzinfo) -> bool:
        """Whether one of the times has come round since `last_time`, or else today."""
        # Without an `at:`, the first digest goes at once and shows that delivery works.
        if not self.times or not (last_time or self.is_chosen):
            return True
        if last_time and last_time > now:  # it was noted under a wrong clock
            return True
        today = datetime.fromisoformat(now).astimezone(zone).date()
        days = [today, today - timedelta(days=1)] if last_time else [today]
        slots = (clock.timestamp(datetime.combine(d, t, zone)) for d in days for t in self.times)
        return any((last_time or "") < slot <= now for slot in slots)


def read_schedule(node: Node) -> Schedule:
    if isinstance(node.value, str) and node.text().lower() == "every run":
        return Schedule((), True)
    items = node.value if isinstance(node.value, list) and node.value else [node]
    return Schedule(tuple(map(_time, items)), True)


def _time(node: Node) -> time:
    if not (found := TIME.fullmatch(node.text().lower())):
        raise node.error('"at" takes a time such as 7 or 07:30, a list of times, or "every run".')
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return time(hour, int(found[2] or 0))
