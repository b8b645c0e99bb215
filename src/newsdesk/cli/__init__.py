"""The `newsdesk` command. Each subcommand imports what it needs only when it runs."""

import click

from newsdesk import __version__
from newsdesk.cli.add import add
from newsdesk.cli.digest import digest
from newsdesk.cli.forget import forget
from newsdesk.cli.init import init
from newsdesk.cli.move import move
from newsdesk.cli.schedule import schedule
from newsdesk.cli.search import search
from newsdesk.cli.serve import serve
from newsdesk.cli.similar import similar
from newsdesk.cli.status import status
from newsdesk.cli.trend import trend
from newsdesk.errors import NewsdeskError
from newsdesk.terminal import escape_unprintable


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        escape_unprintable()
        try:
            return super().invoke(ctx)
        except NewsdeskError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if not error.filename:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


@click.group(
    cls=Commands,
    commands=[init, move, add, status, search, trend, similar, serve, schedule, digest, forget],
)
@click.version_option(__version__)
def main() -> None:
    """Set up and look into a newsdesk project. `sayn run` does the collecting."""
