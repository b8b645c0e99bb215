import sys

import click

from newsdesk.cli.common import live_profile, profile_option, say


@click.command(short_help="Find how to follow a site, and append it to sources.yaml.")
@click.argument("url")
@click.option("--name", help="The source's name. By default it is derived from the URL.")
@click.option("--page", is_flag=True, help="Follow this very page, even if the site has a feed.")
@click.option("--links", metavar="SELECTOR", help="As --page, with a CSS selector for its links.")
@click.option("--yes", is_flag=True, help="Do not ask before saving a sitemap or a page.")
@profile_option
def add(
    url: str, name: str | None, page: bool, links: str | None, yes: bool, profile_name: str | None
) -> None:
    """Find the feed, news sitemap or list of articles behind URL, show its first items, and
    append it to sources.yaml.

    \b
    Example: newsdesk add -p prod https://www.carbonbrief.org
    """
    from newsdesk.ingest.adding import add_source, preview
    from newsdesk.ingest.finder import Found

    def review(found: Found) -> None:
        for line in preview(found):
            say(line)
        # A feed is no guess, and a script has nobody to ask.
        if found.kind != "feed" and not yes and sys.stdin and sys.stdin.isatty():
            click.confirm("Add it?", default=True, abort=True)

    config_dir = live_profile(profile_name).config_dir
    added = add_source(
        config_dir, url, name, may_be_private=True, as_page=page, links=links, review=review
    )
    say(added.message)
