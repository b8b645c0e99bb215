"""Hands a digest to Apprise. No message from here holds any part of the URL."""

import re
from collections.abc import Callable

from apprise import Apprise, NotifyFormat, OverflowMode

from newsdesk.errors import NewsdeskError

MIN_MAIL_LENGTH = 10_000  # a service that takes HTML but less than this is a chat
MENTION = re.compile(r"@(?=everyone|here|channel|all\b|[&!]?\d{6})")


def deliver(url: str, title: str, render: Callable[[str], str]) -> None:
    """Send `render("html")` to mail, and `render("txt")` to anything else."""
    if not (service := Apprise.instantiate(url)):
        raise NewsdeskError(
            "Apprise does not accept this URL. It takes its own, such as mailtos:// or jsons://."
        )
    formats = service.notify_format
    preferred = formats[0] if isinstance(formats, tuple) else formats
    if preferred == NotifyFormat.HTML and service.body_maxlen >= MIN_MAIL_LENGTH:
        body, body_format = render("html"), NotifyFormat.HTML
    else:
        # A headline must not be able to call the whole channel.
        body, body_format = MENTION.sub("@\u200b", render("txt")), NotifyFormat.TEXT
        if service.overflow_mode == OverflowMode.UPSTREAM:
            service.overflow_mode = OverflowMode.SPLIT  # rather than let the service cut it short
    result = Apprise(service).notify(body, title, body_format=body_format)
    if not result:
        status = re.search(r"error=(\d{3})\b", " ".join(map(str, result.logs())))
        cause = f"answered {status[1]}" if status else "could not be reached, or refused it"
        raise NewsdeskError(f"the {service.service_name} service {cause}.")
