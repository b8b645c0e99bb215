"""A message's bytes and header values as text."""

import codecs
import re
from email.errors import HeaderParseError
from email.header import decode_header
from functools import lru_cache

from newsdesk.controls import without_controls

MAX_VALUE_LENGTH = 2_000  # characters kept of one header

# Mailers name a charset and then write its superset.
_SUPERSETS = {
    "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030",
    "euc_kr": "cp949", "shift_jis": "cp932",
}  # fmt: skip
_NOT_CHARSETS = {"ascii", "punycode", "unicode-escape", "raw-unicode-escape"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff\ufeff]")
_WORD = r"=\?[\w*.:-]++\?[bBqQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_WORD}(?: {_WORD})*+", re.ASCII)
_BRACKETED = re.compile(r"<([^<>@\s]++@[^<>\s]++)>")
_BARE = re.compile(r'(?<![^\s<(,;:"])((?:"[^"\s]++"|[^\s<>(),;:"@]++)@[^\s<>(),;"]++)')
_MASKED = re.compile(r"^(\S++) at (\S+\.\S++)(?= \(|$)")  # as Mailman's archives write addresses
_NAME_AFTER = re.compile(r" ?\((.*)\)")


def decoded(content: bytes, charset: str | None) -> str:
    """Bytes that do not fit the charset become U+FFFD."""
    text = content.decode(codec_of(charset or "") or "utf-8", "replace")
    return text.replace("\0", "") if text.isascii() else _UNSTORABLE.sub("", text)


@lru_cache(maxsize=256)
def codec_of(charset: str) -> str | None:
    """None for a name that says nothing about bytes beyond ASCII."""
    try:
        name = codecs.lookup(charset.partition("*")[0].removeprefix("x-")).name
        b"text".decode(name, "replace")  # refuses codecs such as zlib
    except (LookupError, ValueError):
        return None
    return None if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)


def unfolded(value: str, charset: str | None) -> str:
    """A value as the parser holds it, on one line. Encoded words are left for `readable`."""
    if not value.isascii():
        value = decoded(value.encode("ascii", "surrogateescape"), charset)
    return _one_line(value)


def readable(value: str) -> str:
    return _one_line(_ENCODED_WORDS.sub(_decoded_words, value)) if "=?" in value else value


def name_and_address(sender: str) -> tuple[str | None, str | None]:
    """The first sender. `email.utils.parseaddr` gives up on "Surname, Name <address>"."""
    if "@" not in sender:
        sender = _MASKED.sub(r"\1@\2", readable(sender))
    if not (found := _BRACKETED.search(sender) or _BARE.search(sender)):
        comment = _NAME_AFTER.search(sender)
        return _name(comment[1] if comment else sender), None
    name = _name(sender[: found.start()])
    if not name and (comment := _NAME_AFTER.match(sender, found.end())):
        name = _name(comment[1])
    return name, found[1].lower()


def _name(text: str) -> str | None:
    text = text.strip(" <(")
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = re.sub(r"\\(.)", r"\1", text[1:-1])
    return readable(text).strip() or None


def _decoded_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except HeaderParseError:
        return words[0]
    return "".join(decoded(p, charset) if isinstance(p, bytes) else p for p, charset in pieces)


def _one_line(text: str) -> str:
    return " ".join(without_controls(text).split())
