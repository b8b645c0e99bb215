"""Take the text and the date out of a page, and keep nothing of it."""

import logging
import warnings
from typing import NamedTuple

from lxml import etree, html
from w3lib.encoding import html_to_unicode

from newsdesk.ingest.articles.metadata import read_metadata
from newsdesk.ingest.articles.walls import refusal
from newsdesk.ingest.text import tidy_lines

MAX_PAGE_BYTES = 5_000_000
MAX_ELEMENTS = 10_000
MAX_ATTRIBUTES = 500  # of one element: building it takes quadratic time
MAX_DEPTH = 250  # at 256 levels the parser drops the rest of the page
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
    page = parse_page(body, charset)
    metadata = read_metadata(page)
    etree.strip_elements(page, "script", "style", "svg", "link", "meta", with_tail=False)
    text = _main_text(page)
    if outcome := refusal(text, page, metadata):
        raise NoArticle(outcome)
    return Article(text, metadata.published)


def parse_page(
    body: bytes, charset: str | None, max_elements: int = MAX_ELEMENTS
) -> html.HtmlElement:
    if len(body) > MAX_PAGE_BYTES:
        raise NoArticle("too_large")
    markup = html_to_unicode(charset and f"text/html; charset={charset}", body)[1].lstrip()
    if not markup:
        raise NoArticle("no_article")
    if markup.startswith(("%PDF", "{")) or "<" not in markup[:1000] or "\0" in markup[:100]:
        raise NoArticle("not_html")
    source = markup.encode(errors="replace")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # lxml's own lookup calls back into Python for every element, which is slow.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(element=html.HtmlElement))
    try:
        check = _ShapeCheck(max_elements)
        etree.fromstring(source, etree.HTMLParser(encoding="utf-8", target=check))  # type: ignore[arg-type]
        return html.document_fromstring(source, parser)
    except etree.LxmlError:
        raise NoArticle("no_article") from None


class _ShapeCheck:
    """A parser target that stops at a page whose tree would take long to build or to search."""

    def __init__(self, max_elements: int) -> None:
        self.max_elements = max_elements
        self.elements = self.depth = self.nesting = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        self.depth += 1
        self.nesting += self.depth
        if (
            self.elements > self.max_elements
            or self.depth > MAX_DEPTH
            or self.nesting > MAX_NESTING * self.max_elements / MAX_ELEMENTS
            or len(attributes) > MAX_ATTRIBUTES
        ):
            raise NoArticle("too_large")

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        """The parser requires it."""


def _main_text(page: html.HtmlElement) -> str:
    with warnings.catch_warnings():  # of a downloader that is never used
        warnings.filterwarnings("ignore", "SOCKS support")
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


def _silence_extractor() -> None:
    """Its log messages quote the page, and SAYN writes debug messages to a file."""
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL + 1)
