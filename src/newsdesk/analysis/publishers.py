"""Who published a document, so that several feeds of one outlet count once."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from newsdesk.records import Document

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# Stored links are absolute http(s), and this is ten times as quick as `urlsplit`.
_HOST = re.compile(r"https?://(?:[^/?#]*@)?([^/?#:]+)", re.IGNORECASE)
_DOMAIN = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}")
_DECORATION = re.compile(r"^the(?=...)|(?<=...)(?:news|online)$")

# Redirectors and platforms: a link there does not say who wrote the piece.
_PLATFORM = re.compile(
    r"""google\.[a-z.]+ | (?:feedburner|feedblitz|feedsportal|youtube|vimeo|twitter|x|facebook
    |instagram|tiktok|linkedin|reddit|imgur|medium|github|spotify|soundcloud|apple|msn|bing
    |flipboard|tinyurl)\.com | youtu\.be | redd\.it | t\.co | t\.me | (?:bit|ow|buff)\.ly
    | dlvr\.it | trib\.al | ift\.tt | bsky\.app | apple\.news | archive\.(?:org|is|ph|today)""",
    re.VERBOSE,
)
# Hosts of one publisher per subdomain that the Public Suffix List leaves out.
_SHARED_DOMAINS = frozenset(
    {"substack.com", "wordpress.com", "medium.com", "tumblr.com", "ghost.io", "beehiiv.com"}
    | {"go.com", "europa.eu", "indiatimes.com"}
)
# Unrelated to the better-known outlet of the same name.
_NAMESAKES = frozenset(
    {"abc.net.au", "abc.es", "independent.ie", "guardian.ng", "thesun.my", "nation.africa"}
)
# Outlets whose name is not their domain.
_ALIASES = {
    "aljazeeraenglish": "aljazeera",
    "associatedpress": "apnews",
    "ap": "apnews",
    "australianbroadcastingcorporation": "abc.net.au",
    "bbci": "bbc",
    "bbcsport": "bbc",
    "deutschewelle": "dw",
    "financialtimes": "ft",
    "huffingtonpost": "huffpost",
    "irishindependent": "independent.ie",
    "losangelestimes": "latimes",
    "newyorkpost": "nypost",
    "newyorktimes": "nytimes",
    "nyti": "nytimes",
    "southchinamorningpost": "scmp",
    "sydneymorningherald": "smh",
    "wallstreetjournal": "wsj",
}


def publisher_of(document: Document) -> str | None:
    """A key that is equal for one publisher's documents. A Reddit post with no article has none."""
    if document.publisher:
        return _by_name(document.publisher)
    publisher = _by_host(_host(document.link))
    if (document.external_id or "").startswith("t3_"):
        is_self_post = _host(document.comments_link or document.link) == _host(document.link)
        return None if is_self_post else publisher
    return publisher or _by_name(document.source)


def _host(link: str | None) -> str:
    found = _HOST.match(link or "")
    return found[1] if found else ""


@lru_cache(maxsize=2**14)
def _by_host(host: str) -> str | None:
    host = host.lower().rstrip(".").removeprefix("www.")
    domain: str | None = _suffixes().privatesuffix(host)
    if domain is None or host.replace(".", "").isdigit():
        # A bare suffix such as gov.uk is a publisher. An intranet name or an IP address is not.
        return host if _DOMAIN.fullmatch(host) else None
    if domain in _SHARED_DOMAINS and host != domain:
        return _key(host.removesuffix(f".{domain}").rpartition(".")[2])
    if _PLATFORM.fullmatch(domain):
        return None
    # Without its suffix, bbc.co.uk is bbc.com, and both are "BBC News".
    return domain if domain in _NAMESAKES else _key(domain.partition(".")[0])


@lru_cache(maxsize=2**12)
def _by_name(name: str) -> str:
    return (_DOMAIN.fullmatch(name.lower()) and _by_host(name)) or _key(name)


def _key(name: str) -> str:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    key = _DECORATION.sub("", letters) or name
    return _ALIASES.get(key, key)


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    # The list ships in the package. Encoding its non-ASCII suffixes would triple the load time.
    return PublicSuffixList(accept_encoded_idn=False)


def is_name_of(name: str, link: str | None) -> bool:
    """Whether a name, or its usual short form, is that of the site which a link leads to."""
    site, key = _by_host(_host(link)), _by_name(name)
    return bool(
        site and (key == site or (name.isupper() and len(key) > 2 and site.startswith(key)))
    )


def site_of(link: str | None) -> str | None:
    """The host, unless it is a platform's or no public one."""
    host = _host(link).lower()
    return host.removeprefix("www.") if _by_host(host) else None
