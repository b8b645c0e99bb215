"""CSV that a spreadsheet opens correctly, and in which no cell is a formula."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from newsdesk.controls import without_controls

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    file.write("\ufeff")  # without it Excel does not read UTF-8
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Where ";" is the list separator, a spreadsheet starts a new cell after each one.
    parts = " ".join(without_controls(value).split()).split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(FORMULA_STARTS) else p for p in parts)
