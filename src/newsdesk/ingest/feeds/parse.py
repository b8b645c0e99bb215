"""Choose the reader for a download, or say why it is no feed."""

import re

from lxml import etree
from w3lib.encoding import html_to_unicode

from newsdesk.errors import SourceError
from newsdesk.ingest.discovery import feed_links
from newsdesk.ingest.feeds.json_feed import read_json
from newsdesk.ingest.feeds.lenient import read_lenient
from newsdesk.ingest.feeds.normalise import normalise
from newsdesk.ingest.feeds.raw import RawFeed
from newsdesk.ingest.feeds.strict import read_strict
from newsdesk.records import Feed

MAX_DEPTH = 256  # libxml2's own limit, named here for the message

_GENERAL_ENTITY = re.compile(r"<!ENTITY\s++(?!%)")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
_COMMENT_OR_ELEMENT = re.compile(r"<!--.*?(?:-->|\Z)|<(?:\w++:)?([a-zA-Z][\w.-]*)", re.DOTALL)
_FEED_ROOT = re.compile(r"<(?:rss|feed|rdf:RDF)\s")
_NO_FEED = 'The page links to no feed. If it lists articles, name it under "page:".'
_FEED_ROOTS = ("rss", "feed", "rdf")
_PAGE_ROOTS = ("html", "head", "body", "meta", "title", "link", "script", "div", "p", "h1")


def parse_feed(body: bytes, url: str | None = None, charset: str | None = None) -> Feed:
    """Read a feed, or raise SourceError.

    `url` is the base of relative links, and `charset` is what HTTP declared.
    """
    document = decode(body, charset)
    if not document:
        raise SourceError("the body is empty, not a feed. Check the address in a browser.")
    if document[0] in "{[":
        return normalise(read_json(document, url))
    return normalise(_read_xml(document, url))


def decode(body: bytes, charset: str | None = None) -> str:
    """The text, by its BOM, HTTP's charset or its declaration, which is then dropped."""
    document = html_to_unicode(charset and f"text/xml; charset={charset}", body.lstrip())[1]
    return _DECLARATION.sub("", document, count=1).strip()


def _read_xml(document: str, url: str | None) -> RawFeed:
    root = next((tag for tag in _COMMENT_OR_ELEMENT.finditer(document) if tag[1]), None)
    name = root[1].lower() if root else ""
    if root is None or name not in _FEED_ROOTS:
        # PHP prints its warnings, as "<br /><b>Warning</b>...", ahead of a sound feed.
        if name in ("br", "b") and (start := _FEED_ROOT.search(document)):
            return _read_xml(document[start.start() :], url)
        raise SourceError(_not_a_feed(document, name, url))
    try:
        return read_strict(document, url)
    except etree.XMLSyntaxError as error:
        # RSS 1.0 has feeds import HTML's entities, which the lenient reader knows by heart.
        if _GENERAL_ENTITY.search(document, 0, root.start()):
            raise SourceError(
                "the feed declares XML entities that are external, expand too far or stand in "
                "broken XML. They are not loaded."
            ) from error
        if "Excessive depth" in str(error):
            raise SourceError(f"the feed's XML is nested over {MAX_DEPTH} levels deep.") from error
    return read_lenient(document[root.start() :], url)


def _not_a_feed(document: str, root: str, url: str | None) -> str:
    if root == "opml":
        return 'this is a list of subscriptions, not a feed. Name it under "opml:".'
    if root not in _PAGE_ROOTS:
        found = f"XML that starts with <{root[:40]}>" if root else "neither XML nor JSON"
        return f"the body is {found}, not a feed. Check the address in a browser."
    links = feed_links(document.encode("utf-8-sig"), url or "")
    advice = f"The page links to {links[0]}: try that." if links else _NO_FEED
    return f"the server sent a web page, not a feed. {advice}"
