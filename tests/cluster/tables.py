"""The documented tables, read so that SQLite's rows and PostgreSQL's can be compared."""

import re
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal

from newsdesk import clock
from support import ROOT

DOCUMENTED = re.findall(
    r"^\| `((?:logs|dim|f)_\w+)` \|", (ROOT / "docs/tables.md").read_text(), re.MULTILINE
)
TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def plain(value, clock_since=None):
    """One form for both databases. Times from `clock_since` until now came from the clock."""
    if isinstance(value, datetime):
        value = value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    if isinstance(value, memoryview):
        return bytes(value)
    if isinstance(value, float | Decimal):
        return round(float(value), 6)
    if clock_since and isinstance(value, str) and TIME.fullmatch(value):
        return "the clock" if clock_since <= value <= clock.now() else value
    return value


def contents(project, tables=DOCUMENTED, clock_since=None, without=()):
    """Each table's rows, in no order, as pairs of column and value."""
    found = {}
    with closing(project.connect()) as db:
        for table in tables:
            cursor = db.cursor()
            cursor.execute(f"SELECT * FROM {table}")
            names = [column[0] for column in cursor.description]
            found[table] = Counter(
                tuple(
                    (name, plain(value, clock_since))
                    for name, value in zip(names, row, strict=True)
                    if name not in without
                )
                for row in cursor.fetchall()
            )
    return found


def assert_same(found, expected):
    """Shows a few of the rows that differ, since pytest's own comparison would take minutes."""
    differences = [
        f"{table}: {rows.total()} {label}, such as {min(map(str, rows))[:1500]}"
        for table in expected
        for label, rows in [
            ("missing", expected[table] - found[table]),
            ("unexpected", found[table] - expected[table]),
        ]
        if rows
    ]
    assert not differences, "\n".join(differences)
