"""The sitemaps.org formats and Google's news extension: bytes in, addresses out."""

import gzip
import re
import zlib
from io import BytesIO
from typing import NamedTuple

from lxml import etree

from newsdesk.errors import SourceError
from newsdesk.ingest.dates import date_in_address, parse_time, stated_time
from newsdesk.ingest.feeds.parse import decode
from newsdesk.ingest.links import clean_link
from newsdesk.ingest.text import plain_title
from newsdesk.records import Category, Entry

MAX_BYTES = 52_428_800  # the protocol's limit, after decompression
MAX_ADDRESSES = 100_000  # twice the protocol's limit, which sites overstep
_GZIP = b"\x1f\x8b"
_START = re.compile(
    r"(?:\s|<\?[^>]*+>|<!--(?:(?!-->).)*+-->|<!DOCTYPE[^>]*+>)*+(<(?:\w+:)?(urlset|sitemapindex)\b)"
    r"|(?:https?://[^\s<>]++(?:\s*[\r\n]\s*|\Z)){2}",
    re.DOTALL,
)
_STRAY_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Address(NamedTuple):
    """A page, or in an index another sitemap."""

    link: str
    modified: str | None = None
    news: Entry | None = None  # where the news extension describes it

    @property
    def changed(self) -> str:
        """The latest time that is known of it, or nothing."""
        stated = max(self.modified or "", (self.news and self.news.published) or "")
        return stated or date_in_address(self.link) or ""

    @property
    def has_title(self) -> bool:
        return bool(self.news and self.news.title)


class Sitemap(NamedTuple):
    is_index: bool
    title: str
    addresses: list[Address]


def unzipped(body: bytes) -> bytes:
    if not body.startswith(_GZIP):
        return body
    try:
        body = gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise SourceError("the gzip file is damaged or incomplete.") from None
    if len(body) > MAX_BYTES:
        raise SourceError("the gzip file holds more than 50 MB. Ask for a smaller sitemap.")
    return body


def is_sitemap(body: bytes, charset: str | None = None) -> bool:
    return _START.match(decode(body[:8192], charset)) is not None


def read_sitemap(body: bytes, url: str | None = None, charset: str | None = None) -> Sitemap:
    """Read an unzipped sitemap, or raise SourceError."""
    document = decode(body, charset)
    if not (start := _START.match(document)):
        raise SourceError("the body is not a sitemap. Check the address in a browser.")
    if not start[1]:  # the protocol's text form: one address a line
        links = map(clean_link, document.splitlines()[:MAX_ADDRESSES])
        return Sitemap(False, "", [Address(link) for link in links if link])
    # This also turns any entity into plain words, so that none is ever loaded or expanded.
    document = _STRAY_AMPERSAND.sub(lambda found: found[1] or "&amp;", document[start.start(1) :])
    source = BytesIO(_CONTROLS.sub("", document).encode())
    is_index, title, addresses = start[2] == "sitemapindex", "", []
    try:
        for _, element in etree.iterparse(
            source, tag="{*}sitemap" if is_index else "{*}url", remove_comments=True
        ):
            fields = {child.tag.rpartition("}")[2]: child for child in element.iterchildren("*")}
            link = clean_link(_text(fields.get("loc")), url, keep_tracking=is_index)
            if link:
                news = fields.get("news")
                title = title or ("" if news is None else _text(news.find(".//{*}name")))
                modified = parse_time(_text(fields.get("lastmod")))
                addresses.append(Address(link, modified, None if news is None else _news(news)))
            element.clear()
            if len(addresses) > MAX_ADDRESSES:
                raise SourceError(
                    f"the sitemap lists more than {MAX_ADDRESSES:,} addresses. "
                    "Look in the site's robots.txt for a news sitemap."
                )
    except etree.XMLSyntaxError as error:
        raise SourceError(f"the sitemap's XML is broken at line {error.lineno}.") from None
    return Sitemap(is_index, plain_title(title), addresses)


def entry_of(address: Address, described: Entry) -> Entry:
    """The time of the last change dates it only where no time of publication is stated."""
    published = (address.news and address.news.published) or described.published
    return described._replace(link=address.link, published=published, updated=address.modified)


def _news(news: etree._Element) -> Entry:
    published, doubts = stated_time(_text(news.find("{*}publication_date")), parse_time)
    language = re.match(r"[a-z]{2}\b", _text(news.find(".//{*}language")).lower())
    keywords = map(plain_title, _text(news.find("{*}keywords")).split(","))
    return Entry(
        title=plain_title(_text(news.find("{*}title"))),
        published=published,
        language=language[0] if language else None,
        categories=tuple(Category("", word) for word in dict.fromkeys(keywords) if word),
        doubts=doubts,
    )


def _text(element: etree._Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext())).strip()
