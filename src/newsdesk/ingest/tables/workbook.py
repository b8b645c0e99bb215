"""Rows of an .xlsx workbook, streamed from each sheet that holds a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import MAX_NAMES_SHOWN, Row, check_columns, match_columns
from newsdesk.ingest.tables.grid import HEADER_WITHIN_LINES, header_scores, rows_under
from newsdesk.records import Skipped

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PACKING = 100  # times its size. Real workbooks unpack to between 5 and 30 times
ALWAYS_UNPACKED_BYTES = 20_000_000
MAX_ROWS = 1_048_576  # of a sheet, as in Excel
MAX_COLUMNS = 1_000

_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how a cell holds a control character


class Header(NamedTuple):
    sheet: str
    row: int
    names: list[str]


class Layout(NamedTuple):
    tables: list[Header]
    left_out: list[str]  # the other sheets that are not empty

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for table in self.tables for name in table.names))


# Of the workbook last read, since opening one again would load all its texts again.
_last_layout: dict[object, Layout] = {}


def is_workbook(path: Path) -> bool:
    """By its content. Only a damaged zip is judged by its name."""
    try:
        with path.open("rb") as file:
            if file.read(4) != b"PK\x03\x04":
                return False
            with zipfile.ZipFile(file) as archive:
                return "xl/workbook.xml" in archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return path.suffix.lower() == ".xlsx"
    except OSError:  # whatever reads it next says why
        return False


def workbook_rows(path: Path, columns: Mapping[str, str]) -> Iterator[Row | Skipped]:
    with _opened(path) as book:
        layout = _layout(book, columns)
        _last_layout.clear()
        _last_layout[_stamp(path, columns)] = layout
        for sheet, row, names in layout.tables:
            records = islice(enumerate(_cells(book[sheet], len(names)), 1), row, None)
            yield from rows_under(names, row, records, columns, _unit(sheet))


def layout_of(path: Path, columns: Mapping[str, str]) -> Layout:
    if layout := _last_layout.get(_stamp(path, columns)):
        return layout
    with _opened(path) as book:
        return _layout(book, columns)


def sheet_advice(path: Path, columns: Mapping[str, str]) -> str | None:
    """Words to follow the file's name, if a sheet was not read."""
    if not (left_out := layout_of(path, columns).left_out):
        return None
    sheets = ", ".join(map(_quoted, left_out[:MAX_NAMES_SHOWN]))
    return f"has sheets that were not read, as they are hidden or lack the columns: {sheets}."


def _stamp(path: Path, columns: Mapping[str, str]) -> object:
    stat = path.stat()
    return path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, tuple(columns.items())


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it could not save
    try:
        with path.open("rb") as file:
            with zipfile.ZipFile(file) as archive:
                _check_size(archive, path.stat().st_size)
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                yield book
    except SourceError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        raise SourceError(
            f"the workbook is cut short or damaged ({type(error).__name__}). "
            "Download it again, or open it and save it as .xlsx."
        ) from error


def _check_size(archive: zipfile.ZipFile, packed: int) -> None:
    """The declared sizes can be trusted, because `zipfile` never unpacks beyond them."""
    unpacked = sum(member.file_size for member in archive.infolist())
    limit = min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, MAX_PACKING * packed))
    if unpacked > limit:
        raise SourceError(
            f"the workbook unpacks to {unpacked // 10**6:,} MB, and the limit for a file of its "
            f'size is {limit // 10**6:,} MB. Split it, or save it as "CSV UTF-8".'
        )


def _layout(book: Any, columns: Mapping[str, str]) -> Layout:
    def fields(header: Header) -> int:
        found = match_columns(header.names, columns)
        is_usable = found.keys() >= columns.keys() and found.keys() & {"title", "text"}
        return len(found) if is_usable else 0

    headers = [header for sheet in book.worksheets if (header := _header(sheet, columns))]
    visible = [header for header in headers if book[header.sheet].sheet_state == "visible"]
    if not visible:
        raise SourceError(
            "the workbook has no visible sheet with anything in its first "
            f"{HEADER_WITHIN_LINES} rows."
        )
    # One field alone may be a cover's "Summary", so it counts only where no sheet has more.
    tables = [header for header in visible if fields(header) > 1]
    if not tables:
        best = max(visible, key=lambda h: (fields(h), sum(map(bool, h.names))))
        check_columns(best.names, columns, f"{_unit(best.sheet)} {best.row}")
        tables = [header for header in visible if header.names == best.names]
    return Layout(tables, [header.sheet for header in headers if header not in tables])


def _header(sheet: Any, columns: Mapping[str, str]) -> Header | None:
    rows = list(islice(_cells(sheet, MAX_COLUMNS), HEADER_WITHIN_LINES))
    for cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
    if not any(rows):
        return None
    scores = list(header_scores(rows, columns))
    index = scores.index(max(scores))
    return Header(sheet.title, index + 1, rows[index])


def _cells(sheet: Any, width: int) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare A1:A1, whatever the sheet holds
    for number, values in enumerate(sheet.iter_rows(max_col=width, values_only=True), 1):
        if number > MAX_ROWS:
            raise SourceError(f"sheet {_quoted(sheet.title)} has more than {MAX_ROWS:,} rows.")
        yield list(map(_text, values))


def _text(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if isinstance(value, datetime):
        return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"  # as Excel shows it
    return "" if value is None else str(value)


def _unit(sheet: str) -> str:
    return f"sheet {_quoted(sheet)}, row"


def _quoted(sheet: str) -> str:
    return f'"{"".join(filter(str.isprintable, sheet[:60]))}"'
