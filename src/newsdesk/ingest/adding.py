"""Adding a source by its address: for `newsdesk add` and for the form."""

from pathlib import Path
from typing import NamedTuple

from newsdesk.config.editing import editing, spelling
from newsdesk.config.secrets import redact
from newsdesk.config.sources import Source, is_url_template, read_sources
from newsdesk.config.urls import VARIABLE, derive_name, environment, is_address, secrets_of
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.ingest.finder import find_feed
from newsdesk.phrasing import counted


class Added(NamedTuple):
    name: str
    message: str  # without the address, which may hold a secret


def add_source(config_dir: Path, url: str, name: str | None, *, may_be_private: bool) -> Added:
    """Unless `may_be_private`, a private host must be one that sources.yaml names already."""
    sources, variables = read_sources(config_dir), environment()
    url = url if "://" in url or VARIABLE.match(url) else f"https://{url}"
    if not is_url_template(url):
        raise NewsdeskError("That is not an http or https address.")
    _check_name(name, sources)
    url, feed = find_feed(url, sources, variables, may_be_private=may_be_private)

    path = config_dir / "sources.yaml"
    with editing(path, lambda file: read_sources(config_dir, file)) as draft:
        sources = read_sources(config_dir)  # the search took a while
        if listed := next((source for source in sources if source.url == url), None):
            return Added(listed.name, f"That feed is already listed, as {listed.name}.")
        _check_name(name, sources)
        name = name or derive_name(url)
        if name.lower() in {source.name.lower() for source in sources}:
            name += f"_{fingerprint(url)[:6]}"
        draft.append(spelling(draft.values, "feeds"), {"name": name, "url": url})
    title = redact(feed.title, secrets_of(url, variables))
    entries = counted(len(feed.entries), "entry", "entries")
    return Added(name, f'Added {name} ("{title}", {entries}) to {path}.')


def _check_name(name: str | None, sources: list[Source]) -> None:
    if name is None:
        return
    if is_address(name):
        raise NewsdeskError("The name is shown on pages, so it cannot be an address.")
    if name.strip().lower() in {"", *(source.name.lower() for source in sources)}:
        raise NewsdeskError(f'The name "{name}" is taken. Choose another.')
