"""Makes an Apprise service for each recipient of a URL, as Apprise has one result for them all."""

import re
from copy import deepcopy
from email.utils import getaddresses
from typing import Any, NamedTuple
from urllib.parse import unquote

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, OverflowMode
from apprise.plugins import url_to_dict

from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.render.messages import LENGTHS, takes_pages

ANSWER_SECONDS = 30
CALL_SECONDS = 600  # Apprise's own minute can end a call whose message then goes out after all
# Where Apprise's services keep their recipients.
LISTS = ("targets", "channels", "topics", "rooms", "users", "groups", "devices", "phone")
# These would post again to everyone: their lists name whom one post mentions, or are read once.
INDIVISIBLE = ("NotifyCUPS", "NotifyDingTalk", "NotifyMastodon", "NotifyTwist", "NotifyTwitter")

Options = dict[str, Any]


class Recipient(NamedTuple):
    key: str  # empty for all who cannot be told apart
    number: int  # its place in the URL
    service: NotifyBase


def recipients_of(url: str) -> list[Recipient]:
    options = _parsed(url)
    if not (given := _service(options)) or not (whole := _service(_tuned(options, given))):
        raise NewsdeskError(
            "Apprise does not accept this URL. It takes its own, such as mailtos:// or jsons://."
        )
    options = _tuned(options, given)
    expected = _addressees(whole)
    if len(expected) != len(whole) or type(whole).__name__ in INDIVISIBLE:
        return [Recipient("", 1, whole)]

    # In the URL as Apprise writes it, each target stands alone.
    spelt_out = _parsed(whole.url())  # type: ignore[no-untyped-call]
    targets = [[target] for target in spelt_out.get("targets") or []] or [[]]
    copies = []
    if type(whole).__name__ == "NotifyEmail":  # a refused copy would fail the mail it went with
        listed = getaddresses([spelt_out.get("cc") or "", spelt_out.get("bcc") or ""])
        copies = [
            [f"{name} <{address}>" if name else address] for name, address in listed if address
        ]
        options |= {"cc": None, "bcc": None}

    found: dict[str, tuple[object, NotifyBase]] = {}
    for target in targets + copies:
        service = _service(options | {"targets": target})
        if service is None or len(alone := _addressees(service)) != 1:
            continue
        [(key, addressee)] = alone.items()
        is_new_copy = target in copies and all(
            _words(addressee)[-1] != _words(other)[-1] for other, _ in found.values()
        )
        if key in expected or is_new_copy:
            found[key] = addressee, service
    if not expected.keys() <= found.keys():
        return [Recipient("", 1, whole)]
    in_order = sorted(found, key=lambda key: _place(found[key][0], url))
    return [Recipient(key, number, found[key][1]) for number, key in enumerate(in_order, 1)]


def _parsed(url: str) -> Options:
    return url_to_dict(url) or {}  # type: ignore[no-untyped-call]


def _service(options: Options) -> NotifyBase | None:
    return Apprise.instantiate(deepcopy(options), AppriseAsset(service_timeout=CALL_SECONDS))


def _tuned(options: Options, service: NotifyBase) -> Options:
    """The URL's parameters, without those that would cut, repeat or quietly drop a message."""
    kind = type(service).__name__
    tuned = {"rto": ANSWER_SECONDS} | options | {"retry": 0, "optional": False}
    if kind == "NotifyEmail":
        tuned.setdefault("cto", tuned["rto"])  # mail has this one timeout for every step
    if kind == "NotifyDiscord":
        tuned["parse"] = False  # only the URL's own `ping` may call anyone
    if kind in LENGTHS or takes_pages(service):
        tuned["overflow"] = OverflowMode.UPSTREAM
    elif service.overflow_mode != OverflowMode.ATTACH:
        tuned["overflow"] = OverflowMode.SPLIT
    if options.get("format") == NotifyFormat.MARKDOWN:  # headlines are not Markdown
        del tuned["format"]
    return tuned


def _addressees(service: NotifyBase) -> dict[str, object]:
    """By the key that databases hold, which is made from Apprise's own form of an address."""
    lists = {name: held for name in LISTS if isinstance(held := getattr(service, name, None), list)}
    return {fingerprint(name, target): target for name, held in lists.items() for target in held}


def _words(addressee: object) -> list[str]:
    return [str(word) for word in (addressee if isinstance(addressee, tuple) else [addressee])]


def _place(addressee: object, url: str) -> int:
    patterns = (rf"(?<![\w.]){re.escape(word)}(?![\w.])" for word in _words(addressee))
    return max((m.start() for p in patterns if (m := re.search(p, unquote(url)))), default=0)
