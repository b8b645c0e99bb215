"""Fetching web pages as a guest: by robots.txt, and with pauses between requests to a host."""

import asyncio
import math
import re
import time
from collections import defaultdict
from urllib.parse import urljoin, urlsplit

from protego import Protego

from newsdesk.ingest.http import (
    MAX_REDIRECTS,
    REDIRECTS,
    Fetcher,
    FetchError,
    Reply,
    host_of,
    redirect_target,
)

AGENT = "newsdesk"
PAUSE_SECONDS = 1.0
MAX_PAGE_SECONDS = 20
MAX_ROBOTS_BYTES = 512_000  # the least that RFC 9309 has a crawler read
AGENT_LINE = re.compile(r"^\s*user[- ]?agent[\s:]+([a-z_-]+).*", re.IGNORECASE)
ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.1"}
EXCLUDED = (
    "the site's robots.txt excludes this page, so it is not fetched. "
    "Look for the site's feed, sitemap or newsletter."
)


class Disallowed(Exception):
    """The site's robots.txt excludes the page."""


class OutOfTime(Exception):
    """The host's turn comes after the deadline."""


class Visitor:
    """Starts no visit after `deadline`, a reading of `time.monotonic`."""

    def __init__(self, fetcher: Fetcher, deadline: float = math.inf) -> None:
        self._fetcher = fetcher
        self._deadline = deadline
        self._visited: set[str] = set()
        self._robots: dict[str, asyncio.Task[Protego]] = {}
        self._last_request: dict[str, float] = defaultdict(lambda: float("-inf"))

    async def visit(self, url: str, deadline: float | None = None) -> Reply:
        """The page, after redirects. Each address on the way has its own rules and pause."""
        deadline = deadline or self._deadline
        for hop in range(MAX_REDIRECTS + 1):
            await self.admit(url, deadline, grace=MAX_PAGE_SECONDS if hop else 0)
            reply = await self._get(url, follow=False)
            if reply.status not in REDIRECTS:
                return reply
            url = redirect_target(reply)
        raise FetchError(f"the server redirected more than {MAX_REDIRECTS} times.")

    async def admit(self, url: str, deadline: float, grace: float = 0) -> None:
        """Returns when it is this address's turn, if robots.txt allows it."""
        rules = await self.rules(url, deadline)
        await self.check(url)
        host = urlsplit(url).netloc
        # The delay is between pages, or a long one would let no run get past robots.txt.
        delay = rules.crawl_delay(AGENT) if host in self._visited else 0
        pause = max(PAUSE_SECONDS, delay or 0)
        turn = max(time.monotonic(), self._last_request[host] + pause)
        if turn > deadline + grace:
            raise OutOfTime
        self._last_request[host] = turn
        self._visited.add(host)
        await asyncio.sleep(turn - time.monotonic())

    async def check(self, url: str) -> None:
        if not (await self.rules(url)).can_fetch(url, AGENT):
            raise Disallowed

    async def rules(self, url: str, deadline: float = math.inf) -> Protego:
        host_of(url)  # refuses what is no web address
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            if time.monotonic() > deadline + MAX_PAGE_SECONDS:
                raise OutOfTime
            self._robots[address] = asyncio.create_task(self._read_rules(address))
        return await self._robots[address]

    async def _read_rules(self, address: str) -> Protego:
        """A site without the file allows everything. One that cannot say allows nothing yet."""
        try:
            body = (await self._get(address, follow=True)).body
        except FetchError as error:
            if error.passing or (error.status or 0) < 300:
                raise
            body = b""
        return _parse_rules(body)

    async def _get(self, url: str, *, follow: bool) -> Reply:
        host = urlsplit(url).netloc
        try:
            async with asyncio.timeout(MAX_PAGE_SECONDS):
                if follow:
                    return await self._fetcher.get(url, lambda _: ACCEPT)
                return await self._fetcher.get_once(url, ACCEPT)
        except TimeoutError:
            raise FetchError(f"{host_of(url)} took too long to answer.", passing=True) from None
        finally:
            self._last_request[host] = max(self._last_request[host], time.monotonic())


def _parse_rules(body: bytes) -> Protego:
    def whole_name(line: re.Match[str]) -> str:
        """Protego takes a group for "news" as ours, and none for "newsdesk/1.0"."""
        return f"User-agent: {AGENT if line[1].lower() == AGENT else 'other'}"

    lines = body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "replace").splitlines()
    if len(body) > MAX_ROBOTS_BYTES:
        lines.pop()  # cut short, a rule would cover more than it should
    return Protego.parse("\n".join(AGENT_LINE.sub(whole_name, line) for line in lines))
