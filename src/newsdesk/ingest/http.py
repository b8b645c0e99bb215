"""Polite, bounded HTTP. No message from here holds more of a URL than its host."""

import asyncio
import ipaddress
import socket
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, Self
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp.abc import ResolveResult
from yarl import URL

from newsdesk import __version__, clock
from newsdesk.config.secrets import Secret, redact
from newsdesk.errors import SourceError
from newsdesk.ingest.dates import parse_time
from newsdesk.ingest.spool import Extent, Spool
from newsdesk.records import MAX_WAIT_DAYS

USER_AGENT = f"newsdesk/{__version__} (feed reader)"
MAX_BYTES = 32_000_000  # after decompression
MAX_BYTES_IN_MEMORY = 1_000_000  # of a reply that is still arriving
MAX_REDIRECTS = 8
MAX_SECONDS = 60  # for one request, however slowly its bytes trickle in
MAX_SILENCE_SECONDS = 20
# A host that has let all its connections time out gets little patience, and in the end none.
PROBE_SECONDS = 1
MAX_UNANSWERED = 32
CONNECTIONS = 100
CONNECTIONS_PER_HOST = 4
RETRY_PAUSES = (0.5, 1.5)
REDIRECTS = {301, 302, 303, 307, 308}
PERMANENT_REDIRECTS = {301, 308}


class FetchError(SourceError):
    def __init__(self, cause: str, status: int | None = None, *, passing: bool = False) -> None:
        super().__init__(cause)
        self.status = status
        self.passing = passing  # another try may well succeed


class HostAskedToWait(FetchError):
    """No request was made, because of an earlier Retry-After."""


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    charset: str | None
    body: bytes
    moved_to: str | None = None  # where permanent redirects alone lead


