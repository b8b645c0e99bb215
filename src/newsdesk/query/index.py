"""A document as three strings of tokens. Its fields are tokens too, marked by an underscore."""

import re
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256

from newsdesk.query.marks import Mark, marks_of
from newsdesk.query.nodes import MAX_DISTANCE
from newsdesk.query.tokens import MAX_TOKEN_CHARACTERS, tokenise
from newsdesk.records import Searchable

EVERY_ROW = "all_"  # what a purely negative query subtracts from
MAX_BODY, MAX_SHORT_COLUMN = 200_000, 20_000  # characters, which fit PostgreSQL's 1 MB a row
_GAP = " _ "  # no phrase reaches across it
_WIDE_GAP = " _" * (MAX_DISTANCE + 1) + " "  # nor does NEAR
_BETWEEN_AUTHORS = re.compile(r"[,;]|\s(?:and|&)\s", re.IGNORECASE)
_remembered = lru_cache(maxsize=8192)  # names, tags and days repeat from row to row


def index_terms(item: Searchable) -> tuple[str, str, str]:
    """The title, body and fields columns of one copy of a document."""
    document = item.document
    texts = (document.title or "", document.text or "", item.summary.text)
    of_title, of_text, of_summary = marks_of(texts)
    title = _marked(words(document.title), of_title)
    body = _marked(
        _WIDE_GAP.join([words(part) for part in texts[1:] if part]), of_text + of_summary
    )
    fields = [tokens for of_field in FIELD_TOKENS.values() if (tokens := of_field(item))]
    fields += [name_token(name, f.value) for name, found in item.findings.items() for f in found]
    marked = " ".join([EVERY_ROW, *fields])
    return title[:MAX_SHORT_COLUMN], body[:MAX_BODY], marked[:MAX_SHORT_COLUMN]


def _marked(tokens: str, marks: list[Mark]) -> str:
    """The marks come first, so that cutting a long text keeps them."""
    listed = " ".join(dict.fromkeys([mark.token for mark in marks]))
    return f"{listed[: MAX_BODY // 2]} {tokens}" if listed else tokens


def words(text: str | None) -> str:
    return " ".join(tokenise(text)) if text else ""


@_remembered
def name_token(field: str, name: str | None) -> str:
    """One token for a name that is matched whole."""
    if not name:
        return ""
    key = "_".join(tokenise(name))
    if not key or len(key) > MAX_TOKEN_CHARACTERS:
        digest = sha256((key or name).encode(errors="replace")).hexdigest()[:16]
        key = f"{key[: MAX_TOKEN_CHARACTERS - len(digest)]}{digest}"
    return f"{field}_{key}"


def same_source(one: str, other: str) -> bool:
    """Whether `source:` takes two names for the same."""
    return name_token("source", one) == name_token("source", other)


@_remembered
def word_tokens(field: str, value: str | None) -> str:
    """A token for each word of a value that is matched by its words."""
    if not value:
        return ""
    parts = _BETWEEN_AUTHORS.split(value) if field == "author" else [value]
    marked = (" ".join(f"{field}_{token}" for token in tokenise(part)) for part in parts)
    return _GAP.join(filter(None, marked))


@_remembered
def date_tokens(day: str) -> str:
    digits = day.replace("-", "")
    return f"year_{digits[:4]} month_{digits[:6]} day_{digits}" if day else ""


def time_tokens(time: str) -> tuple[str, str]:
    """The hour and the minute of a time in UTC."""
    hour = f"{time[:4]}{time[5:7]}{time[8:10]}{time[11:13]}"
    return f"hour_{hour}", f"minute_{hour}{time[14:16]}"


def _when_tokens(item: Searchable) -> str:
    day, time = date_tokens(item.day), item.document.published
    return " ".join([day, *time_tokens(time)]) if day and time else day


def _source_tokens(item: Searchable) -> str:
    source, publisher = name_token("source", item.document.source), item.document.publisher
    return f"{source} {name_token('source', publisher)}" if publisher else source


FIELD_TOKENS: dict[str, Callable[[Searchable], str]] = {
    "kind": lambda item: name_token("kind", item.document.kind),
    "lang": lambda item: name_token("lang", item.document.language),
    "date": _when_tokens,
    "source": _source_tokens,
    "folder": lambda item: " ".join([name_token("folder", name) for name in item.folders]),
    "author": lambda item: word_tokens("author", item.document.author),
    "item": lambda item: word_tokens("item", item.document.item),
    "category": lambda item: _GAP.join([word_tokens("category", c.term) for c in item.categories]),
}
