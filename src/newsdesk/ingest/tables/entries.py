"""A table's rows as entries."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from newsdesk.errors import SourceError
from newsdesk.ingest.dates import MAX_DATE_LENGTH
from newsdesk.ingest.links import clean_link
from newsdesk.ingest.tables.columns import FIELDS, Row
from newsdesk.ingest.tables.delimited import delimited_rows
from newsdesk.ingest.tables.json_lines import json_rows
from newsdesk.ingest.tables.lines import read_lines
from newsdesk.ingest.tables.times import AmbiguousDateError, cell_time, order_shown
from newsdesk.ingest.text import author_name, plain_title
from newsdesk.records import Entry, Skipped

MAX_NAME_LENGTH = 500

_PUBLISHED = FIELDS.index("published")
_NO_VALUE = frozenset({
    "", "-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None",
    r"\N", "0000-00-00", "0000-00-00 00:00:00",
})  # fmt: skip
_RATING = re.compile(
    r"([+-]?\d{1,9}(?:[.,]\d+)?(?:e[+-]?0?\d)?)(?: ?(?:/|of|out of) ?\d+)?(?: stars?)?", re.I
)
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_]\w+)*")
_BARE_HOST = re.compile(r"www\.|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/")
_JSON_START = re.compile(r'\s*(?:\[\s*)?(?:\{\s*(?:"|$)|$)')


def table_entries(
    rows: Iterable[Row | Skipped],
    path: Path,
    columns: Mapping[str, str],
    dates: str | None,
    encoding: str | None,
) -> Iterator[Entry | Skipped]:
    """One outcome for each of any share of the file's rows. A fault of the file is a SourceError.

    `columns` maps fields to column names. `dates` is "day-first" or "month-first", and applies
    where the file's own dates do not show their order.
    """

    @cache
    def file_order() -> str | None:
        stat = path.stat()
        stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        return _order_in_file(path, tuple(columns.items()), encoding, stamp) or dates

    @lru_cache(maxsize=1024)
    def time_of(cell: str) -> str | None:
        return cell_time(cell, file_order)

    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        line, cells = row
        try:
            yield _entry(line, cells, time_of)
        except AmbiguousDateError as error:
            raise SourceError(f"line {line}: {error}") from error


@lru_cache(maxsize=1)  # or every share of a file would read the whole of it
def _order_in_file(
    path: Path, columns: tuple[tuple[str, str], ...], encoding: str | None, stamp: object
) -> str | None:
    """A second pass, so that no row waits in memory for the answer."""
    rows = (
        row for row in table_rows(path, dict(columns), encoding) if not isinstance(row, Skipped)
    )
    return order_shown(cells[_PUBLISHED] for _, cells in rows)


def table_rows(
    path: Path, columns: Mapping[str, str], encoding: str | None
) -> Iterator[Row | Skipped]:
    first = next((line for line in read_lines(path, encoding) if line.strip()), None)
    if first is None:
        raise SourceError("the file is empty.")
    is_json = {".jsonl", ".ndjson"} & set(path.suffixes) or _JSON_START.match(first)
    return (json_rows if is_json else delimited_rows)(read_lines(path, encoding), columns)


def _entry(
    line: int, cells: Sequence[str], time_of: Callable[[str], str | None]
) -> Entry | Skipped:
    key, source, title, text, link, author, date, item, stars, language = map(str.strip, cells)
    title = plain_title(title)
    if not title and not text:
        return Skipped(f"line {line}", "neither title nor text")
    if len(item) > MAX_NAME_LENGTH or len(source) > MAX_NAME_LENGTH:
        return Skipped(f"line {line}", f"an item or source of over {MAX_NAME_LENGTH} characters")
    published = rating = None
    if date not in _NO_VALUE and not (published := time_of(date[: MAX_DATE_LENGTH + 1])):
        return Skipped(f"line {line}", "unreadable date (write it as 2024-01-31, or leave it out)")
    if stars not in _NO_VALUE:
        if not (number := _RATING.fullmatch(stars)):
            return Skipped(f"line {line}", "the rating is not a number")
        rating = float(number[1].replace(",", "."))
    if "\r" in text or "\0" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if key.endswith(".0") and key[:-2].isdigit():  # pandas writes ids so once any is missing
        key = key[:-2]
    return Entry(
        external_id=None if key in _NO_VALUE else key,
        title=title,
        text=text,
        link=clean_link(f"https://{link}" if _BARE_HOST.match(link) else link) if link else None,
        author=None if author in _NO_VALUE else author_name(author),
        published=published,
        language=code[1] if language and (code := _LANGUAGE.fullmatch(language.lower())) else None,
        source=None if source in _NO_VALUE else " ".join(source.split()),
        item=None if item in _NO_VALUE else " ".join(item.split()),
        rating=rating,
    )
