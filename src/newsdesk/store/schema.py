"""Creating the tables, migrating those of an earlier release, and refusing a later release's."""

import re
from pathlib import Path
from uuid import uuid4

from newsdesk.errors import NewsdeskError
from newsdesk.store.database import Database

OWN_PREFIX = "nd_"
FORMAT_VERSION = 3  # `migrations/N.sql` leads from format N - 1 to N


def create_schema(db: Database) -> None:
    """In the current format. A migration happens whole or not at all."""
    version = check_format(db) if db.columns("newsdesk_format") else None
    if version == FORMAT_VERSION:
        return
    with db.transaction():
        if version:
            from newsdesk.store.migrations import AFTER_SQL, BEFORE_SQL

            for next_version in range(version + 1, FORMAT_VERSION + 1):
                if next_version in BEFORE_SQL:
                    BEFORE_SQL[next_version](db)
                _run(db, f"migrations/{next_version}.sql")
                if next_version in AFTER_SQL:
                    AFTER_SQL[next_version](db)
            db.execute("UPDATE {newsdesk_format} SET version = ?", FORMAT_VERSION)
        else:
            _run(db, "schema.sql")
            db.execute("INSERT INTO {nd_history_tag} VALUES (?)", str(uuid4()))
            db.execute("CREATE TABLE {newsdesk_format} (version INTEGER NOT NULL)")
            db.execute("INSERT INTO {newsdesk_format} VALUES (?)", FORMAT_VERSION)


def check_format(db: Database) -> int:
    if not db.columns("newsdesk_format"):
        run = db.profile.command("sayn run")
        raise NewsdeskError(f"{db.name} holds nothing of this profile yet. Run {run} first.")
    if (version := int(db.value("SELECT version FROM {newsdesk_format}"))) > FORMAT_VERSION:
        raise NewsdeskError(
            f"{db.name} has format {version}, and this newsdesk reads up to {FORMAT_VERSION}. "
            "Upgrade newsdesk."
        )
    return version


def history_tag(db: Database) -> str:
    return str(db.value("SELECT tag FROM {nd_history_tag}"))


def table_names() -> list[str]:
    return re.findall(r"CREATE TABLE \{(\w+)\}", _script("schema.sql"))


def is_own_name(name: str) -> bool:
    """Whether newsdesk keeps a table or an index under this name, or may come to."""
    created = re.findall(r"CREATE \w+ \{(\w+)\}", _script("schema.sql"))
    return name.lower().startswith(OWN_PREFIX) or name.lower() in (*created, "newsdesk_format")


def _run(db: Database, file: str) -> None:
    for statement in filter(str.strip, _script(file).split(";")):
        db.execute(statement)


def _script(file: str) -> str:
    return re.sub(r"--.*", "", (Path(__file__).parent / file).read_text())
