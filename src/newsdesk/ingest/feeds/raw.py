"""What each of the three readers hands to the one normaliser: fields as the feed wrote them."""

from collections.abc import Sized
from typing import NamedTuple

from newsdesk.errors import SourceError
from newsdesk.ingest.text import has_markup

MAX_ENTRIES = 50_000


class RawEntry(NamedTuple):
    """A missing field is empty. A list of links or dates holds candidates, best first."""

    id: str
    id_is_link: bool
    title: str
    bodies: list[str]  # HTML
    links: list[str]
    comments: str
    authors: list[str]
    published: list[str]
    updated: list[str]
    language: str
    source_title: str
    categories: list[tuple[str, str]]  # scheme, term
    base: str | None


class RawFeed(NamedTuple):
    title: str
    language: str
    entries: list[RawEntry | str]  # a string is the reason why that entry cannot be read


def check_entry_count(entries: Sized) -> None:
    if len(entries) > MAX_ENTRIES:
        raise SourceError(
            f"the feed lists {len(entries):,} entries, and the limit is {MAX_ENTRIES:,}. "
            "Load an archive of this size as a collection."
        )


def text_as_html(text: str) -> str:
    """A body declared as plain text, which publishers fill with HTML all the same."""
    return text if has_markup(text) else text.replace("<", "&lt;")


def is_page_link(relation: str | None, media_type: str | None) -> bool:
    """Whether an Atom link leads to the entry's own page."""
    return (relation or "alternate") == "alternate" and "atom" not in (media_type or "")
