"""Sends one message, and tells a refusal from an answer that never came."""

import logging
import re
import sys
from http.client import HTTPConnection, RemoteDisconnected
from smtplib import SMTP, SMTPServerDisconnected
from time import sleep
from traceback import walk_tb
from typing import NamedTuple

from apprise import LOGGER_NAME, Apprise, NotifyBase

from newsdesk.render.messages import Message

PAUSES = (2, 4, 8, 16, 32)  # in seconds: together they outlast a limit per minute
LONGEST_PAUSE = 120  # a service that asks for more is left to the next run
MAX_LOGIN_LENGTH = 2_000
SEND_THE_MAIL = 354  # SMTP's answer to DATA

# Only Apprise's details say why a message failed. They hold the URL, so no other log gets them.
logging.getLogger(LOGGER_NAME).setLevel(logging.DEBUG)
logging.getLogger(LOGGER_NAME).propagate = False


class Answer(NamedTuple):
    refusal: str | None = None
    is_missing: bool = False
    status: str | None = None
    retry_after: float | None = None


def send(service: NotifyBase, message: Message) -> Answer:
    """Waits out a rate limit, unless some of the service's recipients may have the message."""
    for usual in PAUSES:
        answer = _attempt(service, message)
        pause = answer.retry_after or usual
        if answer.status != "429" or pause > LONGEST_PAUSE or len(service) > 1:
            return answer
        sleep(pause)
    return _attempt(service, message)


def _attempt(service: NotifyBase, message: Message) -> Answer:
    # Apprise's result is only yes or no. It logs the cause while it handles the exception.
    errors: list[BaseException | None] = []
    result = Apprise(service).notify(
        message.body,
        message.title,
        body_format=message.body_format,
        log_level=logging.DEBUG,
        log_callback=lambda *_: errors.append(sys.exc_info()[1]),
    )
    if result:
        return Answer()
    logs = list(result.logs())
    warnings = " ".join(entry.message for entry in logs if entry.level != "DEBUG")
    if statuses := re.findall(r"error=(\d{3})\b", warnings):
        replies = " ".join(e.message for e in logs if e.message.startswith("Response Details"))
        wait = re.search(r'"retry_after":\s*(\d+(?:\.\d+)?)', replies)
        status = statuses[-1]
        return Answer(f"answered {status}", False, status, float(wait[1]) if wait else None)
    if any(errors) and all(_was_waiting(error, message) for error in errors if error):
        return Answer(is_missing=True)
    return Answer("could not be reached, or refused it")


def _was_waiting(error: BaseException, message: Message) -> bool:
    """Whether the whole message had gone out. The same errors arise in connecting or logging in."""
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if isinstance(error, SMTPServerDisconnected):
        return frames[-1].f_code is SMTP.getreply.__code__ and any(
            frame.f_code is SMTP.data.__code__ and SEND_THE_MAIL in frame.f_locals.values()
            for frame in frames
        )
    if not (request := getattr(error, "request", None)):
        return False
    sent = f"{request.url} {request.body}"
    word = max(re.findall(r"[A-Za-z\d]+", message.body), key=len, default="")
    if word not in sent and len(sent) <= MAX_LOGIN_LENGTH:  # a long one may be encoded
        return False
    while error.__context__ and not isinstance(error, TimeoutError | RemoteDisconnected):
        error = error.__context__
    return isinstance(error, TimeoutError | RemoteDisconnected) and any(
        frame.f_code is HTTPConnection.getresponse.__code__
        for frame, _ in walk_tb(error.__traceback__)
    )
