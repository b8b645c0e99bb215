"""Hands a digest to Apprise. No message from here holds any part of the URL."""

import logging
from collections.abc import Callable, Iterator, Sequence

from newsdesk.errors import NewsdeskError
from newsdesk.render.messages import Item, Render, compose, defused
from newsdesk.render.recipients import recipients_of
from newsdesk.render.sending import send

__all__ = ["defused", "deliver"]

LOG = logging.getLogger(__name__)


def deliver(
    url: str,
    is_included: Callable[[str], bool],
    title: str,
    items: Sequence[Item],
    render: Render[Item],
    warn: Callable[[str], object] = LOG.warning,
) -> Iterator[tuple[Sequence[Item], list[tuple[str, str]]]]:
    """Send `render("html", items)` to mail, and `render("txt", some)` to anything else.

    Yields the items of each message once it is taken, with the key and cause of each recipient
    who was refused and gets no further one. Stops at the first message that nobody takes.
    A message that went out but was never answered counts as taken, with a warning.
    """
    everyone = recipients_of(url)
    recipients = [r for r in everyone if is_included(r.key)]
    if not recipients:
        return
    is_silent = False
    for part, messages in compose(recipients[0].service, title, items, render):
        if is_silent:  # it may be hanging, and would swallow the rest too
            raise NewsdeskError("the rest of the digest waits, since the service did not answer.")
        refused = []
        for recipient in list(recipients):
            service = recipient.service
            whom = f"for recipient {recipient.number}, " if len(everyone) > 1 else ""
            name = f"the {service.service_name} service"
            for message in messages:
                answer = send(service, message)
                if answer.refusal:
                    cause = f"{name} {answer.refusal}."
                    refused.append((recipient.key, whom + cause))
                    recipients.remove(recipient)
                    break
                if answer.is_missing:
                    is_silent = True
                    warn(
                        f"{whom}{name} was sent a message and did not answer. It is not sent again:"
                        " check that it arrived."
                    )
        if not recipients:
            raise NewsdeskError(refused[0][1] if len(refused) == 1 else cause)
        yield part, refused
