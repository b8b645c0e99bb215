"""Take the text and the date out of a page, and keep nothing of it."""

import logging
from functools import cache
from typing import NamedTuple

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from newsdesk.ingest.articles.metadata import read_metadata
from newsdesk.ingest.articles.walls import refusal
from newsdesk.ingest.text import tidy_lines

MAX_PAGE_BYTES = 5_000_000
MAX_TAGS = 40_000  # opening and closing ones; counted before parsing, so that they bound memory
MAX_ELEMENTS = 15_000
MAX_NESTING = 300_000  # the depths of all elements, added up: extraction time grows with it

_HTML_TYPES = {"", "text/html", "application/xhtml+xml", "application/octet-stream", "text/plain"}
_REASONS = {
    "paywall": "the article is behind a paywall",
    "consent_wall": "the page asks for consent in place of the article",
    "video": "the page is a video, with no article",
    "not_html": "the address is not that of a web page",
    "too_large": "the page is too large or too deeply nested to read",
    "no_article": "the page holds no article",
}


class Article(NamedTuple):
    text: str  # one line per paragraph
    published: str | None


class NoArticle(Exception):
    """The page has nothing to summarise. `outcome` says why, and nothing quotes the page."""

    def __init__(self, outcome: str) -> None:
        super().__init__(outcome)
        self.outcome = outcome

    def __str__(self) -> str:
        return _REASONS[self.outcome]


def read_article(body: bytes, content_type: str | None, charset: str | None) -> Article:
    """The page's article, or raise NoArticle. The type and charset are those HTTP declared."""
    media_type = (content_type or "").partition(";")[0].strip().lower()
    if media_type.startswith("video/"):
        raise NoArticle("video")
    if media_type not in _HTML_TYPES:
        raise NoArticle("not_html")
    page = _parse(body, charset)
    metadata = read_metadata(page)
    text = _main_text(page)
    if outcome := refusal(text, page, metadata):
        raise NoArticle(outcome)
    return Article(text, metadata.published)


def _parse(body: bytes, charset: str | None) -> html.HtmlElement:
    if len(body) > MAX_PAGE_BYTES or body.count(b"<") > MAX_TAGS:
        raise NoArticle("too_large")
    markup = html_to_unicode(charset and f"text/html; charset={charset}", body)[1].lstrip()
    if not markup:
        raise NoArticle("no_article")
    if markup.startswith(("%PDF", "{")) or "<" not in markup[:1000] or "\0" in markup[:100]:
        raise NoArticle("not_html")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = html.document_fromstring(markup.encode(errors="replace"), parser)
    except etree.LxmlError:
        raise NoArticle("no_article") from None
    _check_shape(page)
    return page


def _check_shape(page: html.HtmlElement) -> None:
    depths: dict[html.HtmlElement | None, int] = {None: 0}
    for element in page.iter():
        depths[element] = depths[element.getparent()] + 1
    # At its limit of 256 levels the parser drops the rest of the page.
    too_deep = max(depths.values()) >= 255 or sum(depths.values()) > MAX_NESTING
    if too_deep or len(depths) > MAX_ELEMENTS:
        raise NoArticle("too_large")


def _main_text(page: html.HtmlElement) -> str:
    from trafilatura import bare_extraction, utils

    _silence_extractor()
    try:
        found = bare_extraction(page, fast=True, include_comments=False)
    except (RecursionError, etree.LxmlError):
        raise NoArticle("no_article") from None
    finally:
        # These hold lines of the page. `reset_caches` would also collect garbage, which is slow.
        utils.line_processing.cache_clear()
        utils.trim.cache_clear()
    return tidy_lines(getattr(found, "text", None) or "")


@cache
def _silence_extractor() -> None:
    """Its log messages quote the page, and SAYN writes debug messages to a file."""
    logger = logging.getLogger("trafilatura")
    logger.addHandler(logging.NullHandler())
    logger.propagate = False
