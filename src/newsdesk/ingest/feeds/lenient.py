"""The slow reader: XML that is not well-formed, through feedparser."""

import re
from io import BytesIO
from typing import Any

from newsdesk.errors import SourceError
from newsdesk.ingest.feeds.raw import (
    RawEntry,
    RawFeed,
    atom_body,
    check_entry_count,
    page_links,
)
from newsdesk.ingest.links import clean_link

MAX_BROKEN_CHARACTERS = 16_000_000
MAX_BROKEN_CATEGORIES = 500  # per entry: feedparser compares each with all before it

_ENTRY_START = re.compile(r"<(?:item|entry)[\s>]")
_CATEGORY = re.compile(r"<(?:\w+:)?(?:category|subject)[\s>]", re.IGNORECASE)
_ENTRY_EDGE = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(/?)(item|entry|rss|feed|rdf:RDF)(?=[\s>])(?! />)", re.DOTALL
)
_EMPTY_ITEM = re.compile(r"<item ?/>(?=\s*+<(?!item[\s/>]|/channel))")  # stray, inside an entry
_NUMERIC_REFERENCE = re.compile(r"&#(?:[xX]([0-9a-fA-F]+)|([0-9]+));?")
# feedparser merges these into other fields: photo captions into the text, search keywords into
# the categories, dc:date into "updated". Under names that it does not know, they stay apart.
_KEPT_APART = re.compile(
    r"<(/?)(dc|media|itunes):(date|(?<=media:)description|keywords|category|author)"
    r"(?:\s[^<>]*?)?(/?)>"
)


def read_lenient(document: str, url: str | None) -> RawFeed:
    """Read what can be read. The document starts at its root, so it declares no entities."""
    import feedparser

    _check_limits(document)
    whole, lost = _without_unfinished_entry(document)
    whole = _KEPT_APART.sub(r"<\1apart_\2_\3\4>", whole)
    whole = _EMPTY_ITEM.sub("", whole)
    # A stream, because feedparser tries to open bytes or a string as a file or a URL.
    stream = BytesIO(_NUMERIC_REFERENCE.sub(_if_character, whole).encode())
    try:
        parsed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its loose parser has no error type of its own
        raise SourceError("the XML is broken beyond repair. Tell the publisher.") from error
    if not parsed.entries and not parsed.feed.get("title"):
        raise SourceError("the XML is not well-formed, and no entry can be read from it.")
    check_entry_count(parsed.entries)
    authors = _authors(parsed.feed) if parsed.version.startswith("atom") else []
    # Plain dicts, since feedparser's own answers "updated" with "published".
    entries = [_entry(dict(entry), authors, url) for entry in parsed.entries]
    return RawFeed(parsed.feed.get("title", ""), parsed.feed.get("language", ""), [*entries, *lost])


def _check_limits(document: str) -> None:
    if len(document) > MAX_BROKEN_CHARACTERS:
        raise SourceError(
            f"the XML is not well-formed, and too long to repair: the limit is "
            f"{MAX_BROKEN_CHARACTERS:,} characters."
        )
    for entry in _ENTRY_START.split(document):
        if len(_CATEGORY.findall(entry)) > MAX_BROKEN_CATEGORIES:
            raise SourceError(
                f"the XML is not well-formed, and an entry has over {MAX_BROKEN_CATEGORIES} "
                "categories, which is too many to repair."
            )


def _without_unfinished_entry(document: str) -> tuple[str, list[str]]:
    """Cut a truncated download back to its whole entries, and say what was lost."""
    edges = [edge for edge in _ENTRY_EDGE.finditer(document) if edge[2]]
    closed = {edge[2] for edge in edges if edge[1]}
    if not closed:
        raise SourceError("the feed is cut off before its first entry ends. Try again later.")
    last = edges[-1]
    if not last[1] and last[2] in ("item", "entry"):
        return document[: last.start()], ["the feed is cut off inside this entry"]
    return document, []


def _if_character(reference: re.Match[str]) -> str:
    """Replace a reference to half a surrogate pair or beyond Unicode, which feedparser dies of."""
    digits = (reference[1] or reference[2]).lstrip("0")[:8] or "0"
    code = int(digits, 16 if reference[1] else 10)
    return "\ufffd" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else reference[0]


def _entry(entry: dict[str, Any], feed_authors: list[str], url: str | None) -> RawEntry:
    bodies = [*entry.get("content", ()), *filter(None, [entry.get("summary_detail")])]
    links = entry.get("links", ())
    pages = page_links(links)
    replies = (
        link.get("href", "")
        for link in links
        if link.get("rel") == "replies" and link.get("type") == "text/html"
    )
    return RawEntry(
        id=entry.get("id", ""),
        id_is_link=bool(entry.get("guidislink")),
        title=entry.get("title", ""),
        bodies=[atom_body(body.get("value", ""), body.get("type", "")) for body in bodies]
        or [entry.get("summary") or entry.get("apart_media_description", "")],
        links=[entry.get("feedburner_origlink", ""), *(link.get("href", "") for link in pages)],
        comments=entry.get("comments") or next(replies, ""),
        authors=_authors(entry) or _authors(entry.get("source", {})) or feed_authors,
        published=[entry.get("published", ""), entry.get("apart_dc_date", "")],
        updated=[entry.get("updated", "")],
        language=entry.get("language") or (bodies and bodies[0].get("language")) or "",
        source_title=entry.get("source", {}).get("title") or entry.get("news_source", ""),
        categories=[
            (tag.get("scheme") or "", tag.get("term") or "") for tag in entry.get("tags", ())
        ],
        base=clean_link(entry.get("title_detail", {}).get("base"), url) or url,
    )


def _authors(holder: dict[str, Any]) -> list[str]:
    names = [author["name"] for author in holder.get("authors", ()) if author.get("name")]
    byline = holder.get("author") or holder.get("apart_itunes_author")
    return names or ([byline] if byline else [])
