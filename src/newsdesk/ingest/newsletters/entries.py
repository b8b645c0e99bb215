"""A message as news: its sender is the outlet, and its link is the web version."""

import re
from collections.abc import Sequence

from newsdesk.config.secrets import Secret, redact
from newsdesk.config.sources import MAX_NAME_LENGTH
from newsdesk.ingest.dates import parse_time, stated_time
from newsdesk.ingest.identity import Keys, identify
from newsdesk.ingest.messages.containers import RawMessage
from newsdesk.ingest.messages.entries import EMPTY
from newsdesk.ingest.messages.headers import name_and_address, readable, unfolded
from newsdesk.ingest.messages.mime import parse_bodies
from newsdesk.ingest.newsletters.lines import html_lines, text_lines
from newsdesk.ingest.newsletters.trimmings import own_text, web_version
from newsdesk.records import Entry, Skipped

_BRACKETED = re.compile(r"<([^<>]++)>")
_MAIL_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w.-]++")


def read_newsletter(
    raw: RawMessage, secrets: Sequence[Secret] = ()
) -> tuple[Entry, Keys] | Skipped:
    headers, charset, html, plain = parse_bodies(raw.content)

    def header(name: str) -> str:
        return unfolded(headers.get(name, ""), charset)

    def urls(*names: str) -> list[str]:
        found = _BRACKETED.findall(" ".join(readable(header(name)) for name in names))
        return [url.replace(" ", "") for url in found]

    leaving = set(urls("list-unsubscribe"))
    readers = _MAIL_ADDRESS.findall(f"{header('to')} {header('delivered-to')}".lower())
    lines = html_lines(html) if html else []
    if not (text := own_text(lines, leaving)):  # it may be all pictures
        spelt_out = text_lines(plain)
        lines, text = lines + spelt_out, own_text(spelt_out, leaving)
    title = readable(header("subject"))
    if not title and not text:
        return Skipped(raw.place, EMPTY)
    # Some services link the heading, and offer the web version in no other way.
    headings = [
        link.url for line in lines[:10] for link in line.links if title and link.label == title
    ]
    link = web_version(urls("archived-at", "list-post"), lines, leaving, readers)
    link = link or web_version(headings, [], leaving, readers)
    name, address = name_and_address(header("from") or header("sender"))
    published, doubts = stated_time(header("date").partition("(")[0], parse_time)
    entry = Entry(
        external_id=header("message-id") or None,
        title=redact(title, secrets),
        text=redact(text, secrets),
        link=link if link and redact(link, secrets) == link else None,
        published=published,
        publisher=(name or address or "")[:MAX_NAME_LENGTH] or None,
        author_email=address,
        doubts=doubts,
    )
    # A message is never reworded, so an id that a mailer uses again must not replace an issue.
    [keys] = identify([entry], rolling=False)
    return entry, keys._replace(by_id=None, repeatable=False)
