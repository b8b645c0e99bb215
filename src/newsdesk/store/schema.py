"""Creating the tables, and refusing a database that a later release wrote."""

import re
from pathlib import Path

from newsdesk.errors import NewsdeskError
from newsdesk.store.database import Database

FORMAT_VERSION = 1


def create_schema(db: Database) -> None:
    if db.columns("newsdesk_format"):
        check_format(db)
        return
    with db.transaction():
        for statement in filter(str.strip, _script().split(";")):
            db.execute(statement)
        db.execute("CREATE TABLE {newsdesk_format} (version INTEGER NOT NULL)")
        db.execute("INSERT INTO {newsdesk_format} VALUES (?)", FORMAT_VERSION)


def check_format(db: Database) -> None:
    if not db.columns("newsdesk_format"):
        raise NewsdeskError(f"{db.name} holds nothing of this profile yet. Run `sayn run` first.")
    if (version := db.value("SELECT version FROM {newsdesk_format}")) > FORMAT_VERSION:
        raise NewsdeskError(
            f"{db.name} has format {version}, and this newsdesk reads up to {FORMAT_VERSION}. "
            "Upgrade newsdesk."
        )


def table_names() -> list[str]:
    return re.findall(r"CREATE TABLE \{(\w+)\}", _script())


def _script() -> str:
    return re.sub(r"--.*", "", Path(__file__).with_name("schema.sql").read_text())
