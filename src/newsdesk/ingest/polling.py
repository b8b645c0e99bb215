"""One round of conditional requests to the feeds that have a URL."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from yarl import URL

from newsdesk import clock
from newsdesk.config.secrets import Secret, redact, redact_bytes
from newsdesk.config.sources import Source
from newsdesk.config.urls import could_hold_secret, expand, secrets_of, split_web_url
from newsdesk.errors import SourceError
from newsdesk.files import fingerprint
from newsdesk.ingest.dates import parse_time
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.http import Fetcher, FetchError, HostAskedToWait, Reply, host_of
from newsdesk.ingest.spool import Extent, Spool
from newsdesk.records import SourceState

ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"


class Download(NamedTuple):
    """Where in the spool a feed's bytes are, with every secret of its URL removed."""

    body: Extent
    url: str | None = None
    charset: str | None = None


class Polled(NamedTuple):
    state: SourceState  # to be saved only if the download turns out to be a feed
    http_status: int
    download: Download | None  # None where nothing changed
    notice: str | None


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
) -> list[Polled | Failure]:
    async def poll_all() -> list[Polled | Failure]:
        async with Fetcher(
            named_hosts((source for source, _ in feeds), variables), waits
        ) as fetcher:
            polls = [
                asyncio.create_task(_poll(fetcher, source.url or "", state, variables, spool))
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
    fetcher: Fetcher, template: str, state: SourceState, variables: Mapping[str, str], spool: Spool
) -> Polled | Failure:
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
        return {"Accept": ACCEPT} | {name: value for name, value in own.items() if value}

    try:
        reply = await fetcher.get(state.moved_to or url, headers_for)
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
    body = redact_bytes(reply.body, secrets)
    digest = sha256(body + str(reply.charset).encode()).hexdigest()
    download = None
    if digest != last_digest:
        download = Download(spool.add(body), redact(reply.url, secrets), reply.charset)
    etag, modified = (_validator(reply, name, secrets) for name in ("ETag", "Last-Modified"))
    if modified and (parse_time(modified) or "") > clock.now():
        modified = None  # or every change until that date could be answered with 304
    state = state._replace(etag=etag, last_modified=modified, body_digest=f"{digest} {address}")
    return Polled(state, reply.status, download, notice)


def _address_digest(url: URL) -> str:
    return fingerprint(url.scheme, url.user, url.host_port_subcomponent, url.raw_path_qs)


def _validator(reply: Reply, header: str, secrets: list[Secret]) -> str | None:
    value = reply.headers.get(header, "")
    usable = value.isascii() and value.isprintable() and redact(value, secrets) == value
    return value if value and usable else None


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
