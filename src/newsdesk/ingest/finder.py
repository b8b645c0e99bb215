"""Finds the best way to follow an address: a feed, a news sitemap, or else the page itself."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple
from urllib.parse import urljoin

from newsdesk.config.secrets import redact, redact_bytes
from newsdesk.config.sources import Source
from newsdesk.config.urls import expand, secrets_of
from newsdesk.errors import SourceError
from newsdesk.ingest.discovery import feed_links
from newsdesk.ingest.feeds import parse_feed
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.http import Fetcher, FetchError, Reply, host_of
from newsdesk.ingest.links import link_path
from newsdesk.ingest.listings import parse_listing
from newsdesk.ingest.polling import named_hosts
from newsdesk.ingest.sitemaps.following import Follower
from newsdesk.ingest.sitemaps.memory import History
from newsdesk.ingest.sitemaps.reader import is_sitemap, read_sitemap, unzipped
from newsdesk.ingest.sitemaps.recent import is_about_news
from newsdesk.ingest.visits import EXCLUDED, Disallowed, Visitor
from newsdesk.records import Feed

USUAL_PLACES = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")
MAX_ADVERTISED = 5
PREVIEW_ITEMS = 5


class Found(NamedTuple):
    kind: Literal["feed", "sitemap", "page"]
    url: str  # to write in sources.yaml
    feed: Feed  # what was read from it, without the address's secrets


def find_source(
    template: str,
    listed: Sequence[Source],
    variables: Mapping[str, str],
    *,
    may_be_private: bool = True,
    as_page: bool = False,
    links: str | None = None,
) -> Found:
    url = expand(template, variables)
    named = named_hosts(listed, variables) | ({host_of(url)} if may_be_private else set())

    async def search() -> Found:
        async with Fetcher(named, {}) as fetcher:
            finder = _Finder(fetcher, template, variables)
            return await (finder.page(links) if as_page or links else finder.best())

    try:
        return asyncio.run(search())
    except Disallowed:
        raise SourceError(f"{host_of(url)}: {EXCLUDED}") from None
    except FetchError as error:
        raise SourceError(f"{host_of(url)}: {with_advice(str(error), error.status, url)}") from None
    except SourceError as error:
        raise SourceError(f"{host_of(url)}: {error}") from None


class _Finder:
    def __init__(self, fetcher: Fetcher, template: str, variables: Mapping[str, str]) -> None:
        self._fetcher = fetcher
        self._visitor = Visitor(fetcher)
        self._template = template
        self._url = expand(template, variables)
        self._secrets = secrets_of(template, variables)

    async def best(self) -> Found:
        reply = await self._get(self._url)
        if is_sitemap(reply.body, reply.charset):
            return Found("sitemap", self._template, await self._follow(reply, PREVIEW_ITEMS))
        with suppress(SourceError):
            return Found("feed", self._template, parse_feed(*self._redacted(reply)))
        if found := await self._advertised_feed(reply) or await self._news_sitemap(reply.url):
            return found
        for address in (self._url, reply.url):
            await self._visitor.check(address)
        try:
            return Found("page", self._template, parse_listing(*self._redacted(reply)))
        except SourceError as error:
            raise SourceError(
                f"no working feed or news sitemap was found on the site, and {error}"
            ) from None

    async def page(self, links: str | None) -> Found:
        reply = await self._fetcher.get(self._url, admit=self._visitor.check)
        return Found("page", self._template, parse_listing(*self._redacted(reply), links))

    async def _advertised_feed(self, page: Reply) -> Found | None:
        advertised = feed_links(page.body, page.url)[:MAX_ADVERTISED]
        usual = (urljoin(page.url, place) for place in USUAL_PLACES)
        for candidate in filter(self._may_be_written, [*advertised, *usual]):
            with suppress(SourceError):
                reply = await self._get(candidate)
                return Found("feed", candidate, parse_feed(*self._redacted(reply)))
        return None

    async def _news_sitemap(self, url: str) -> Found | None:
        """One that robots.txt names, or that is part of an index which it names."""
        try:
            named = [urljoin(url, link) for link in (await self._visitor.rules(url)).sitemaps]
        except (SourceError, ValueError):
            return None
        candidates = sorted(named, key=lambda link: not is_about_news(link))
        for _ in range(MAX_ADVERTISED):
            if not (candidates := list(filter(self._may_be_written, candidates))):
                break
            candidate = candidates.pop(0)
            with suppress(SourceError):
                reply = await self._get(candidate)
                sitemap = read_sitemap(reply.body, reply.url, reply.charset)
                if sitemap.is_index and not is_about_news(candidate):
                    parts = [a.link for a in sitemap.addresses if is_about_news(a.link)]
                    # A part with a number or a date will be replaced, so its index is followed.
                    lasting = [link for link in parts if not re.search(r"\d", link_path(link))]
                    if lasting or not parts:
                        candidates = lasting + candidates
                        continue
                if (feed := await self._follow(reply, max_pages=0)).entries:
                    return Found("sitemap", candidate, feed)
        return None

    async def _follow(self, reply: Reply, max_pages: int) -> Feed:
        follower = Follower(self._fetcher, self._visitor, self._secrets, History())
        return (await follower.follow(reply, max_pages)).feed or Feed("", [], [])

    async def _get(self, url: str) -> Reply:
        reply = await self._fetcher.get(url)
        return replace(reply, body=unzipped(reply.body))

    def _redacted(self, reply: Reply) -> tuple[bytes, str, str | None]:
        secrets = self._secrets
        return redact_bytes(reply.body, secrets), redact(reply.url, secrets), reply.charset

    def _may_be_written(self, candidate: str) -> bool:
        """What a site advertises must neither read a variable nor write one's value."""
        is_public = redact(candidate, self._secrets) == candidate
        return "${" not in candidate and (self._template == self._url or is_public)
