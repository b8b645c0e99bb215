"""What to take from a sitemap, which lists a site's whole archive where a feed lists its news."""

import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import urlsplit

from newsdesk import clock
from newsdesk.errors import SourceError
from newsdesk.ingest.sitemaps.reader import Address, Sitemap, entry_of
from newsdesk.records import Feed

RECENT_DAYS = 7
MAX_PARTS = 8  # of an index, in one poll
MAX_TITLED = 1000  # Google's limit for one news sitemap
MAX_FIRST_DATED = 50  # pages fetched for their titles when a sitemap is first read
MAX_FIRST_UNDATED = 10
MAX_WAITING = 500  # more new addresses at once are a site that has moved its archive
_NO_ARTICLES = re.compile(
    r"(?<![a-z])(?:tags?|categor(?:y|ies)|taxonomies|authors?|users|attachments?|images?)(?![a-z])"
    r"|(?<![a-z])pages?[-_]sitemap|posts-page",
    re.I,
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d\d){0,2}(?!\d)")


def newest_time(addresses: Sequence[Address], now: str) -> str:
    """A time in the future is a mistake, and must not make all the rest look old."""
    limit = clock.shifted(now, days=1)
    return max((time for a in addresses if (time := a.changed) <= limit), default="")


def recent(addresses: Sequence[Address], newest: str) -> list[Address]:
    """Those from the week before `newest` onwards, latest first, and then the undated ones."""
    since = clock.shifted(newest, days=-RECENT_DAYS) if newest else ""
    kept = [address for address in addresses if (address.changed or since) >= since]
    return sorted(kept, key=lambda a: (a.news and a.news.published) or a.changed, reverse=True)


def is_about_news(link: str) -> bool:
    return bool(re.search(r"news(?!letter)", _place(link), re.I))


def recent_parts(parts: Sequence[Address], last_newest: str, now: str) -> list[Address]:
    """The sitemaps of an index that can hold new articles, the likeliest first."""
    parts = [part for part in parts if not _NO_ARTICLES.search(_place(part.link))] or parts
    newest = newest_time(parts, now)
    parts = recent(parts, min(newest, last_newest or newest))
    series: dict[tuple[str, str], list[Address]] = defaultdict(list)
    for part in parts:
        series[re.sub(r"\d+", "", part.link), part.changed].append(part)
    chosen = []
    for (_, changed), members in series.items():
        members.sort(key=lambda part: [int(n) for n in re.findall(r"\d{1,18}", part.link)])
        if all(_YEAR.search(_place(part.link)) for part in members):
            chosen += members[:-3:-1]
        elif len(members) > 3 and (len(parts) > MAX_PARTS or not changed):
            chosen += [members[-1], members[0], members[-2]]  # sites count from either end
        else:
            chosen += members
    return sorted(chosen, key=lambda part: not is_about_news(part.link))[:MAX_PARTS]


def titled(addresses: Sequence[Address], last_newest: str) -> list[Address]:
    """Of recent addresses, those that need no request. All that is new since the last poll fits."""
    return [
        address
        for n, address in enumerate(a for a in addresses if a.has_title)
        if n < MAX_TITLED or "" < last_newest < ((address.news and address.news.published) or "")
    ]


def worth_fetching(unknown: Sequence[Address], is_first: bool) -> list[Address]:
    """Of recent addresses without a title that were never seen, those to ask for one."""
    dated = [address for address in unknown if address.changed]
    undated = [address for address in unknown if not address.changed]
    if not is_first and len(unknown) <= MAX_WAITING:
        return dated + undated
    if dated:
        return dated[: MAX_FIRST_DATED if is_first else MAX_WAITING]
    half = MAX_FIRST_UNDATED // 2  # nothing says at which end the new ones are
    return undated[:half] + undated[half:][-half:]


def saved_feed(sitemap: Sitemap, now: str) -> Feed:
    """A sitemap in a file, for which nothing is fetched."""
    described = [address for address in sitemap.addresses if address.has_title]
    if sitemap.addresses and not described:
        raise SourceError('this sitemap has no titles. Name its address under "url:".')
    chosen = titled(recent(described, newest_time(described, now)), "")
    return Feed(sitemap.title, [entry_of(a, a.news) for a in chosen if a.news], [])


def _place(link: str) -> str:
    address = urlsplit(link)
    return f"{address.path}?{address.query}"
