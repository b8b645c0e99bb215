import click

from newsdesk.cli.common import live_profile, profile_option, say


@click.command(short_help="Find a site's feed, and append it to sources.yaml.")
@click.argument("url")
@click.option("--name", help="The source's name. By default it is derived from the URL.")
@profile_option
def add(url: str, name: str | None, profile_name: str | None) -> None:
    """Find the feed behind URL, check it, and append it to sources.yaml.

    \b
    Example: newsdesk add -p prod https://www.carbonbrief.org
    """
    from newsdesk.ingest.adding import add_source

    say(add_source(live_profile(profile_name).config_dir, url, name, may_be_private=True).message)
