"""One round of conditional requests to the feeds that have a URL."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from yarl import URL

from newsdesk.config.secrets import redact, redact_bytes
from newsdesk.config.sources import Source
from newsdesk.config.urls import could_hold_secret, expand, secrets_of, split_web_url
from newsdesk.errors import NewsdeskError, SourceError
from newsdesk.files import fingerprint
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.http import Fetcher, FetchError, HostAskedToWait, Reply, host_of, validators_of
from newsdesk.ingest.sitemaps.following import Followed, Follower
from newsdesk.ingest.sitemaps.memory import History
from newsdesk.ingest.sitemaps.reader import is_sitemap, unzipped
from newsdesk.ingest.spool import Extent, Spool
from newsdesk.ingest.visits import ACCEPT as ACCEPT_PAGE
from newsdesk.ingest.visits import EXCLUDED, Disallowed, OutOfTime, Visitor
from newsdesk.records import SourceState

ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"
MAX_SECONDS_FOR_TURN = 120  # that a page waits for others on its host


class Download(NamedTuple):
    """Where in the spool a feed's bytes are, with every secret of its URL removed."""

    body: Extent
    url: str | None = None
    charset: str | None = None
    is_page: bool = False
    links: str | None = None


class Polled(NamedTuple):
    state: SourceState  # to be saved only if the download turns out to be a feed
    http_status: int
    download: Download | None  # None where nothing changed
    notice: str | None
    sitemap: Followed | None = None  # in place of a download


class Failure(NamedTuple):
    outcome: str
    cause: str
    http_status: int | None = None


def named_hosts(sources: Iterable[Source], variables: Mapping[str, str]) -> set[str]:
    hosts = set()
    for source in sources:
        with suppress(SourceError):  # reported when that source is polled
            hosts.add(host_of(expand(source.url or "", variables)))
    return hosts


def poll_feeds(
    feeds: Sequence[tuple[Source, SourceState]],
    variables: Mapping[str, str],
    waits: dict[str, str],
    progress: Callable[[str], None],
    spool: Spool,
    history_of: Callable[[SourceState], History] = lambda _: History(),
) -> list[Polled | Failure]:
    async def poll_all() -> list[Polled | Failure]:
        async with Fetcher(
            named_hosts((source for source, _ in feeds), variables), waits
        ) as fetcher:
            visitor = Visitor(fetcher)
            polls = [
                asyncio.create_task(
                    _poll(fetcher, visitor, source, state, variables, spool, history_of(state))
                )
                for source, state in feeds
            ]
            try:
                for done, poll in enumerate(asyncio.as_completed(polls), 1):
                    await poll
                    progress(f"fetched {done} of {len(feeds)} feeds")
            finally:  # after a full disk, each of the others would print a traceback
                for task in polls:
                    task.cancel()
                await asyncio.gather(*polls, return_exceptions=True)
            return [poll.result() for poll in polls]

    return asyncio.run(poll_all())


async def _poll(
    fetcher: Fetcher,
    visitor: Visitor,
    source: Source,
    state: SourceState,
    variables: Mapping[str, str],
    spool: Spool,
    history: History,
) -> Polled | Failure:
    template = source.url or ""
    if state.gone:
        return Failure("gone", with_advice("the server answered 410 Gone.", 410, None))
    try:
        url = expand(template, variables)
    except SourceError as error:
        return Failure("failed", str(error))
    if url.startswith("opml:"):
        return Failure(
            "failed",
            "this line of the OPML file links to another list or a page, which is not fetched. "
            'Delete the line. To follow that list, save it and name it under "opml:".',
        )
    if not split_web_url(url):
        return Failure("failed", "its URL is not an http or https address.")
    secrets = secrets_of(template, variables)
    # The digest has two parts: of the last body, and of the address that gave it.
    last_digest, _, issuer = (state.body_digest or "").partition(" ")
    validators = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}

    def headers_for(hop: URL) -> dict[str, str]:
        """Any other address could answer 304 about a feed that was never read."""
        own = validators if _address_digest(hop) == issuer else {}
        accept = ACCEPT_PAGE if source.is_page else {"Accept": ACCEPT}
        return accept | {name: value for name, value in own.items() if value}

    async def admit(hop: str) -> None:
        await visitor.admit(hop, time.monotonic() + MAX_SECONDS_FOR_TURN)

    try:
        reply = await fetcher.get(
            state.moved_to or url, headers_for, admit if source.is_page else None
        )
    except Disallowed:
        return Failure("failed", EXCLUDED)
    except OutOfTime:
        return Failure(
            "deferred",
            "the site's robots.txt asks for a longer pause between pages than a run waits.",
        )
    except HostAskedToWait as error:
        return Failure("deferred", str(error))
    except FetchError as error:
        cause = with_advice(redact(str(error), secrets), error.status, url)
        return Failure("gone" if error.status == 410 else "failed", cause, error.status)
    address = _address_digest(URL(reply.url))
    if reply.status == 304 and address != issuer:
        return Failure("failed", "the server answered 304 Not Modified to a first request.", 304)
    state, notice = _follow_move(
        state, reply, is_plain=template == url and not could_hold_secret(url)
    )
    if reply.status == 304:
        return Polled(state, reply.status, None, notice)
    try:
        reply = replace(reply, body=unzipped(reply.body))
        body = redact_bytes(reply.body, secrets)
        digest = sha256(body + str(reply.charset).encode()).hexdigest()
        etag, modified = validators_of(reply, secrets)
        state = state._replace(etag=etag, last_modified=modified, body_digest=f"{digest} {address}")
        if digest == last_digest:
            return Polled(state, reply.status, None, notice)
        if source.is_page or not is_sitemap(body, reply.charset):
            base = redact(reply.url, secrets)
            download = Download(spool.add(body), base, reply.charset, source.is_page, source.links)
            return Polled(state, reply.status, download, notice)
        sitemap = await Follower(fetcher, visitor, secrets, history).follow(reply)
    except SourceError as error:
        return Failure("failed", with_advice(str(error), None, url), reply.status)
    except NewsdeskError:  # such as a full disk, which is no fault of this source
        raise
    except Exception as error:  # even a fault of ours with one sitemap must not stop the rest
        return Failure("failed", f"it could not be read ({type(error).__name__}).", reply.status)
    if not sitemap.is_settled:  # so the next poll must read it, changed or not
        state = state._replace(etag=None, last_modified=None, body_digest=f"- {address}")
    notice = " ".join(filter(None, (notice, sitemap.notice))) or None
    return Polled(state, reply.status, None, notice, sitemap)


def _address_digest(url: URL) -> str:
    return fingerprint(url.scheme, url.user, url.host_port_subcomponent, url.raw_path_qs)


def _follow_move(
    state: SourceState, reply: Reply, is_plain: bool
) -> tuple[SourceState, str | None]:
    if reply.moved_to and not (is_plain and not could_hold_secret(reply.moved_to)):
        return state, (
            f"it has moved permanently, to an address on {host_of(reply.moved_to)} that is not "
            "kept because a URL could hold a secret. Update sources.yaml."
        )
    state = state._replace(moved_to=reply.moved_to or state.moved_to)
    return (
        state,
        state.moved_to and f"it has moved permanently to {state.moved_to}. Update sources.yaml.",
    )
