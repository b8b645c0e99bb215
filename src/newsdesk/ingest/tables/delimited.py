"""Rows of a CSV or TSV file, whatever its separator and wherever its header."""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import (
    Row,
    check_columns,
    match_columns,
)
from newsdesk.ingest.tables.grid import HEADER_WITHIN_LINES, header_scores, rows_under
from newsdesk.ingest.tables.lines import MAX_LINE_LENGTH
from newsdesk.records import Skipped

MAX_HEADER_LENGTH = 100_000

_NO_SEPARATOR = "\x1f"  # comes first, so that a table of one column keeps its commas
_SEPARATORS = _NO_SEPARATOR + ",\t;|"
_DATE = re.compile(r"\s*\d+[-/.]\d+[-/.]\d+")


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
    check_columns(header.names, columns, f"line {header.line}")
    seen.update(dict.fromkeys(header.names))
    date_position = match_columns(header.names, columns).get("published")
    records = _records(chain(head[header.line - 1 :], lines), header, date_position)
    yield from rows_under(header.names, header.line, islice(records, 1, None), columns)


def _find_header(head: list[str], columns: Mapping[str, str]) -> _Header:
    """The first row that names the most fields or, if none names any, the first widest row."""
    head = [line[:MAX_HEADER_LENGTH] for line in head]
    declared = re.match(r'"?sep=([^"\r\n])', head[0], re.IGNORECASE)
    best, best_score = _Header(1, ",", []), (0, 0)
    for separator in declared[1] if declared else _SEPARATORS:
        first = int(bool(declared))
        rows = [
            next(csv.reader(head[index:], delimiter=separator, skipinitialspace=True))
            for index in range(first, len(head))
        ]
        for index, score in enumerate(header_scores(rows, columns)):
            if score > best_score:
                best, best_score = _Header(first + index + 1, separator, rows[index]), score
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
