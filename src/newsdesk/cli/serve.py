import socket

import click

from newsdesk.cli import common
from newsdesk.errors import NewsdeskError


@click.command()
@common.profile_option
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="0 picks a free one.")
def serve(profile_name: str | None, port: int) -> None:
    """Serve the pages with live search, to this machine only.

    \b
    Example: newsdesk serve -p prod --port 9000
    """
    from newsdesk.site.server import Site

    profile = common.announce_profile(profile_name)
    site = Site(profile)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise NewsdeskError(f"Port {port}: {error.strerror}. Choose another with --port.") from None
    click.echo(f"Serving http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
    site.serve(listener)
