"""The few typed records that cross package borders."""

import json
from collections.abc import Mapping
from typing import NamedTuple

KINDS = ("news", "post", "review")
NEXT_ISSUE_HOURS = 18  # after which the same title in one source is the next issue of a bulletin
MAX_WAIT_DAYS = 7  # a mistaken Retry-After must not silence a host for ever
SUBJECT = 0.5  # the relevance from which a document is about something, and does not just name it
END_OF_TIME = "9999-01-01T00:00:00Z"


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
    author_email: str | None = None
    organization: str | None = None
    doubts: tuple[str, ...] = ()  # what could not be read, in the same words for the same fault


class Skipped(NamedTuple):
    """Something that was read but cannot become a document."""

    place: str  # "line 7", "entry 3"
    reason: str  # the same words for the same kind of fault, so that they can be counted


class Feed(NamedTuple):
    """One parsed feed, with its entries in the order listed."""

    title: str
    entries: list[Entry]
    skipped: list[Skipped]


class Document(NamedTuple):
    """A row of `dim_documents`. A column that the model leaves out is None."""

    document_id: int
    canonical_id: int
    kind: str
    source: str
    external_id: str | None
    title: str
    text: str
    link: str | None
    link_path: str | None
    comments_link: str | None
    author: str | None
    published: str
    updated: str | None
    first_seen: str
    language: str | None
    publisher: str | None
    item: str | None
    rating: float | None
    categories: str | None  # JSON
    dated: bool = True  # or else `published` is only the time of arrival
    timely: bool = True  # it was news at that time: dated, or new in a feed that was followed

    def tags(self) -> tuple[Category, ...]:
        return tuple(map(Category._make, json.loads(self.categories))) if self.categories else ()


class Span(NamedTuple):
    """The times that a list covers. Undated documents may arrive after its dated ones end."""

    since: str
    before: str
    undated_before: str = END_OF_TIME


class SourceState(NamedTuple):
    """What is remembered of a configured source between runs."""

    source_id: int
    name: str
    is_feed: bool
    locator: str
    title: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    body_digest: str | None = None
    moved_to: str | None = None
    gone: bool = False
    last_gap: str | None = None


class CountryTag(NamedTuple):
    country: str  # ISO 3166-1 alpha-2
    basis: str  # "tag" or "text"
    evidence: str  # the publisher's tag, or the words
    relevance: float


class Field(NamedTuple):
    """A column of a task's table that queries can ask about."""

    name: str
    table: str
    column: str


class Finding(NamedTuple):
    """One value that a document has for such a field."""

    value: str
    evidence: str = ""  # the words that it rests on
    relevance: float = 1.0


class Reason(NamedTuple):
    """Why a document matches, in words that a reader can check."""

    evidence: str = ""
    passage: str = ""  # of the document, around the match
    mark_start: int = 0  # the match, within the passage
    mark_end: int = 0

    def in_full(self, title: str) -> str:
        """For a place that shows this title anyway."""
        is_quoted = self.passage and self.passage != title
        return f"{self.evidence}: {self.passage}" if is_quoted else self.evidence


class Summary(NamedTuple):
    text: str = ""
    method: str | None = None  # "extractive", or the model that wrote it
    page_published: str | None = None


class Searchable(NamedTuple):
    """A document with everything that a query can ask about it."""

    document: Document
    day: str  # YYYY-MM-DD in the project's time zone, and empty unless the document is timely
    summary: Summary = Summary()
    findings: Mapping[str, tuple[Finding, ...]] = {}  # by field
    categories: tuple[Category, ...] = ()
    folders: tuple[str, ...] = ()

    def values_of(self, field: str) -> list[str]:
        return [finding.value for finding in self.findings.get(field, ())]


class Rising(NamedTuple):
    """A term whose share of the headlines jumped."""

    term: str
    per_day: dict[str, int]  # documents on each day of the period
    story_ids: list[int]  # recent ones, most mentions first
    document_ids: list[int]  # of all its recent headlines
    words: str
