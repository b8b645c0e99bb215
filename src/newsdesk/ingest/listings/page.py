"""Reads a page's list of articles as a feed, or says why it has none."""

import re
from collections.abc import Iterable

from lxml import etree
from lxml.html import HtmlElement

from newsdesk.errors import SourceError
from newsdesk.ingest.articles.page import NoArticle, parse_page
from newsdesk.ingest.dates import date_in_address
from newsdesk.ingest.links import clean_link, link_key
from newsdesk.ingest.listings.guess import guess_items, with_own_words
from newsdesk.ingest.listings.items import Anchor, Item, items_of, own_title
from newsdesk.ingest.listings.times import read_dates
from newsdesk.ingest.text import plain_title
from newsdesk.records import Entry, Feed, Skipped

MAX_ELEMENTS = 60_000
MIN_TEXT_WITHOUT_SCRIPTS = 400
_UNSEEN = ("script", "style", "svg", "template", "select", "button", "iframe")
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader", re.I)
_ASKS_FOR_SCRIPTS = re.compile(
    r"(?:enable|requires?|turn on|needs?) javascript|loading(?:…|\.\.)", re.I
)
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def parse_listing(
    body: bytes, url: str | None = None, charset: str | None = None, selector: str | None = None
) -> Feed:
    """At least one entry, or raise SourceError. A saved page has no `url`, and states its own."""
    page = _page(body, charset)
    title = plain_title(page.findtext(".//title") or "")
    url = url or clean_link(next(iter(page.xpath(_OWN_ADDRESS)), None))
    base = clean_link(next(iter(page.xpath("//base/@href")), None), url) or url
    has_scripts = page.find(".//script") is not None
    try:
        chosen = page.cssselect(selector) if selector else None
    except etree.XPathError:  # such as "svg|a", which is valid CSS
        chosen = []
    etree.strip_elements(page, "title", *_UNSEEN, with_tail=False)
    for element in page.xpath("//body//*[@class][not(.//a)][not(self::a)]"):
        if _FOR_SCREEN_READERS.search(element.get("class")):
            element.drop_tree()
    if chosen is None:
        items = guess_items(_anchors(page.iter("a"), base, url))
    else:
        items = _selected(_anchors(map(_link_of, chosen), base, url), page)
    if not any(item.title for item in items):
        raise SourceError(_why_none(page, has_scripts, selector, base))
    entries = [
        Entry(
            title=plain_title(item.title),
            text=plain_title(item.teaser),
            link=item.anchor.link,
            published=published or date_in_address(item.anchor.link),
            doubts=doubts,
        )
        for item, (published, doubts) in zip(
            items, read_dates([item.dateline for item in items]), strict=True
        )
    ]
    untitled = [Skipped(f"item {n}", "no title") for n, e in enumerate(entries, 1) if not e.title]
    return Feed(title, [entry for entry in entries if entry.title], untitled)


def _page(body: bytes, charset: str | None) -> HtmlElement:
    try:
        page = parse_page(body, charset, MAX_ELEMENTS)
    except NoArticle as error:
        cause = "the page is empty" if error.outcome == "no_article" else error
        raise SourceError(f"{cause}. Check the address in a browser.") from None
    if page.xpath("body/rss | body/feed | body/urlset | body/sitemapindex"):
        raise SourceError('this is a feed or a sitemap, not a page. Name it under "url:".')
    return page


def _link_of(element: HtmlElement) -> HtmlElement | None:
    """A selector may name the link, something within it, or the item around it."""
    links = element.xpath("ancestor-or-self::a[@href]") or element.xpath(".//a[@href]")
    return max(links, key=lambda link: len(own_title(link)), default=None)


def _anchors(
    elements: Iterable[HtmlElement | None], base: str | None, url: str | None
) -> list[Anchor]:
    here = link_key(url or "").partition("#")[0]
    anchors = []
    for element in elements:
        if element is None or element.get("href", "").strip().startswith("#"):
            continue
        link = clean_link(element.get("href"), base)
        if link and link_key(link).partition("#")[0] != here:
            anchors.append(Anchor(element, link, own_title(element)))
    return anchors


def _selected(anchors: list[Anchor], page: HtmlElement) -> list[Item]:
    best: dict[str, Anchor] = {}
    for anchor in anchors:
        known = best.setdefault(link_key(anchor.link), anchor)
        is_shown = page in anchor.element.iterancestors()
        if not is_shown:
            del best[link_key(anchor.link)]
        elif len(anchor.text) > len(known.text):
            best[link_key(anchor.link)] = anchor
    return items_of(with_own_words(list(best.values())))


def _why_none(page: HtmlElement, has_scripts: bool, selector: str | None, base: str | None) -> str:
    if not base:
        return 'no articles were found. A saved page needs its address in <base href="...">.'
    etree.strip_elements(page, "nav", "header", "footer", "aside", with_tail=False)
    text = " ".join(page.text_content().split())
    if has_scripts and (len(text) < MIN_TEXT_WITHOUT_SCRIPTS or _ASKS_FOR_SCRIPTS.search(text)):
        return (
            "the page lists no articles, and probably needs scripts to show them, which newsdesk "
            "does not run. Look for the site's feed, sitemap or newsletter."
        )
    if selector:
        return (
            f'"links: {selector}" finds no article on the page, perhaps after a redesign. '
            "Correct the selector, or remove it."
        )
    return (
        "the page shows no list of articles, perhaps after a redesign. "
        'Check the address in a browser, or name the articles\' links with "links:".'
    )
