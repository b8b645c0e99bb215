"""Cuts a digest into messages that a service shows whole, and as the text that they are."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from apprise import NotifyBase, NotifyFormat, OverflowMode
from apprise.conversion import convert_between

MIN_MAIL_LENGTH = 10_000  # a service that takes HTML but less than this is a chat
# Gmail clips a mail at about 100 kB. A copy as plain text goes along, and base64 adds a third.
MAX_MAIL_BYTES = 40_000
FULLNESS = 0.9  # of a message, which leaves room for a counter and the service's own markup
MIN_ROOM = 80
# Where Apprise's limit is not the service's. Slack cuts an attachment at 8,000 characters, not
# 35,000. A Teams card holds 28 KB, not 1,000 characters, and JSON can triple a text's bytes.
# Telegram counts what is shown, where Apprise counts each space as "&nbsp;".
LENGTHS = {"NotifySlack": 8_000, "NotifyWorkflows": 8_000, "NotifyTelegram": 4_096}

LINK = r"https?://[\w.:-]+/\S*"
CALL = r"@(?=everyone|here|(?:channel|all|room)\b|\*|[&!]?\d{6})"
IN_LINKS = re.compile(rf"{CALL}|[<>\\`]|\](?=\()", re.IGNORECASE)
IN_TEXT = re.compile(
    rf"(?P<link>{LINK})|{CALL}|(?<![a-z\d])@(?=\w)|\](?=\()|<(?=[!#]|users/|/?at\b|\w+:)",
    re.IGNORECASE,
)
IN_MARKDOWN = re.compile(r"<(?=[\w/])|\](?=:\s)")  # tags, and definitions of links
LAST_LINK = re.compile(r"(?<!\S)https?://([\w.:-]+)(?:[/?]\S*)?$", re.MULTILINE)
WORD = re.compile(r"\s*(?:https?://\S{1,1500}|\S{1,20})")

Item = TypeVar("Item")
Render = Callable[[str, Sequence[Item]], str]


class Message(NamedTuple):
    title: str
    body: str
    body_format: NotifyFormat | None  # None has Apprise pass it on as it is


def takes_pages(service: NotifyBase) -> bool:
    formats = service.notify_format
    preferred = formats[0] if isinstance(formats, tuple) else formats
    return preferred == NotifyFormat.HTML and service.body_maxlen >= MIN_MAIL_LENGTH


def compose(
    service: NotifyBase, title: str, items: Sequence[Item], render: Render[Item]
) -> Iterator[tuple[Sequence[Item], list[Message]]]:
    """Whole items to a message. Apprise would cut anywhere, and not say which pieces arrived.

    Only an item that is too long for any message gets several.
    """
    if takes_pages(service):
        mails = _mails(items, render)
        for number, part in enumerate(mails, 1):
            subject = f"{title} [{number}/{len(mails)}]" if len(mails) > 1 else title
            yield part, [Message(subject, render("html", part), NotifyFormat.HTML)]
        return
    title = defused(title)  # it holds a headline
    kind = type(service).__name__
    sent_as = service.resolve_format(NotifyFormat.TEXT)
    # Apprise would put backslashes into links, and most chats show them.
    is_markdown = sent_as == NotifyFormat.MARKDOWN
    room = _room(service, title)

    def written(text: str) -> str:
        if service.body_max_line_count:  # a desktop notice drops further lines
            text = " ".join(text.split())
        if is_markdown:
            text = IN_MARKDOWN.sub("\\g<0>\u200b", text)
        return _for_teams(text) if kind == "NotifyWorkflows" else text

    def size(text: str) -> int:
        if kind == "NotifyTelegram":
            return len(text.replace("\n", "\r\n").encode("utf-16-le")) // 2
        if kind == "NotifySlack":
            text = html.escape(text, quote=False)
        elif sent_as == NotifyFormat.HTML:
            text = convert_between(NotifyFormat.TEXT, sent_as, text)  # type: ignore[no-untyped-call]
        return len(written(text).encode())

    def text_of(some: Sequence[Item]) -> str:
        return defused(render("txt", some)).strip()

    def fitted(some: Sequence[Item]) -> Iterator[tuple[Sequence[Item], list[str]]]:
        if size(text := text_of(some)) <= room:
            yield some, [text]
        elif len(some) > 1:  # together they are longer than apart
            yield from fitted(some[: len(some) // 2])
            yield from fitted(some[len(some) // 2 :])
        else:
            yield some, ["".join(words) for words in _packed(WORD.findall(text), size, room)]

    packs = _packed(items, lambda item: size(text_of([item]) + "\n\n"), room)
    parts = [part for pack in packs for part in fitted(pack)]
    body_format = None if is_markdown else NotifyFormat.TEXT
    for number, (part, texts) in enumerate(parts, 1):
        heading = f"{title} [{number}/{len(parts)}]" if len(parts) > 1 else title
        yield part, [Message(heading, written(text.strip()), body_format) for text in texts]


def _mails(items: Sequence[Item], render: Render[Item]) -> list[Sequence[Item]]:
    def size(some: Sequence[Item]) -> int:
        return len(render("html", some).encode())

    if size(items) <= MAX_MAIL_BYTES:
        return [items]
    return list(_packed(items, lambda item: size([item]), MAX_MAIL_BYTES))


def defused(text: str) -> str:
    """A headline must not be able to call anyone, or to disguise a link."""

    def disarmed(found: re.Match[str]) -> str:
        if found["link"]:  # the invisible space would break youtube.com/@everyone
            return IN_LINKS.sub(lambda sign: quote(sign[0]), found[0])
        return found[0] + "\u200b"

    return IN_TEXT.sub(disarmed, text)


def _room(service: NotifyBase, title: str) -> float:
    length = service.body_maxlen
    if length <= 0 or service.overflow_mode == OverflowMode.ATTACH:
        return float("inf")
    if own := LENGTHS.get(type(service).__name__):
        length = own if type(service).__name__ == "NotifyWorkflows" else min(length, own)
    return max(FULLNESS * length - len(title.encode()), MIN_ROOM)


def _packed(
    units: Sequence[Item], size: Callable[[Item], int], room: float
) -> Iterator[Sequence[Item]]:
    start = used = 0
    for n, length in enumerate(map(size, units)):
        if used and used + length > room:
            yield units[start:n]
            start, used = n, 0
        used += length
    yield units[start:]


def _for_teams(text: str) -> str:
    """A card needs Markdown for a link, and an empty line for a new line."""

    def linked(link: re.Match[str]) -> str:
        is_paired = re.fullmatch(r"[^()]*(?:\([^()]*\)[^()]*)*", link[0])
        target = link[0] if is_paired else link[0].replace("(", "%28").replace(")", "%29")
        return f"[{link[1]}]({target})"

    return "\n\n".join(line or "\u00a0" for line in LAST_LINK.sub(linked, text).split("\n"))
