"""What a page says of itself in JSON-LD, meta tags and microdata."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml.html import HtmlElement

from newsdesk.ingest.dates import parse_time

_EARLIEST = "1990"  # before the web come only placeholders, such as the Unix epoch
_PUBLISHED = (
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished",
    "article:published", "article.published", "parsely-pub-date", "sailthru.date", "pubdate",
    "publishdate", "publish-date", "publish_date", "published_time", "published_at", "pub_date",
    "dc.date.issued", "dcterms.issued", "citation_publication_date", "dcterms.created", "dc.date",
    "dcterms.date", "date",
)  # fmt: skip
_MARKED_TIMES = (
    "//*[@itemprop='datePublished']/@datetime | //*[@itemprop='datePublished']/@content"
    " | //time[@pubdate or contains(@class, 'publish') or contains(@class, 'entry-date')]/@datetime"
    " | //abbr[contains(@class, 'published')]/@title"
)
_ARTICLE_TYPE = re.compile("Article|Posting|Report|ClaimReview")
_DATE_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)\b")


class Metadata(NamedTuple):
    title: str
    published: str | None
    is_article: bool
    is_video: bool
    is_listing: bool
    is_paid: bool
    stated_words: int  # 0 where the page gives no word count


def read_metadata(page: HtmlElement) -> Metadata:
    tags: dict[str, str] = {}
    for tag in page.iter("meta"):
        name = tag.get("property") or tag.get("name") or tag.get("itemprop") or ""
        tags.setdefault(name.lower(), tag.get("content", ""))
    things = list(_linked_data(page))
    articles = [thing for thing in things if _ARTICLE_TYPE.search(str(thing.get("@type")))]
    types = " ".join(str(thing.get("@type")) for thing in things)
    pages = [thing for thing in things if "WebPage" in str(thing.get("@type"))]
    kind = tags.get("og:type", "").lower()
    counts = (str(article.get("wordCount")) for article in articles)
    return Metadata(
        title=(page.findtext(".//title") or "").strip(),
        published=_published(page, tags, articles + pages),
        is_article=bool(articles) or kind == "article",
        is_video=kind.startswith("video") or ("VideoObject" in types and not articles),
        is_listing=not articles and ("CollectionPage" in types or "SearchResultsPage" in types),
        is_paid=tags.get("article:content_tier") == "locked"
        or any(str(thing.get("isAccessibleForFree")).lower() == "false" for thing in things),
        stated_words=next((int(n) for n in counts if n.isdecimal() and len(n) < 7), 0),
    )


def _linked_data(page: HtmlElement) -> Iterator[dict[str, Any]]:
    for script in page.iter("script"):
        if script.get("type") != "application/ld+json":
            continue
        try:
            found = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        if isinstance(found, dict) and isinstance(found.get("@graph"), list):
            found = found["@graph"]
        for thing in found if isinstance(found, list) else [found]:
            if isinstance(thing, dict):
                yield thing


def _published(page: HtmlElement, tags: dict[str, str], things: list[dict[str, Any]]) -> str | None:
    stated = [str(thing.get("datePublished", "")) for thing in things[:5]]
    stated += [tags[name] for name in _PUBLISHED if name in tags]
    times = _times(stated) or _times(page.xpath(_MARKED_TIMES)[:1])
    if not times:
        # Among several unmarked times, any may be that of a comment or of another article.
        unmarked = set(page.xpath("//article//time[not(contains(@class, 'updated'))]/@datetime"))
        times = _times(list(unmarked)) if len(unmarked) == 1 else []
    if not times and (day := _DATE_IN_ADDRESS.search(tags.get("og:url", ""))):
        times = _times(["-".join(day.groups())])
    return times[0] if times else None


def _times(stated: list[str]) -> list[str]:
    """The real times among these: first those with a zone, then those with a time of day."""
    by_precision = sorted(stated, key=lambda text: (not _has_zone(text), ":" not in text))
    return [time for time in map(parse_time, by_precision) if time and time >= _EARLIEST]


def _has_zone(text: str) -> bool:
    return re.search(r":\d\d(?:\.\d+)? ?(?:Z|[+-]\d\d)", text) is not None
