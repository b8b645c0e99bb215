"""Whether an entry is a stored one, judged by all that the two say.

Keys only find candidates: publishers change ids and links, and use them again for other things.
"""

import re
from typing import NamedTuple

from newsdesk import clock
from newsdesk.ingest.links import link_key, link_path
from newsdesk.records import NEXT_ISSUE_HOURS, Entry

ALIKE_SHARE = 0.5  # of all the words in two texts

_COUNTED = r"(?:points?|comments?|(?:up|down)?votes?|likes?|views?|repl(?:y|ies)|shares?|score)"
_COUNTER = re.compile(
    rf"\b{_COUNTED}(?: ?: ?| \()\d[\d,.]*k?|(?:^|[|·•(\[] ?)\d[\d,.]*k? {_COUNTED}\b",
    re.IGNORECASE | re.MULTILINE,
)


class Agreement(NamedTuple):
    """For each part, whether two entries agree on it. None where one of them lacks it."""

    id: bool | None
    link: bool | None
    path: bool | None  # of the link, which survives a move to another domain
    title: bool | None
    text: bool | None
    date: bool | None


def without_counters(text: str) -> str:
    """Readers' points and comments change by the minute, and are not part of what was written."""
    return _COUNTER.sub("", text)


def is_reused(new: Entry, old: Entry) -> bool:
    """Whether the id or the link that they share now stands for something else."""
    same = _agreement(new, old)
    has_other_text = same.text is False and not _are_alike(new.text, old.text)
    if same.id:
        signs = (same.link is False) + (same.date is False) + has_other_text
        return same.title is False and signs >= 2
    return has_other_text and _is_next_issue(new, old)


def reads_the_same(new: Entry, old: Entry) -> bool:
    """Whether title, date and text say that they are one, although no id or link settles it."""
    if _agree(new.publisher, old.publisher) is False:
        return False
    same = _agreement(new, old)
    same_id = bool(same.id) and same.link is not False
    same_place = same_id or bool(same.path) or not (new.link or new.external_id)
    if same.title is False:
        same_time = same.date or (same_id and same.date is None)
        is_reworded = same.text or _are_alike(f"{new.title} {new.text}", f"{old.title} {old.text}")
        return bool(same_time and is_reworded)
    if same.date:
        return same.text is not False or same_place or _are_alike(new.text, old.text)
    if same.text is None:
        return same_id or (same_place and not _is_next_issue(new, old))
    if same.text:
        return same_place or same.date is None
    return same_id and same.date is None


def _agreement(new: Entry, old: Entry) -> Agreement:
    def parts(entry: Entry) -> list[str | None]:
        link = entry.link
        return [
            entry.external_id,
            link and link_key(link),
            link and link_path(link).rstrip("/") + "/",
            entry.title,
            without_counters(entry.text),
            entry.published,
        ]

    return Agreement(*map(_agree, parts(new), parts(old)))


def _agree(one: str | None, other: str | None) -> bool | None:
    return one == other if one and other else None


def _are_alike(one: str, other: str) -> bool:
    ours, theirs = (set(re.findall(r"\w+", text.casefold())) for text in (one, other))
    return len(ours & theirs) >= ALIKE_SHARE * len(ours | theirs)


def _is_next_issue(new: Entry, old: Entry) -> bool:
    if not (new.published and old.published):
        return False
    return abs(clock.seconds_between(old.published, new.published)) >= NEXT_ISSUE_HOURS * 3600
