"""A message's structure, and the text in it."""

import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from typing import NamedTuple

from newsdesk.ingest.messages.headers import MAX_VALUE_LENGTH, codec_of, decoded
from newsdesk.ingest.text import plain_text

MAX_STUB_LETTERS = 1_500

_NOT_BODIES = ("message/", "text/calendar", "text/vcard", "text/x-vcard", "text/rfc822-headers")
_NO_WORDS = re.compile(r"https?://\S+|\W")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIELD = re.compile(rb"[!-9;-~]*+:|From ")
_KNOWN_FIELD = re.compile(
    rb"^(?:from|subject|date|to|message-id|newsgroups|organi[sz]ation|content-[\w-]++|received):",
    re.IGNORECASE | re.MULTILINE,
)


class Parsed(NamedTuple):
    headers: dict[str, str]  # by lower-case name; the first of each, as the parser holds it
    charset: str | None
    text: str
    body: bytes
    # With HTML, the first alternative and its hidden words, by which stored posts are known.
    as_sent: str | None = None


class _RawHeaders(Compat32):
    """Values as they were sent, but bounded: parsing their parameters takes quadratic time."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:MAX_VALUE_LENGTH].strip()


_PARSER = BytesParser(policy=_RawHeaders())


def parse_message(content: bytes, encoding: str | None = None) -> Parsed:
    """`encoding` is that of whatever declares no usable charset."""
    head, body = _split(content)
    if not head:
        return Parsed({}, encoding, _tidy(decoded(content, encoding)), content)
    try:
        message = _PARSER.parsebytes(head + body)
        charset, text = _charset(message, encoding), _tidy(_text(message, encoding, as_shown=True))
        is_plain = message.get_content_type() == "text/plain"
        as_sent = None if is_plain else _tidy(_text(message, encoding, as_shown=False))
    except (TypeError, ValueError, RecursionError):  # malformed parameters, or endless nesting
        message = _PARSER.parsebytes(head, headersonly=True)
        charset, text, as_sent = encoding, _tidy(decoded(body, encoding)), None
    return Parsed(_headers(message), charset, text, body, as_sent)


def parse_bodies(content: bytes) -> tuple[dict[str, str], str | None, str, str]:
    """The headers and their charset, the HTML as it was sent, and the plain text."""
    head, body = _split(content)
    message = _PARSER.parsebytes(head + body)
    parts = list(_bodies(message))

    def joined(is_html: bool) -> str:
        chosen = (part for part in parts if (part.get_content_subtype() == "html") == is_html)
        return "\n\n".join(_content(part, _charset(part, None)) for part in chosen)

    return _headers(message), _charset(message, None), joined(True), joined(False)


def _bodies(part: Message) -> Iterator[Message]:
    if part.get_content_disposition() == "attachment":
        return
    if part.is_multipart():
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _bodies(child)
    elif part.get_content_type() in ("text/plain", "text/html"):
        yield part


def _split(content: bytes) -> tuple[bytes, bytes]:
    """The headers, which are empty if it has none, and the body."""
    blank = _BLANK_LINE.search(content)
    end = blank.end() if blank else len(content)
    head = content[:end].replace(b"\0", b"")
    if not _KNOWN_FIELD.search(head):
        return b"", content
    return _refolded(head) if blank else head, content[end:]


def _headers(message: Message) -> dict[str, str]:
    return {name.lower(): value for name, value in reversed(message.items())}


def _refolded(head: bytes) -> bytes:
    """Mends headers that were wrapped without an indent. Text after the last one is the body."""
    lines = head.splitlines(keepends=True)
    last = max((n for n, line in enumerate(lines) if _KNOWN_FIELD.match(line)), default=0)
    mended = (line if _FIELD.match(line) else b" " + line for line in lines[:last])
    return b"".join([*mended, *lines[last:]])


def _text(part: Message, encoding: str | None, as_shown: bool) -> str:
    if not part.is_multipart():
        if part.get_content_type() == "text/html":
            return plain_text(_content(part, _charset(part, encoding)), as_shown=as_shown)
        # A multipart whose boundary never comes is read as it stands.
        kind, _, subtype = part.get_content_type().partition("/")
        is_text = kind in ("text", "multipart") or subtype == "plain"
        return _content(part, _charset(part, encoding)) if is_text else ""
    inner = [
        child
        for child in part.get_payload()
        if isinstance(child, Message) and child.get_content_disposition() != "attachment"
    ]
    if part.get_content_subtype() == "alternative":
        inner.sort(key=lambda child: child.get_content_type() != "text/plain")
        bodies = [child for child in inner if not _is_file(child)] or inner
        filled = filter(str.strip, (_text(child, encoding, as_shown) for child in bodies))
        return _fullest(filled) if as_shown else next(filled, "")
    bodies = [child for n, child in enumerate(inner) if n == 0 or not _is_file(child)]
    texts = (_text(child, encoding, as_shown) for child in bodies)
    return "\n\n".join(filter(None, map(_tidy, texts)))


def _fullest(texts: Iterator[str]) -> str:
    """The first, unless it is a stub such as "Read this in a browser" beside the real body."""
    first = next(texts, "")
    if (letters := _letters(first)) > MAX_STUB_LETTERS:
        return first
    return next((text for text in texts if _letters(text) > 1.5 * letters + 20), first)


def _letters(text: str) -> int:
    return len(_NO_WORDS.sub("", text[: 10 * MAX_STUB_LETTERS]))


def _is_file(part: Message) -> bool:
    return part.get_content_type().startswith(_NOT_BODIES) or bool(
        part.get_param("name") or part.get_param("filename", header="content-disposition")
    )


def _charset(part: Message, encoding: str | None) -> str | None:
    charset = part.get_param("charset")
    name = (charset[2] if isinstance(charset, tuple) else charset or "").lower()
    return name if codec_of(name) else encoding


def _content(part: Message, charset: str | None) -> str:
    content = part.get_payload(decode=True)
    return decoded(content, charset) if isinstance(content, bytes) else ""


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\n").rstrip()
