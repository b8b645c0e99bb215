"""What pages and digests show, as plain values."""

from typing import NamedTuple


class Headline(NamedTuple):
    document_id: int
    title: str
    link: str | None
    discussion: str | None
    source: str
    outlet: str
    published: str
    day: str
    language: str | None
    lead: str
    priority: bool
    why: str


class Period(NamedTuple):
    """Days in the project's time zone, both included."""

    first_day: str
    last_day: str


class Page(NamedTuple):
    path: str
    template: str
    values: dict[str, object]