class Fetcher:
    """Fetches URLs. Only `named_hosts` may be at a private address.

    `waits` maps a host to the time before which it wants no request, and is updated in place.
    """

    def __init__(
        self,
        named_hosts: Collection[str],
        waits: dict[str, str],
        retry_pauses: Collection[float] = RETRY_PAUSES,
    ) -> None:
        self._retry_pauses = retry_pauses
        self._proxies = {
            scheme: URL(url if "://" in url else f"http://{url}")
            for scheme, url in getproxies().items()
            if scheme in ("http", "https")
        }
        self._named_hosts = set(named_hosts)
        self._proxy_hosts = {url.raw_host or "" for url in self._proxies.values()}
        self._waits = waits
        self._unanswered: Counter[str] = Counter()  # time-outs since each host's last answer
        self._slots = asyncio.Semaphore(CONNECTIONS)
        self._host_slots: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(CONNECTIONS_PER_HOST)
        )

    async def __aenter__(self) -> Self:
        self._resolver = _PublicResolver(self._named_hosts | self._proxy_hosts)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, resolver=self._resolver),
            timeout=aiohttp.ClientTimeout(
                total=MAX_SECONDS, sock_connect=MAX_SILENCE_SECONDS, sock_read=MAX_SILENCE_SECONDS
            ),
            headers={"User-Agent": USER_AGENT},
            max_field_size=65_536,  # real sites send policy headers above the default 8 kB
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def get(
        self,
        url: str,
        headers_for: Callable[[URL], Mapping[str, str]] = lambda _: {},
        admit: Callable[[str], Awaitable[None]] | None = None,
    ) -> Reply:
        """The final 2xx or 304 reply, after redirects and retries. Anything else is an error.

        `admit` is awaited before each address on the way, and may refuse it.
        """
        moved_to, permanent = None, True
        for _ in range(MAX_REDIRECTS + 1):
            if admit:
                await admit(url)
            try:
                reply = await self.get_once(url, headers_for(_web_url(url)))
            except FetchError as error:
                if error.status == 410 and not permanent:
                    error.status = 404  # only the stand-in is gone for good, not what was asked for
                raise
            if reply.status not in REDIRECTS:
                return replace(reply, moved_to=moved_to)
            url = redirect_target(reply)
            if permanent := permanent and reply.status in PERMANENT_REDIRECTS:
                moved_to = url
        raise FetchError(f"the server redirected more than {MAX_REDIRECTS} times.")

    async def get_once(self, url: str, headers: Mapping[str, str] | None = None) -> Reply:
        """As `get`, but a redirect is returned and not followed."""
        target = _web_url(url)
        for pause in self._retry_pauses:
            try:
                return await self._request(target, headers)
            except FetchError as error:
                # A timed-out request has used up the source's time.
                timed_out = isinstance(error.__cause__, TimeoutError)
                if not error.passing or timed_out or self._wait_of(target):
                    raise
            await asyncio.sleep(pause)
        return await self._request(target, headers)

    async def _request(self, url: URL, headers: Mapping[str, str] | None) -> Reply:
        async with self._host_slots[_host(url)], self._slots:
            if until := self._wait_of(url):
                raise HostAskedToWait(
                    f"{url.host} asked for no requests until {until}.", passing=True
                )
            try:
                await self._refuse_private_address(url)
                async with await self._answer(url, headers) as response:
                    self._check_status(url, response)
                    body = b"" if response.status in REDIRECTS else await _read_body(response)
                    return Reply(
                        str(url), response.status, response.headers, response.charset, body
                    )
            except (aiohttp.ClientError, OSError, ValueError) as error:
                raise _explain(error, url) from error

    async def _answer(self, url: URL, headers: Mapping[str, str] | None) -> aiohttp.ClientResponse:
        """The start of the reply. Probing, not giving up, finds good feeds behind hanging ones."""
        host = _host(url)
        if self._unanswered[host] >= MAX_UNANSWERED:
            raise TimeoutError
        is_silent = self._unanswered[host] >= CONNECTIONS_PER_HOST
        try:
            async with asyncio.timeout(PROBE_SECONDS if is_silent else None):
                response = await self._session.get(
                    url, headers=headers, allow_redirects=False, proxy=self._proxy_for(url)
                )
        except TimeoutError:
            self._unanswered[host] += 1
            raise
        del self._unanswered[host]
        return response

    def _proxy_for(self, url: URL) -> URL | None:
        # Not aiohttp's `trust_env`, which also sends ~/.netrc's default login to every site.
        proxy = self._proxies.get(url.scheme)
        spellings = {_host(url), url.raw_host or ""}  # no_proxy may hold [::1] or ::1
        return proxy if proxy and not any(map(proxy_bypass, spellings)) else None

    async def _refuse_private_address(self, url: URL) -> None:
        # The connection's resolver checks names, but sees neither IP literals nor proxied hosts.
        host = url.raw_host or ""
        is_literal = ":" in host or host.replace(".", "").isdigit()
        if host in self._named_hosts or not (is_literal or self._proxy_hosts):
            return
        try:
            addresses = await asyncio.get_running_loop().getaddrinfo(host, None)
        except socket.gaierror:
            return  # only the proxy can look up outside names on some networks
        _require_public(host, [str(address[4][0]) for address in addresses])

    def _wait_of(self, url: URL) -> str | None:
        until = self._waits.get(_host(url), "")
        return until if until > clock.now() else None

    def _check_status(self, url: URL, response: aiohttp.ClientResponse) -> None:
        status = response.status
        if status < 300 or status == 304 or status in REDIRECTS:
            return
        phrase = next((known.phrase for known in HTTPStatus if known == status), "")
        cause = f"the server answered {status} {phrase}".rstrip()
        if until := retry_time(response.headers.get("Retry-After", ""), clock.now()):
            self._waits[_host(url)] = until
            cause += f", and asked for no requests until {until}"
        raise FetchError(f"{cause}.", status, passing=status >= 500 or status in (408, 429))


class _PublicResolver(aiohttp.ThreadedResolver):
    """Checks the very addresses that are connected to, so a name cannot change in between."""

    def __init__(self, exempt: Collection[str]) -> None:
        super().__init__()
        self._exempt = exempt

    async def resolve(self, host: str, *args: Any, **kwargs: Any) -> list[ResolveResult]:
        results = await super().resolve(host, *args, **kwargs)
        if host not in self._exempt:
            _require_public(host, [result["host"] for result in results])
        return results


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return ip.is_global and not ip.is_multicast


