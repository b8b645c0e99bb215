"""The fast reader: well-formed RSS and Atom, through lxml."""

from base64 import b64decode
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from newsdesk.errors import SourceError
from newsdesk.ingest.feeds.raw import (
    RawEntry,
    RawFeed,
    atom_body,
    check_entry_count,
    page_links,
)
from newsdesk.ingest.links import clean_link

_XML = "{http://www.w3.org/XML/1998/namespace}"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_PREFIXES = {
    "www.w3.org/2005/atom": "atom:",
    "purl.org/atom/ns#": "atom:",
    "purl.org/dc/elements/1.1": "dc:",
    "purl.org/dc/terms": "dcterms:",
    "purl.org/rss/1.0/modules/content": "content:",
    "search.yahoo.com/mrss": "media:",
    "www.itunes.com/dtds/podcast-1.0.dtd": "itunes:",
    "rssnamespace.org/feedburner/ext/1.0": "feedburner:",
    "purl.org/rss/1.0": "",
    "my.netscape.com/rdf/simple/0.9": "",
    "backend.userland.com/rss2": "",
    "blogs.law.harvard.edu/tech/rss": "",
}


class _Children:
    """An element's children by name, such as "dc:creator", whatever prefix the feed chose."""

    def __init__(self, parent: Element) -> None:
        self._by_name: defaultdict[str, list[Element]] = defaultdict(list)
        for child in parent:
            self._by_name[_name(child.tag, parent.tag)].append(child)

    def all(self, *names: str) -> list[Element]:
        return [child for name in names for child in self._by_name.get(name, ())]

    def texts(self, *names: str) -> list[str]:
        return [text for child in self.all(*names) if (text := _content(child))]

    def text(self, *names: str) -> str:
        return next(iter(self.texts(*names)), "")


def read_strict(document: str, url: str | None) -> RawFeed:
    """Raises XMLSyntaxError unless the document is well-formed and within libxml2's limits."""
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]  # the stubs predate this value
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = etree.fromstring(document.encode(), parser)
    channel = root.find("{*}channel")
    items = [
        item
        for parent in (root, *root.iterfind("{*}channel"), *root.iterfind("{*}channel/{*}items"))
        for item in parent.iterchildren("{*}item", "{*}entry")
    ]
    if channel is None and not items and _name(root.tag) not in ("feed", "atom:feed"):
        raise SourceError("the XML holds no channel and no entries, so it is not a feed.")
    check_entry_count(items)
    head = _Children(root if channel is None else channel)
    authors = _authors(head, "atom:author")
    return RawFeed(
        title=head.text("title", "atom:title", "dc:title"),
        language=head.text("language", "dc:language") or root.get(f"{_XML}lang", ""),
        entries=[_entry(item, authors, url) for item in items],
    )


def _entry(item: Element, feed_authors: list[str], url: str | None) -> RawEntry:
    fields = _Children(item)
    guids = fields.all("guid", "atom:id", "id")
    bodies = fields.all("content:encoded", "atom:content", "content", "description")
    bodies += fields.all("atom:summary", "summary", "dc:description", "itunes:summary")
    for group in fields.all("media:group"):
        bodies += _Children(group).all("media:description")
    languages = (element.get(f"{_XML}lang") for element in (*bodies, item))
    base = _base(item, url)
    return RawEntry(
        id=fields.text("guid", "atom:id", "id") or item.get(f"{_RDF}about", ""),
        id_is_link=any(guid.get("isPermaLink", "true").lower() == "true" for guid in guids),
        title=fields.text("title", "atom:title", "dc:title"),
        bodies=[_html(body) for body in bodies] or fields.texts("media:description"),
        links=fields.texts("feedburner:origLink")
        + [_address(link, base) for link in page_links(fields.all("link", "atom:link"))],
        comments=fields.text("comments") or _replies(fields),
        authors=_authors(fields, "dc:creator")
        or _authors(fields, "author", "atom:author")
        or _authors(fields, "itunes:author")
        or [
            name
            for s in fields.all("atom:source")
            for name in _authors(_Children(s), "atom:author")
        ]
        or feed_authors,
        published=fields.texts(
            "pubDate", "pubdate", "atom:published", "published", "atom:issued", "dcterms:issued"
        )
        + fields.texts("dc:date"),
        updated=fields.texts("atom:updated", "updated", "atom:modified", "dcterms:modified"),
        language=fields.text("dc:language") or next(filter(None, languages), ""),
        source_title=fields.text("source") or item.findtext("{*}Source", "").strip(),  # Bing's
        categories=[
            (tag.get("domain") or tag.get("scheme") or "", tag.get("term") or _content(tag))
            for tag in fields.all("category", "atom:category", "dc:subject")
        ],
        base=base,
    )


@lru_cache(maxsize=1024)
def _name(tag: str, parent_tag: str = "") -> str:
    namespace, _, name = tag.lstrip("{").rpartition("}")
    known = _PREFIXES.get(namespace.lower().partition("//")[2].rstrip("/"))
    if known is not None:
        return known + name
    # Some publishers put the whole feed in a namespace of their own.
    return name if not namespace or parent_tag.startswith(f"{{{namespace}}}") else tag


def _content(element: Element) -> str:
    """The text, or the markup where XHTML stands inline."""
    return (_inner_markup(element) if len(element) else element.text or "").strip()


def _inner_markup(element: Element) -> str:
    # Written out here, since lxml would keep prefixes and <xhtml:p> is no paragraph in HTML.
    text = element.text or ""
    pieces = [text if element.tag == "description" else escape(text)]
    for child in element:
        name = child.tag.rpartition("}")[2]
        pieces.append(f"<{name}>{_inner_markup(child)}</{name}>{escape(child.tail or '')}")
    return "".join(pieces)


def _html(body: Element) -> str:
    content = _content(body)
    if body.get("mode") == "base64":
        with suppress(ValueError):
            content = b64decode(content).decode(errors="replace")
    if len(body) or not _name(body.tag).startswith("atom:"):
        return content
    return atom_body(content, body.get("type", "text"))


def _base(element: Element, outer: str | None) -> str | None:
    for holder in (*reversed(list(element.iterancestors())), element):
        outer = clean_link(holder.get(f"{_XML}base"), outer) or outer
    return outer


def _address(link: Element, base: str | None) -> str:
    address = link.get("href") or link.text or ""
    if own_base := link.get(f"{_XML}base"):
        return clean_link(address, clean_link(own_base, base)) or ""
    return address


def _replies(fields: _Children) -> str:
    for link in fields.all("atom:link"):
        if link.get("rel") == "replies" and link.get("type") == "text/html":
            return link.get("href", "")
    return ""


def _authors(fields: _Children, *names: str) -> list[str]:
    authors = (
        author.findtext("{*}name") if len(author) else author.text for author in fields.all(*names)
    )
    return [author for author in authors if author and author.strip()]
