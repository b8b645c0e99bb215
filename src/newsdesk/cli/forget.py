from contextlib import closing

import click

from newsdesk.cli import common
from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.graph.refresh import refresh
from newsdesk.phrasing import counted
from newsdesk.reading.session import reading
from newsdesk.store import findings, log, retention
from newsdesk.store import sources as registry
from newsdesk.store.connection import connect
from newsdesk.store.figures import feed_health


@click.command(short_help="Remove a source's documents everywhere.")
@click.argument("source")
@common.profile_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget(source: str, profile_name: str | None, yes: bool) -> None:
    """Remove the documents of SOURCE from every table, page and export.

    \b
    Example: newsdesk forget -p prod old_archive
    """
    profile = common.announce_profile(profile_name)
    with reading(profile) as db:
        if not (source_ids := registry.ids_named(db, source)):
            hint = did_you_mean(source, findings.source_settings(db))
            raise NewsdeskError(f'No source is named "{source}".{hint}')
        documents = counted(len(log.documents_of(db, source_ids)), "document")
        is_listed = any(row.source == source for row in feed_health(db))
    if not yes:
        click.confirm(f"Remove {documents} of {source}? This cannot be undone.", abort=True)
    with closing(connect(profile)) as db, db.explained():
        db.prepare_for_writing()
        with db.transaction():
            retention.withdraw(db, log.documents_of(db, source_ids))
            registry.read_again(db, source_ids)
    common.say(f"Removed {documents} of {source}.")  # true even if the rest fails
    refresh(profile)
    with closing(connect(profile)) as db, db.explained():
        if db.is_being_written():
            raise NewsdeskError(
                f"Another run has started, so traces of the text stay in {db.name}."
                " Repeat this command when it has ended."
            )
        db.prepare_for_writing()
        db.erase_removed()
    if is_listed:
        common.say("While sources.yaml lists it, the next run reads it afresh.")
