"""Adding a source by its address: for `newsdesk add` and for the form."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from newsdesk.config.editing import editing, spelling
from newsdesk.config.sources import Source, is_url_template, read_sources, selector_fault
from newsdesk.config.urls import VARIABLE, derive_name, environment, is_address
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.ingest.finder import PREVIEW_ITEMS, Found, find_source
from newsdesk.phrasing import counted

MAX_SHOWN = 120
_KINDS = {"feed": "a feed", "sitemap": "a sitemap", "page": "a list of articles on the page"}


class Added(NamedTuple):
    name: str
    message: str  # without the address, which may hold a secret


def preview(found: Found) -> list[str]:
    """What was found and its first items, a line each, so that a wrong guess shows."""
    items = []
    for entry in found.feed.entries[:PREVIEW_ITEMS]:
        day = (entry.published or entry.updated or "undated")[:10]
        words = " ".join((entry.title or entry.text or entry.link or "").split())
        items.append(f"  {day:10}  {words[:MAX_SHOWN]}{'…' * (len(words) > MAX_SHOWN)}")
    return [f"Found {_KINDS[found.kind]}{':' if items else ', which is empty.'}", *items]


def add_source(
    config_dir: Path,
    url: str,
    name: str | None,
    *,
    may_be_private: bool,
    as_page: bool = False,
    links: str | None = None,
    review: Callable[[Found], None] = lambda _: None,
) -> Added:
    """Unless `may_be_private`, a private host must be one that sources.yaml names already.

    `review` sees what was found before anything is saved, and may raise to stop that.
    """
    sources, variables = read_sources(config_dir), environment()
    url = url if "://" in url or VARIABLE.match(url) else f"https://{url}"
    if not is_url_template(url):
        raise NewsdeskError("That is not an http or https address.")
    _check_name(name, sources)
    if links and (fault := selector_fault(links)):
        raise NewsdeskError(f"--links: {fault}")
    found = find_source(
        url, sources, variables, may_be_private=may_be_private, as_page=as_page, links=links
    )
    review(found)
    url, feed = found.url, found.feed
    keys = {"page" if found.kind == "page" else "url": url} | ({"links": links} if links else {})

    path = config_dir / "sources.yaml"
    with editing(path, lambda file: read_sources(config_dir, file)) as draft:
        sources = read_sources(config_dir)  # the search took a while
        if listed := next((s for s in sources if (s.url, s.links) == (url, links)), None):
            return Added(listed.name, f"That {found.kind} is already listed, as {listed.name}.")
        _check_name(name, sources)
        name = name or derive_name(url)
        if name.lower() in {source.name.lower() for source in sources}:
            name += f"_{fingerprint(url)[:6]}"
        draft.append(spelling(draft.values, "feeds"), {"name": name} | keys)
    title = f'"{feed.title}", ' if feed.title else ""
    entries = counted(len(feed.entries), "entry", "entries")
    return Added(name, f"Added {name} ({title}{entries}) to {path}.")


def _check_name(name: str | None, sources: list[Source]) -> None:
    if name is None:
        return
    if is_address(name):
        raise NewsdeskError("The name is shown on pages, so it cannot be an address.")
    if name.strip().lower() in {"", *(source.name.lower() for source in sources)}:
        raise NewsdeskError(f'The name "{name}" is taken. Choose another.')