def _require_public(host: str, addresses: list[str]) -> None:
    if not all(map(is_public, addresses)):
        raise FetchError(f"it leads to {host}, a private address that sources.yaml does not name.")


def host_of(url: str) -> str:
    """The host as `named_hosts` takes it."""
    return _web_url(url).raw_host or ""


def redirect_target(reply: Reply) -> str:
    try:
        target = URL(reply.url).join(URL(reply.headers["Location"]))
        return with_credentials(str(target), reply.url)
    except (KeyError, ValueError, FetchError):
        raise FetchError("the server redirected without saying where to.", reply.status) from None


def with_credentials(url: str, origin: str) -> str:
    """Credentials stay with their own origin, and follow its upgrade to https."""
    try:
        start, target = URL(origin), URL(url)
        is_same_site = _host(target) == _host(start) and target.scheme in (start.scheme, "https")
        if is_same_site and not target.user:
            target = target.with_user(start.user).with_password(start.password)
        return str(target)
    except ValueError:
        raise FetchError("it leads to an address that is not valid.") from None


def validators_of(reply: Reply, secrets: list[Secret]) -> tuple[str | None, str | None]:
    """Its ETag and Last-Modified, where they are safe to store and to send back."""

    def usable(header: str) -> str | None:
        value = reply.headers.get(header, "")
        is_safe = value.isascii() and value.isprintable() and redact(value, secrets) == value
        return value if value and is_safe else None

    modified = usable("Last-Modified")
    if modified and (parse_time(modified) or "") > clock.now():
        modified = None  # or every change until that date could be answered with 304
    return usable("ETag"), modified


def retry_time(header: str, now: str) -> str | None:
    """The time that a Retry-After header names, in seconds or as a date."""
    latest = clock.shifted(now, days=MAX_WAIT_DAYS)
    if header.strip().isdecimal():
        until = clock.shifted(now, seconds=min(float(header), MAX_WAIT_DAYS * 86_400))
    else:
        until = min(parse_time(header) or now, latest)
    return until if until > now else None


def _web_url(url: str) -> URL:
    try:
        parsed = URL(url)
        if parsed.scheme in ("http", "https") and parsed.host:
            return parsed
    except ValueError:
        pass
    raise FetchError("it leads to something that is not an http or https address.")


def _host(url: URL) -> str:
    return url.host_port_subcomponent or ""


async def _read_body(response: aiohttp.ClientResponse) -> bytes:
    with closing(Spool(MAX_BYTES_IN_MEMORY)) as body:
        async for chunk in response.content.iter_chunked(1 << 18):
            body.add(chunk)
            if max(body.size, response.content_length or 0) > MAX_BYTES:
                cause = f"the reply is larger than {MAX_BYTES // 10**6} MB."
                raise FetchError(cause, response.status)
        return body.read(Extent(0, body.size))


def _explain(error: Exception, url: URL) -> FetchError:
    match error:
        case TimeoutError():
            return FetchError(f"{url.host} took too long to answer.", passing=True)
        case aiohttp.ClientSSLError():
            return FetchError(f"no secure connection to {url.host}: its certificate or TLS failed.")
        case aiohttp.ClientProxyConnectionError() | aiohttp.ClientHttpProxyError():
            return FetchError(
                "the proxy could not be used. Check the proxy variables.", passing=True
            )
        case aiohttp.ClientConnectorDNSError():
            return FetchError(
                f"{url.host} was not found. Check the URL and the network.", passing=True
            )
        case aiohttp.ClientConnectorError():
            return FetchError(f"could not connect to {url.host}.", passing=True)
        case ValueError():
            return FetchError(f"the address on {url.host} is not valid.")
    return FetchError(f"{url.host} sent a broken or incomplete reply.", passing=True)
