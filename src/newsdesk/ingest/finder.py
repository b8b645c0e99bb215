"""Finds the feed behind an address that may be only a site's."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from urllib.parse import urljoin

from newsdesk.config.secrets import redact
from newsdesk.config.sources import Source
from newsdesk.config.urls import expand, secrets_of
from newsdesk.errors import SourceError
from newsdesk.ingest.discovery import feed_links
from newsdesk.ingest.feeds import parse_feed
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.http import Fetcher, FetchError, host_of
from newsdesk.ingest.polling import named_hosts
from newsdesk.records import Feed

USUAL_PLACES = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")
MAX_ADVERTISED = 5


def find_feed(
    template: str,
    listed: Sequence[Source],
    variables: Mapping[str, str],
    *,
    may_be_private: bool = True,
) -> tuple[str, Feed]:
    """The URL to write in sources.yaml, and the feed that was read from it."""
    url = expand(template, variables)
    named = named_hosts(listed, variables) | ({host_of(url)} if may_be_private else set())

    async def search() -> tuple[str, Feed]:
        async with Fetcher(named, {}) as fetcher:
            page = await fetcher.get(url)
            with suppress(SourceError):
                return template, parse_feed(page.body, page.url, page.charset)
            advertised = feed_links(page.body, page.url)[:MAX_ADVERTISED]
            for candidate in [*advertised, *(urljoin(page.url, place) for place in USUAL_PLACES)]:
                with suppress(SourceError):
                    # What a page advertises must neither read a variable nor write one's value.
                    if "${" not in candidate and (template == url or is_public(candidate)):
                        reply = await fetcher.get(candidate)
                        return candidate, parse_feed(reply.body, reply.url, reply.charset)
        raise SourceError(
            f"{host_of(url)}: that is not a feed, and no working feed was found on the site."
        )

    def is_public(candidate: str) -> bool:
        return redact(candidate, secrets_of(template, variables)) == candidate

    try:
        return asyncio.run(search())
    except FetchError as error:
        raise SourceError(f"{host_of(url)}: {with_advice(str(error), error.status, url)}") from None
