"""Hands a digest to Apprise. No message from here holds any part of the URL."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from apprise import Apprise, NotifyBase, NotifyFormat, OverflowMode
from apprise.conversion import convert_between

from newsdesk.errors import NewsdeskError

MIN_MAIL_LENGTH = 10_000  # a service that takes HTML but less than this is a chat
FULLNESS = 0.9  # of a message, since a service's own escaping lengthens it
MENTION = re.compile(r"@(?=everyone|here|(?:channel|all|room)\b|\*|[&!]?\d{6})", re.IGNORECASE)
LINK_LINE = re.compile(r"^https?://[^\s/]+/\S*$", re.MULTILINE)

Item = TypeVar("Item")


def deliver(
    url: str, title: str, items: Sequence[Item], render: Callable[[str, Sequence[Item]], str]
) -> Iterator[Sequence[Item]]:
    """Send `render("html", items)` to mail, and `render("txt", some)` to anything else.

    Yields the items of each message once the service has taken it, and stops at the first refusal.
    """
    if not (service := Apprise.instantiate(url)):
        raise NewsdeskError(
            "Apprise does not accept this URL. It takes its own, such as mailtos:// or jsons://."
        )
    formats = service.notify_format
    preferred = formats[0] if isinstance(formats, tuple) else formats
    if preferred == NotifyFormat.HTML and service.body_maxlen >= MIN_MAIL_LENGTH:
        _notify(service, title, render("html", items), NotifyFormat.HTML)
        yield items
        return

    def text_of(some: Sequence[Item]) -> str:
        return defused(render("txt", some))

    if service.overflow_mode == OverflowMode.UPSTREAM:
        service.overflow_mode = OverflowMode.SPLIT  # rather than let the service cut it short
    parts = [items]
    if service.overflow_mode == OverflowMode.SPLIT and service.body_maxlen > 0:
        parts = list(_messages(service, title, items, text_of))
    for number, part in enumerate(parts, 1):
        counter = f" [{number}/{len(parts)}]" if len(parts) > 1 else ""
        _notify(service, title + counter, text_of(part), NotifyFormat.TEXT)
        yield part


def defused(text: str) -> str:
    """A headline must not be able to call the whole channel, or to disguise a link."""
    # The invisible space would break a link such as youtube.com/@everyone.
    text = LINK_LINE.sub(lambda link: MENTION.sub("%40", link[0]).replace("](", "%5D("), text)
    return MENTION.sub("@\u200b", text).replace("](", "]\u200b(")


def _messages(
    service: NotifyBase, title: str, items: Sequence[Item], text_of: Callable[[Sequence[Item]], str]
) -> Iterator[Sequence[Item]]:
    """Whole items to a message. Apprise would cut anywhere, and not say which pieces arrived."""
    sent_as = service.resolve_format(NotifyFormat.TEXT)
    room = FULLNESS * service.body_maxlen - len(title.encode())
    start = used = 0
    for n, item in enumerate(items):
        text = convert_between(NotifyFormat.TEXT, sent_as, text_of([item]))  # type: ignore[no-untyped-call]
        size = len(text.encode())
        if used and used + size > room:
            yield items[start:n]
            start, used = n, 0
        used += size
    yield items[start:]


def _notify(service: NotifyBase, title: str, body: str, body_format: NotifyFormat) -> None:
    result = Apprise(service).notify(body, title, body_format=body_format)
    if not result:
        status = re.search(r"error=(\d{3})\b", " ".join(map(str, result.logs())))
        cause = f"answered {status[1]}" if status else "could not be reached, or refused it"
        raise NewsdeskError(f"the {service.service_name} service {cause}.")
