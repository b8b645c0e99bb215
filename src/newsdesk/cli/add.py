import io
from pathlib import Path

import click

from newsdesk.cli.common import live_profile, profile_option, say
from newsdesk.config.sources import is_url_template, read_sources
from newsdesk.config.urls import VARIABLE, derive_name, environment
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint, write_if_changed
from newsdesk.phrasing import counted


@click.command(short_help="Find a site's feed, and append it to sources.yaml.")
@click.argument("url")
@click.option("--name", help="The source's name. By default it is derived from the URL.")
@profile_option
def add(url: str, name: str | None, profile_name: str | None) -> None:
    """Find the feed behind URL, check it, and append it to sources.yaml.

    \b
    Example: newsdesk add -p prod https://www.carbonbrief.org
    """
    from newsdesk.ingest.finder import find_feed

    config_dir = live_profile(profile_name).config_dir
    sources = read_sources(config_dir)
    url = url if "://" in url or VARIABLE.match(url) else f"https://{url}"
    if not is_url_template(url):
        raise NewsdeskError("That is not an http or https address.")
    names = {source.name.lower() for source in sources}
    if name is not None and name.strip().lower() in names | {""}:
        raise NewsdeskError(f'The name "{name}" is taken. Choose another.')
    url, feed = find_feed(url, sources, environment())
    if listed := next((source for source in sources if source.url == url), None):
        say(f"That feed is already listed, as {listed.name}.")
        return
    name = name or derive_name(url)
    if name.lower() in names:
        name += f"_{fingerprint(url)[:6]}"
    _append(config_dir / "sources.yaml", {"name": name, "url": url})
    entries = counted(len(feed.entries), "entry", "entries")
    say(f'Added {name} ("{feed.title}", {entries}) to {config_dir / "sources.yaml"}.')


def _append(path: Path, feed: dict[str, str]) -> None:
    """Add the feed, keeping the file's comments and quotes."""
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    original = path.read_bytes()
    content = yaml.load(original) or yaml.load(original + b"\nfeeds:\n")
    key = next((key for key in content if key.lower() == "feeds"), "feeds")
    if content.get(key):
        content[key].append(feed)
    else:
        content[key] = [feed]
    edited = io.BytesIO()
    yaml.dump(content, edited)
    mode = path.stat().st_mode
    write_if_changed(path.resolve(), edited.getvalue())
    path.chmod(mode)
    try:
        read_sources(path.parent)
    except NewsdeskError:
        path.write_bytes(original)
        raise
