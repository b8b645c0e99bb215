"""The reader for JSON Feed 1 and 1.1. A field of the wrong type counts as missing."""

import json
from html import escape
from typing import Any

from newsdesk.errors import SourceError
from newsdesk.ingest.feeds.raw import RawEntry, RawFeed, check_entry_count


def read_json(document: str, url: str | None) -> RawFeed:
    try:
        # Numbers stay as written, since an id may be one.
        feed = json.loads(document, strict=False, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise SourceError(
            f"the JSON is broken or cut off at line {error.lineno}, column {error.colno}."
        ) from error
    except RecursionError as error:
        raise SourceError("the JSON is nested too deeply to be a feed.") from error
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise SourceError('the body is JSON without a list of "items", so it is not a JSON Feed.')
    check_entry_count(feed["items"])
    authors = _authors(feed)
    return RawFeed(
        _text(feed, "title"),
        _text(feed, "language"),
        [
            _entry(item, authors, url) if isinstance(item, dict) else "not a JSON object"
            for item in feed["items"]
        ],
    )


def _entry(item: dict[str, Any], feed_authors: list[str], url: str | None) -> RawEntry:
    return RawEntry(
        id=_text(item, "id"),
        id_is_link=True,
        title=_text(item, "title"),
        bodies=[
            _text(item, "content_html"),
            escape(_text(item, "content_text")),
            escape(_text(item, "summary")),
        ],
        links=[_text(item, "url"), _text(item, "external_url")],
        comments="",
        authors=_authors(item) or feed_authors,
        published=[_text(item, "date_published")],
        updated=[_text(item, "date_modified")],
        language=_text(item, "language"),
        source_title="",
        categories=[("", tag) for tag in _list(item, "tags") if isinstance(tag, str)],
        base=url,
    )


def _authors(holder: dict[str, Any]) -> list[str]:
    authors = _list(holder, "authors") or [holder.get("author")]
    names = (author.get("name") if isinstance(author, dict) else author for author in authors)
    return [name for name in names if name and isinstance(name, str)]


def _text(holder: dict[str, Any], key: str) -> str:
    value = holder.get(key)
    return value if isinstance(value, str) else ""


def _list(holder: dict[str, Any], key: str) -> list[Any]:
    value = holder.get(key)
    return value if isinstance(value, list) else []
