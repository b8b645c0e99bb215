"""Rows of a CSV or TSV file, whatever its separator and wherever its header."""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from operator import itemgetter
from typing import NamedTuple

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import (
    FENCE,
    FIELDS,
    NO_VALUE,
    Row,
    check_columns,
    column_choices,
    match_columns,
    same_names,
)
from newsdesk.ingest.tables.lines import MAX_LINE_LENGTH
from newsdesk.records import Skipped

HEADER_WITHIN_LINES = 30
MAX_HEADER_LENGTH = 100_000

_NO_SEPARATOR = "\x1f"  # comes first, so that a table of one column keeps its commas
_SEPARATORS = _NO_SEPARATOR + ",\t;|"
_TOTAL = re.compile(r"(?:grand |overall )?(?:totals?|sum):?", re.IGNORECASE)
_DATE = re.compile(r"\s*\d+[-/.]\d+[-/.]\d+")
_FIGURE = re.compile(r"[-+(]?[$€£]?[\d.,' \xa0]*[%$€£)]?")


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def delimited_rows(
    lines: Iterator[str], columns: Mapping[str, str], seen: dict[str, None]
) -> Iterator[Row | Skipped]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    head = list(islice(lines, HEADER_WITHIN_LINES))
    header = _find_header(head, columns)
    names, width = header.names, len(header.names)
    check_columns(names, columns, header.line)
    seen.update(dict.fromkeys(names))
    positions = match_columns(names, columns)
    spares = [(best, at) for best, *rest in column_choices(names, columns).values() for at in rest]
    for position in positions.values():
        if names.count(names[position]) > 1:
            raise SourceError(
                f'line {header.line}: two columns are named "{names[position]}". Rename one.'
            )

    pick = itemgetter(*(positions.get(field, width) for field in FIELDS))
    # One cell clears most rows of being empty or a repeated header.
    telltale = positions.get("title", positions.get("text", 0))
    telltale_name = names[telltale].strip().lower()
    held: tuple[str, list[str]] | None = None  # until it is known not to be the last row
    records = _records(chain(head[header.line - 1 :], lines), header, positions.get("published"))
    for line, cells in islice(records, 1, None):
        if len(cells) == 1 and FENCE.fullmatch(cells[0]):
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                if held:
                    yield held[0], pick(held[1])
                held = None
                yield Skipped(f"line {line}", "more cells than the header has columns")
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
        held = f"line {line}", cells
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


def _find_header(head: list[str], columns: Mapping[str, str]) -> _Header:
    """The first row that names the most fields or, if none names any, the first widest row."""
    head = [line[:MAX_HEADER_LENGTH] for line in head]
    declared = re.match(r'"?sep=([^"\r\n])', head[0], re.IGNORECASE)
    best, best_score = _Header(1, ",", []), (0, 0)
    for separator in declared[1] if declared else _SEPARATORS:
        widest_above = 0
        for index in range(bool(declared), len(head)):
            names = next(csv.reader(head[index:], delimiter=separator, skipinitialspace=True))
            filled = sum(1 for name in names if name.strip())
            fields = len(match_columns(names, columns))
            if fields == 1 and 1 < filled <= widest_above:
                fields = 0  # a row of data in which one cell happens to say "summary"
            score = (fields, 0 if fields else filled)
            if score > best_score:
                best, best_score = _Header(index + 1, separator, names), score
            widest_above = max(widest_above, filled)
    return best


def _records(
    lines: Iterator[str], header: _Header, date_position: int | None
) -> Iterator[tuple[int, list[str]]]:
    """The header and each row after it, with the line it starts on."""
    taken: list[str] = []  # the lines of the record being read
    again: list[str] = []  # those that a stray quote took, last first

    def remembered() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line

    def is_row(line: str) -> bool:
        """By itself. Prose has commas but hardly tabs, so with commas it takes a date too."""
        cells = line.split(header.separator)
        if len(cells) != len(header.names):
            return False
        if header.separator == "\t" and cells[0]:
            return True
        return date_position is not None and bool(_DATE.match(cells[date_position]))

    start = header.line
    while True:
        # Strict, or an unclosed quote would silently take the following rows into its cell.
        reader = csv.reader(
            remembered(), delimiter=header.separator, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                if len(taken) > 1 and all(map(is_row, filter(str.strip, taken))):
                    break  # two stray quotes, and no cell of several lines
                yield start, cells
                start += len(taken)
                taken.clear()
            else:
                return
        except csv.Error as error:
            # A line such as `"Never again," says mayor` is sound if it was written unquoted.
            fits = taken[0].count(header.separator) + 1 == len(header.names)
            is_paired = len(taken) == 1 and fits and not taken[0].count('"') % 2
            if not is_paired and not all(map(is_row, filter(str.strip, taken[:2]))):
                raise SourceError(
                    f"line {start}: a quoted cell is not closed properly, or exceeds "
                    f'{MAX_LINE_LENGTH:,} characters. Close it, and write a quote inside it as "".'
                ) from error
        cells = [cell.strip() for cell in taken[0].split(header.separator)]
        yield start, [cell[1:-1] if cell[:1] == '"' == cell[-1:] else cell for cell in cells]
        start += 1
        again += reversed(taken[1:])
        taken.clear()
