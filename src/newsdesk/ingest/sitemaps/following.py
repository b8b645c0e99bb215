"""Turns a downloaded sitemap into a feed, with as few further requests as will do."""

import asyncio
import time
from hashlib import sha256
from typing import NamedTuple

from newsdesk import clock
from newsdesk.config.secrets import Secret, redact, redact_bytes
from newsdesk.errors import SourceError
from newsdesk.ingest.articles.page import NoArticle
from newsdesk.ingest.http import Fetcher, FetchError, Reply, validators_of, with_credentials
from newsdesk.ingest.links import link_path
from newsdesk.ingest.sitemaps import recent
from newsdesk.ingest.sitemaps.memory import History, Memory, Part, digest_of
from newsdesk.ingest.sitemaps.reader import Address, Sitemap, entry_of, read_sitemap, unzipped
from newsdesk.ingest.sitemaps.titles import describe_page
from newsdesk.ingest.visits import Disallowed, OutOfTime, Visitor
from newsdesk.phrasing import counted
from newsdesk.records import Category, Entry, Feed, Skipped

SECONDS_FOR_TITLES = 60
MAX_DEPTH = 2  # the protocol has no index of indexes, but sites do
MAX_REQUESTS = 2 * recent.MAX_PARTS


class Followed(NamedTuple):
    feed: Feed | None  # None where no part of an index has changed
    known: int  # recent addresses that an earlier poll dealt with
    memory: str
    is_settled: bool  # nothing can be new for as long as the sitemap itself is unchanged
    notice: str | None


