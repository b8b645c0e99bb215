"""The few typed records that cross package borders."""

from typing import NamedTuple


class Category(NamedTuple):
    """A publisher's tag. The scheme is empty where the publisher names none."""

    scheme: str
    term: str


class Entry(NamedTuple):
    """One feed entry or table row, cleaned but not yet identified.

    Text is plain, links are absolute http(s), and times are as `clock.timestamp` writes them.
    """

    external_id: str | None = None
    title: str = ""
    text: str = ""
    link: str | None = None
    comments_link: str | None = None
    author: str | None = None
    published: str | None = None
    updated: str | None = None
    language: str | None = None  # ISO 639-1, lower case, as the source declares it
    publisher: str | None = None  # where an aggregator credits another outlet
    categories: tuple[Category, ...] = ()
    source: str | None = None  # where a table's row names its own
    item: str | None = None
    rating: float | None = None


class Skipped(NamedTuple):
    """Something that was read but cannot become a document."""

    place: str  # "line 7", "entry 3"
    reason: str  # the same words for the same kind of fault, so that they can be counted


class Feed(NamedTuple):
    """One parsed feed, with its entries in the order listed."""

    title: str
    entries: list[Entry]
    skipped: list[Skipped]
