"""Cells in rows and columns, from a text file or a sheet: their header, and the rows under it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import (
    FENCE,
    FIELDS,
    NO_VALUE,
    Row,
    column_choices,
    match_columns,
    same_names,
)
from newsdesk.records import Skipped

HEADER_WITHIN_LINES = 30

_TOTAL = re.compile(r"(?:grand |overall )?(?:totals?|sum):?", re.IGNORECASE)
_FIGURE = re.compile(r"[-+(]?[$€£]?[\d.,' \xa0]*[%$€£)]?")


def header_scores(
    rows: Iterable[list[str]], columns: Mapping[str, str]
) -> Iterator[tuple[int, int]]:
    """Highest for the row that names the most fields or, if none names any, for the widest."""
    widest_above = 0
    for names in rows:
        filled = sum(1 for name in names if name.strip())
        fields = len(match_columns(names, columns))
        if fields == 1 and 1 < filled <= widest_above:
            fields = 0  # a row of data in which one cell happens to say "summary"
        yield fields, 0 if fields else filled
        widest_above = max(widest_above, filled)


def rows_under(
    names: list[str],
    header_line: int,
    records: Iterable[tuple[int, list[str]]],
    columns: Mapping[str, str],
    unit: str = "line",
) -> Iterator[Row | Skipped]:
    """`unit` is what comes before a record's number in its place."""
    width = len(names)
    positions = match_columns(names, columns)
    spares = [(best, at) for best, *rest in column_choices(names, columns).values() for at in rest]
    for position in positions.values():
        if names.count(names[position]) > 1:
            raise SourceError(
                f'{unit} {header_line}: two columns are named "{names[position]}". Rename one.'
            )

    pick = itemgetter(*(positions.get(field, width) for field in FIELDS))
    # One cell clears most rows of being empty or a repeated header.
    telltale = positions.get("title", positions.get("text", 0))
    telltale_name = names[telltale].strip().lower()
    held: tuple[str, list[str]] | None = None  # until it is known not to be the last row
    for line, cells in records:
        if len(cells) == 1 and FENCE.fullmatch(cells[0]):
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                if held:
                    yield held[0], pick(held[1])
                held = None
                yield Skipped(f"{unit} {line}", "more cells than the header has columns")
                continue
            cells = (cells + [""] * width)[:width]
        cell = cells[telltale].strip()
        if not cell and not "".join(cells).strip():
            continue
        if len(cell) == len(telltale_name) and same_names(cells, names):
            continue
        for best, spare in spares:
            if cells[best].strip() in NO_VALUE and cells[spare].strip() not in NO_VALUE:
                cells[best] = cells[spare]
        cells.append("")  # what the fields without a column read
        if held:
            yield held[0], pick(held[1])
        held = f"{unit} {line}", cells
    if held and _is_total(held[1], positions.get("published", width)):
        yield Skipped(held[0], "a closing row of totals")
    elif held:
        yield held[0], pick(held[1])


def _is_total(cells: list[str], date_position: int) -> bool:
    """A label and only figures. A dated row may be news of the company called Total."""
    first, *figures = (n for n, cell in enumerate(cells) if cell.strip())
    return (
        bool(_TOTAL.fullmatch(cells[first].strip()))
        and date_position not in figures
        and all(_FIGURE.fullmatch(cells[n].strip()) for n in figures)
    )