class Follower:
    """One poll of one sitemap."""

    def __init__(
        self, fetcher: Fetcher, visitor: Visitor, secrets: list[Secret], history: History
    ) -> None:
        self._fetcher = fetcher
        self._visitor = visitor
        self._secrets = secrets
        self._history = history
        self._before = Memory.load(history.memory())
        self._parts: dict[str, Part] = {}
        self._failures: list[str] = []
        self._is_settled = True
        self._url = ""

    async def follow(self, reply: Reply, max_pages: int | None = None) -> Followed:
        """Raises SourceError if nothing could be read. The reply's body is unzipped."""
        self._url, before = reply.url, self._before
        sitemaps = await self._leaves(await _read(reply), depth=1)
        if self._failures and not any(part.digest for part in self._parts.values()):
            raise SourceError(f"no sitemap of its index could be read: {self._failures[0]}")
        notices = [
            f"{counted(len(self._failures), 'sitemap')} of its index could not be read: {cause}"
            for cause in self._failures[:1]
        ]
        if not sitemaps:
            memory = Memory(False, before.newest, self._parts, before.seen).dump()
            return Followed(None, 0, memory, self._is_settled, " ".join(notices) or None)

        by_link = {a.link: a for s in sitemaps for a in s.addresses if link_path(a.link).strip("/")}
        by_link |= {a.link: a for s in sitemaps for a in s.addresses if a.has_title}
        listed = list(by_link.values())
        newest = recent.newest_time(listed, clock.now())
        fresh = recent.recent(listed, before.newest or newest)
        entries = [self._entry(a, a.news or Entry()) for a in recent.titled(fresh, before.newest)]

        seen = set(before.seen)
        digests = {a.link: digest_of(a.link) for a in listed if not a.has_title}
        bare = [address for address in fresh if not address.has_title]
        unseen = {redact(a.link, self._secrets): a for a in bare if digests[a.link] not in seen}
        stored = self._history.stored_links(list(unseen))
        unknown = [address for link, address in unseen.items() if link not in stored]
        wanted = recent.worth_fetching(unknown, before.is_first)[:max_pages]
        fetched, skipped, waiting = await self._fetch_titles(wanted)
        known = len(bare) - len(unknown)
        if skipped and not (entries or fetched or known):
            raise SourceError(
                f"the sitemap has no titles, and its pages gave none: {skipped[0].reason}. "
                'Try the page that lists the articles, under "page:".'
            )
        if waiting:
            notices.append(f"{counted(len(waiting), 'title')} will be fetched in a later run.")
        if not before.is_first and len(wanted) < len(unknown):
            passed = counted(len(unknown) - len(wanted), "new address was", "new addresses were")
            notices.append(f"{passed} passed over as an archive.")
        settled = [d for link, d in digests.items() if d not in seen and link not in waiting]
        parts = {} if waiting else self._parts
        memory = Memory(False, max(newest, before.newest), parts, before.seen + settled).dump()
        title = redact(next((s.title for s in sitemaps if s.title), ""), self._secrets)
        feed = Feed(title, entries + fetched, skipped)
        return Followed(
            feed, known, memory, self._is_settled and not waiting, " ".join(notices) or None
        )

    async def _leaves(self, sitemap: Sitemap, depth: int) -> list[Sitemap]:
        """The sitemap itself, or those recent parts of an index that have changed."""
        if not sitemap.is_index:
            return [sitemap]
        leaves = []
        for address in recent.recent_parts(sitemap.addresses, self._before.newest, clock.now()):
            is_repeat = digest_of(address.link) in self._parts
            if is_repeat or depth > MAX_DEPTH or len(self._parts) >= MAX_REQUESTS:
                continue
            try:
                if part := await self._changed_part(address):
                    leaves += await self._leaves(part, depth + 1)
            except SourceError as error:
                self._failures.append(redact(str(error), self._secrets))
                self._is_settled = False
        return leaves

    async def _changed_part(self, address: Address) -> Sitemap | None:
        key = digest_of(address.link)
        old = self._before.parts.get(key, Part())
        # A day without a time stays the same while the day's articles are added.
        listed = None if (address.modified or "").endswith("T00:00:00Z") else address.modified
        self._is_settled &= bool(listed)
        if listed and listed == old.listed:
            self._parts[key] = old
            return None
        self._parts[key] = Part()
        asked = {"If-None-Match": old.etag, "If-Modified-Since": old.last_modified}
        headers = {name: value for name, value in asked.items() if value}
        reply = await self._fetcher.get(
            with_credentials(address.link, self._url), lambda _: headers
        )
        digest = old.digest if reply.status == 304 else sha256(reply.body).hexdigest()
        if digest == old.digest:  # a cache may lag behind the index, so its time is not noted
            self._parts[key] = old
            self._is_settled = False
            return None
        part = await _read(reply)
        self._is_settled &= not part.is_index
        if not part.is_index:  # whose own parts may change without it
            self._parts[key] = Part(listed, *validators_of(reply, self._secrets), digest)
        return part

    async def _fetch_titles(
        self, addresses: list[Address]
    ) -> tuple[list[Entry], list[Skipped], set[str]]:
        """The entries, the pages that will never give one, and the links to try again."""
        deadline = time.monotonic() + SECONDS_FOR_TITLES
        entries, skipped, waiting = [], [], set()
        for address in addresses:
            place = redact(link_path(address.link), self._secrets)[:200]
            try:
                url = with_credentials(address.link, self._url)
                reply = await self._visitor.visit(url, deadline)
                page = describe_page(redact_bytes(reply.body, self._secrets), reply.charset)
            except OutOfTime:
                waiting.add(address.link)
            except Disallowed:
                skipped.append(Skipped(place, "robots.txt excludes the page"))
            except (FetchError, NoArticle) as error:
                skipped.append(Skipped(place, redact(str(error), self._secrets).rstrip(".")))
                if isinstance(error, FetchError) and error.passing:
                    waiting.add(address.link)
            else:
                if page.title:
                    entries.append(self._entry(address, page))
                else:
                    skipped.append(Skipped(place, "the page has no title"))
        return entries, skipped, waiting

    def _entry(self, address: Address, described: Entry) -> Entry:
        entry = entry_of(address, described)
        tags = (Category("", redact(tag.term, self._secrets)) for tag in entry.categories)
        return entry._replace(
            link=redact(address.link, self._secrets),
            title=redact(entry.title, self._secrets),
            categories=tuple(tags),
        )


async def _read(reply: Reply) -> Sitemap:
    """In a thread, or a large one would use up the time of the other sources' requests."""
    return await asyncio.to_thread(
        lambda: read_sitemap(unzipped(reply.body), reply.url, reply.charset)
    )
