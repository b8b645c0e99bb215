"""Reddit, Google and Bing wrap other outlets' articles. Find the article inside."""

import re
from html import unescape
from urllib.parse import unquote

from newsdesk.ingest.feeds.raw import RawEntry
from newsdesk.ingest.links import clean_link
from newsdesk.ingest.text import plain_text, plain_title
from newsdesk.records import Entry

_REDDIT_LINK = re.compile(r'<a href="([^"<>]*)">\s*\[link\]\s*</a>')
_GOOGLE_NEWS = re.compile(r"https?://news\.google\.com/")
_REDIRECT = re.compile(
    r"https?://(?:www\.|news\.)?(?:google\.com/(?:news/)?url|bing\.com/news/apiclick\.aspx)"
    r"\?(?:[^&]*&)*?(?:url|q)=(http[^&]+)"
)


def unwrap(entry: Entry, raw: RawEntry) -> Entry:
    """The entry as its article's publisher would have it. Any other entry is left as it is."""
    link = entry.link or ""
    if _GOOGLE_NEWS.match(link):
        entry = _google_news(entry, raw)
    if redirect := _REDIRECT.match(link):
        publisher = entry.publisher or plain_title(raw.source_title) or None
        return entry._replace(link=clean_link(unquote(redirect[1])) or link, publisher=publisher)
    # Known by its form, not its host, so that mirrors and saved copies work too.
    for body in raw.bodies:
        if "[comments]" in body:
            post, footer_start, footer = body.rpartition("submitted by")
            if footer_start and (article := _REDDIT_LINK.search(footer)):
                return entry._replace(
                    text=plain_text(post),
                    link=clean_link(unescape(article[1]), entry.link) or entry.link,
                    comments_link=entry.link,
                )
    return entry


def _google_news(entry: Entry, raw: RawEntry) -> Entry:
    """The description only lists links, and the title ends in " - Outlet"."""
    headline, _, outlet = entry.title.rpartition(" - ")
    publisher = plain_title(raw.source_title) or (outlet if headline else None)
    title = entry.title.removesuffix(f" - {publisher}")
    return entry._replace(title=title, text="", publisher=publisher)
