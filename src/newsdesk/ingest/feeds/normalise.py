"""The one normaliser: whatever a reader found becomes a clean entry or a counted skip."""

import re
from collections.abc import Iterable

from newsdesk.controls import without_controls
from newsdesk.ingest.dates import stated_time, time_in_sentence
from newsdesk.ingest.feeds.aggregators import unwrap
from newsdesk.ingest.feeds.raw import RawEntry, RawFeed
from newsdesk.ingest.links import clean_link
from newsdesk.ingest.text import author_name, has_markup, plain_text, plain_title
from newsdesk.records import Category, Entry, Feed, Skipped

_LANGUAGE = re.compile(r"\s*([a-z]{2})(?![a-z])")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def normalise(raw: RawFeed) -> Feed:
    feed = Feed(plain_title(raw.title), [], [])
    language = _language(raw.language)
    for number, listed in enumerate(raw.entries, start=1):
        if isinstance(listed, str):
            feed.skipped.append(Skipped(f"entry {number}", listed))
            continue
        entry = unwrap(_entry(listed, language), listed)
        if entry.title or entry.text or entry.link:
            feed.entries.append(entry)
        else:
            feed.skipped.append(Skipped(f"entry {number}", "no title, text or link"))
    return feed


def _entry(raw: RawEntry, feed_language: str | None) -> Entry:
    link = _first(clean_link(without_controls(link), raw.base) for link in raw.links)
    authors = dict.fromkeys(filter(None, map(author_name, raw.authors)))
    categories = (
        Category(_as_written(scheme), plain_title(term)) for scheme, term in raw.categories
    )
    published, doubts = _time(raw.published)
    updated, doubts_of_update = _time(raw.updated)
    return Entry(
        external_id=_as_written(raw.id) or None,
        title=_title(raw.title),
        text=max(map(_text, dict.fromkeys(raw.bodies)), key=len, default=""),
        link=link or (clean_link(without_controls(raw.id)) if raw.id_is_link else None),
        comments_link=clean_link(without_controls(raw.comments), raw.base),
        author=", ".join(authors) or None,
        published=published,
        updated=updated,
        language=_language(raw.language) or feed_language,
        categories=tuple(category for category in dict.fromkeys(categories) if category.term),
        doubts=doubts if published else doubts or doubts_of_update,
    )


def _time(candidates: list[str]) -> tuple[str | None, tuple[str, ...]]:
    doubts: tuple[str, ...] = ()
    for text in candidates:
        time, its_doubts = stated_time(text, time_in_sentence)
        if time:
            return time, its_doubts
        doubts = doubts or its_doubts
    return None, doubts


def _title(title: str) -> str:
    """Beside real tags, "&lt;dialog&gt;" is a word, and not a tag that was escaped twice."""
    if "&lt;" in title and has_markup(title):
        return " ".join(plain_text(title).split())
    return plain_title(title)


def _text(body: str) -> str:
    text = plain_text(body)
    escaped_twice = body.startswith("&lt;") and "<" not in body and has_markup(text)
    return plain_text(text) if escaped_twice else text


def _language(tag: str) -> str | None:
    found = _LANGUAGE.match(tag.lower())
    return found[1] if found else None


def _as_written(text: str) -> str:
    return without_controls(_UNSTORABLE.sub("\ufffd", text)).strip()


def _first(candidates: Iterable[str | None]) -> str | None:
    return next(filter(None, candidates), None)
