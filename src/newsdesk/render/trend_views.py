"""Coverage over time, as the chart, the page and the files show it."""

import io
from typing import Any, NamedTuple

import pandas as pd

from newsdesk.render.spreadsheet import write_csv

COLUMNS = ["query", "group", "period", "documents", "total", "share"]


class Peak(NamedTuple):
    query: str
    period: str
    when: str  # the period in words
    documents: int
    title: str  # a matching headline of the story with the most hits
    document_id: int
    story_id: int | None  # None where no story has more than one of the hits
    in_story: int


class Trend(NamedTuple):
    queries: list[str]
    by: str  # empty for no grouping
    per: str
    table: pd.DataFrame  # with `COLUMNS`. A gap has no row
    lines: pd.DataFrame  # documents and share of the chart's groups, where NaN is a gap
    names: dict[str, str]  # of the groups, as people read them
    peaks: list[Peak]
    first_day: str
    last_day: str


def trend_rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    """As plain values. Without a grouping there is no group, and nothing has no share."""
    plain = table.astype(object).where(table.notna() & (table != ""), None)
    rows: list[dict[str, Any]] = plain.to_dict("records")
    return rows


def trend_csv(table: pd.DataFrame) -> bytes:
    file = io.StringIO(newline="")
    write_csv(file, COLUMNS, (row.values() for row in trend_rows(table)))
    return file.getvalue().encode()
