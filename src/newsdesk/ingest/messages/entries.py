"""A raw message as an entry, with the keys that identify it."""

from hashlib import blake2b

from newsdesk.config.sources import MAX_NAME_LENGTH
from newsdesk.controls import without_controls
from newsdesk.ingest.dates import parse_time, stated_time
from newsdesk.ingest.identity import Keys, key_of, message_key
from newsdesk.ingest.messages.containers import RawMessage
from newsdesk.ingest.messages.headers import name_and_address, readable, unfolded
from newsdesk.ingest.messages.mime import parse_message
from newsdesk.records import Entry, Skipped

EMPTY = "neither subject nor text"
_TELLING_HEADERS = ("date", "to", "cc", "references", "in-reply-to")


def read_message(raw: RawMessage, encoding: str | None = None) -> tuple[Entry, Keys] | Skipped:
    """`encoding` is for text that declares no charset. Naming it edits a post, and adds none."""
    plain = _read(raw, None)
    named = _read(raw, encoding) if encoding else plain
    if isinstance(plain, Skipped) or isinstance(named, Skipped) or named[0] == plain[0]:
        return plain
    entry, keys = plain
    return named[0]._replace(source=entry.source), keys._replace(content=named[1].content)


def _read(raw: RawMessage, encoding: str | None) -> tuple[Entry, Keys] | Skipped:
    headers, charset, text, body, as_sent = parse_message(raw.content, encoding)

    def header(name: str) -> str:
        return unfolded(headers[name], charset) if name in headers else ""

    title = readable(header("subject"))
    if not title and not text:
        return Skipped(raw.place, EMPTY)
    name, address = name_and_address(header("from") or header("sender"))
    date = header("date").partition("(")[0]
    published, doubts = stated_time(date, parse_time)
    entry = Entry(
        external_id=header("message-id") or None,
        title=title,
        text=without_controls(text),
        author=name or address,
        author_email=address,
        organization=readable(header("organization") or header("organisation")) or None,
        published=published,
        source=_group(header("newsgroups"), raw),
        doubts=doubts,
    )
    # Broken mailers use an id again, so it only identifies a message together with its words.
    words = text if as_sent is None else as_sent
    marks = [entry.external_id, address, name, title, words, published or parse_time(date)]
    if not entry.external_id:
        whole_body = blake2b(body.replace(b"\r", b"").strip(), digest_size=16).hexdigest()
        marks += [whole_body, entry.organization, *map(header, _TELLING_HEADERS)]
    keys = _keys(entry, key_of("message", *marks), raw)
    if entry.text != words:  # so that a post stored with those words is mended, and not doubled
        keys = keys._replace(content=key_of(str(keys.content), entry.text))
    return entry, keys


def _group(newsgroups: str, raw: RawMessage) -> str | None:
    """A cross-post names all its groups, and its folder says which copy this is."""
    groups = newsgroups.replace(",", " ").split()
    if groups:
        group = next((g for g in groups if g.lower() == (raw.folder or "").lower()), groups[0])
    else:
        group = "" if raw.folder_is_wrapper else raw.folder or ""
    return group[:MAX_NAME_LENGTH].strip() or None


def _keys(entry: Entry, message: int, raw: RawMessage) -> Keys:
    def within(group: str | None) -> int:
        return key_of("post", (group or "").lower(), str(message))

    exact = within(entry.source)
    # An archive's only folder turns out to be a group when the archive gains a second one.
    aliases = (within(raw.folder),) if raw.folder and not entry.source else ()
    content = key_of(str(exact), entry.organization)
    return Keys(
        content,
        exact,
        not entry.external_id,
        by_wording=aliases + message_key(entry),
        article=message,
    )
