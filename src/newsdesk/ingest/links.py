"""Links without their tracking, and the key that tells when two links are one article."""

import re
from urllib.parse import urljoin, urlsplit

MAX_LINK_LENGTH = 16_384

_LINK = re.compile(
    r"(https?)://(?:[^/?#]*@)?((?:[^\s/?#:@<>\"\\\[\]]+|\[[0-9a-f:.]+\])(?::[0-9]{0,5})?)"
    r"(/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?",
    re.IGNORECASE | re.DOTALL,
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_TRACKING = re.compile(
    r"""(?:amp;)?(?:
      # Names that mean tracking whatever their value.
      (?: (?:utm|mtm|itm|hsa)_\w+ | (?:pk|at|ns)_(?:campaign|medium|source|mchannel|linkname|fee)
        | at_(?:custom\d|link_\w+|format|ptr_\w+|bbc_team|campaign_type) | wt[._](?:z?mc|mc_id)
        | (?:fb|g|d|ms|y|tw|tt)clid | [gw]braid | igshid | mc_[ce]id | mkt_tok | _hsenc | _hsmi
        | _ga | xtor | ocid | ncid | cmpid | icid | smid | smtyp | ftag | maca | traffic_source
        | at_(?:product|brand|objective|mid|audience_id) | feedname | _r
        | ito | guccounter | __twitter_impression
      ) (?:=.*)?
      # Names that may select content, so they go only when the value says "came from a feed".
    | (?:partner|emc|ref|src|source|from|mod|cmp|cid|via|origin|campaign|track|ana|sr|feedtype)
      = (?:[\w.-]{0,40}[_.-])? (?:rss|atom(?![a-z])|feeds?$) .*
    | rss (?:=(?:1|true|yes)?)?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_POSITION_MARKER = re.compile(r"top|main|content|comments|respond|more(-\d+)?|rss|:~:.*", re.I)


def clean_link(
    link: str | None, base: str | None = None, *, keep_tracking: bool = False
) -> str | None:
    """The absolute http(s) link without credentials or tracking, or None if there is none.

    Keep the tracking in a feed's own address, where `?rss=1` is what selects the feed.
    """
    if not link or len(link) > MAX_LINK_LENGTH or not (link := _printable(link)):
        return None
    parts = _LINK.fullmatch(link) or _LINK.fullmatch(_joined(base, link))
    if not parts:
        return None
    scheme, host, path, query, fragment = parts.groups("")
    if "[" in host or not host.isascii():
        try:
            urlsplit(f"//{host}")  # later stages split links, and this refuses some such hosts
        except ValueError:
            return None
    if not keep_tracking:
        query, fragment = _without_tracking(query), _without_tracking(fragment)
    return f"{scheme.lower()}://{host}{path}{query and '?'}{query}{fragment and '#'}{fragment}"


def link_path(link: str) -> str:
    """The part after the host, with query and fragment."""
    parts = _LINK.fullmatch(link)
    return link[parts.end(2) :] if parts else link


def link_key(link: str) -> str:
    """A string that is equal for the usual spellings of one article's address."""
    parts = _LINK.fullmatch(link)
    if not parts:
        return link
    scheme, host, path, query, fragment = parts.groups("")
    default_port = ":443" if scheme.lower() == "https" else ":80"
    host = host.lower().removesuffix(default_port).removeprefix("www.")
    query, fragment = _without_tracking(query), _without_tracking(fragment)
    if _POSITION_MARKER.fullmatch(fragment):
        fragment = ""
    return f"{host}{path.rstrip('/')}{query and '?'}{query}{fragment and '#'}{fragment}"


def _printable(link: str) -> str:
    return _UNPRINTABLE.sub("", link).strip()


def _joined(base: str | None, link: str) -> str:
    """Resolve against the base's host and path alone: its credentials and query may be secret."""
    parts = _LINK.fullmatch(_printable(base or ""))
    if not parts:
        return f"https:{link}" if link.startswith("//") else ""
    try:
        return urljoin(f"{parts[1]}://{parts[2]}{parts[3] or '/'}", link)
    except ValueError:
        return ""


def _without_tracking(query: str) -> str:
    # Split, not parsed and encoded again, so that what stays is kept byte for byte.
    return query and "&".join(p for p in query.split("&") if not _TRACKING.fullmatch(p))
