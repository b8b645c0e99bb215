from contextlib import closing

import click

from newsdesk.cli import common
from newsdesk.config.project import read_profile
from newsdesk.errors import NewsdeskError
from newsdesk.store.connection import prepare_driver


@click.command(short_help="Copy a whole history from SQLite to PostgreSQL.")
@common.profile_option
@click.option("--to", "target_name", required=True, help="The profile on PostgreSQL.")
def move(profile_name: str | None, target_name: str) -> None:
    """Copy a whole history from SQLite to an empty PostgreSQL database.

    \b
    Example: newsdesk move -p prod --to cluster
    """
    old, new = common.live_profile(profile_name), read_profile(target_name)
    if old.is_on_server or not new.is_on_server:
        raise NewsdeskError("-p names a profile on SQLite, and --to one on PostgreSQL.")
    prepare_driver(new)
    from newsdesk.store.moving import copy_history
    from newsdesk.store.postgresql import PostgreSQL
    from newsdesk.store.sqlite import SQLite

    def report(table: str, rows: int) -> None:
        if rows:
            click.echo(f"{rows:>13,}  {table}")

    with closing(SQLite(old)) as source, closing(PostgreSQL(new)) as target:
        copy_history(source, target, report)
    click.echo(
        f"Moved to {target.name}; {source.name} is unchanged. Stop the runs of {old.name}, and "
        f"build the models, search and pages with: sayn run -p {new.name}"
    )
