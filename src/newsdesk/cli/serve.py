import socket

import click

from newsdesk.cli import common
from newsdesk.errors import NewsdeskError


@click.command()
@common.profile_option
@click.option("--port", type=click.IntRange(0, 65535), default=8765, help="0 picks a free one.")
@click.option(
    "--edit-port",
    type=click.IntRange(0, 65535),
    help="Put the forms on this port, and keep --port read-only. With site_url, they need it.",
)
def serve(profile_name: str | None, port: int, edit_port: int | None) -> None:
    """Serve the pages with search and forms, to this machine only.

    \b
    Example: newsdesk serve -p prod --port 9000
    """
    from newsdesk.site.server import Site

    profile = common.announce_profile(profile_name)
    site = Site(profile)
    listeners = [_listen(port, "--port")]
    if edit_port is not None:
        listeners.append(_listen(edit_port, "--edit-port"))
    ports = [listener.getsockname()[1] for listener in listeners]
    # A proxy's requests can look just like a local browser's, so only the port tells them apart.
    forms_port = None if profile.site_url and edit_port is None else ports[-1]
    click.echo(f"Serving http://127.0.0.1:{ports[0]}/ (Ctrl-C stops it)")
    if edit_port is not None:
        click.echo(f"Editing http://127.0.0.1:{forms_port}/ (keep any proxy away from this one)")
    elif forms_port is None:
        click.echo("It is read-only, since site_url is set. For the forms, add --edit-port.")
    site.serve(listeners, forms_port)


def _listen(port: int, option: str) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise NewsdeskError(
            f"Port {port}: {error.strerror}. Choose another with {option}."
        ) from None
