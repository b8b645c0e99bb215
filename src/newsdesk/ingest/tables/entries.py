"""A table's rows as entries."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from newsdesk.controls import has_controls, without_controls
from newsdesk.errors import SourceError
from newsdesk.ingest.dates import MAX_SENTENCE_LENGTH, stated_time
from newsdesk.ingest.links import clean_link
from newsdesk.ingest.tables.columns import FENCE, FIELDS, NO_VALUE, Row, unused_columns
from newsdesk.ingest.tables.delimited import delimited_rows
from newsdesk.ingest.tables.json_lines import COMMENT, json_rows
from newsdesk.ingest.tables.lines import read_lines
from newsdesk.ingest.tables.times import AmbiguousDateError, cell_time, order_shown
from newsdesk.ingest.tables.workbook import is_workbook, layout_of, workbook_rows
from newsdesk.ingest.text import author_name, plain_title
from newsdesk.records import Entry, Skipped

MAX_NAME_LENGTH = 500
ROWS_SAMPLED = 200  # for the keys of a JSON file
RATING_SCALE = 5

_PUBLISHED = FIELDS.index("published")
_RATING = re.compile(
    r"([+-]?\d{1,9}(?:[.,]\d+)?(?:e[+-]?0?\d)?)"
    r"(?: stars?)?(?: ?(?:/|of|out of) ?([1-9]\d{0,8})(?:[.,]0+)?)?(?: stars?)?",
    re.I,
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
    def time_of(cell: str) -> tuple[str | None, tuple[str, ...]]:
        return stated_time(cell, lambda text: cell_time(text, file_order))

    for row in rows:
        if isinstance(row, Skipped):
            yield row
            continue
        place, cells = row
        try:
            yield _entry(place, cells, time_of)
        except AmbiguousDateError as error:
            raise SourceError(f"{place}: {error}") from error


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
    path: Path,
    columns: Mapping[str, str],
    encoding: str | None,
    names: dict[str, None] | None = None,
) -> Iterator[Row | Skipped]:
    """`names` gains the names of the columns as they are met."""
    if is_workbook(path):
        return workbook_rows(path, columns)
    lines = (line for line in read_lines(path, encoding) if not FENCE.fullmatch(line))
    first = next((line for line in lines if line.strip() and not COMMENT.match(line)), None)
    if first is None:
        raise SourceError("the file is empty, or holds only comments.")
    is_named_json = path.name.lower().removesuffix(".gz").endswith((".json", ".jsonl", ".ndjson"))
    is_json = is_named_json or _JSON_START.match(first)
    read = json_rows if is_json else delimited_rows
    return read(read_lines(path, encoding), columns, {} if names is None else names)


def column_advice(path: Path, columns: Mapping[str, str], encoding: str | None) -> str | None:
    if is_workbook(path):
        return unused_columns(layout_of(path, columns).names, columns)
    names: dict[str, None] = {}
    deque(islice(table_rows(path, columns, encoding, names), ROWS_SAMPLED), maxlen=0)
    return unused_columns(list(names), columns)


def _entry(
    place: str, cells: Sequence[str], time_of: Callable[[str], tuple[str | None, tuple[str, ...]]]
) -> Entry | Skipped:
    if has_controls("".join(cells)):
        cells = [without_controls(cell) for cell in cells]
    key, source, title, text, link, author, date, item, stars, language = map(str.strip, cells)
    title = plain_title(title)
    if not title and not text:
        return Skipped(place, "neither title nor text")
    if len(item) > MAX_NAME_LENGTH or len(source) > MAX_NAME_LENGTH:
        return Skipped(place, f"an item or source of over {MAX_NAME_LENGTH} characters")
    published, doubts = (None, ()) if date in NO_VALUE else time_of(date[: MAX_SENTENCE_LENGTH + 1])
    rating, rating_doubts = (None, ()) if stars in NO_VALUE else _rating(stars)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if key.endswith(".0") and key[:-2].isdigit():  # pandas writes ids so once any is missing
        key = key[:-2]
    return Entry(
        external_id=None if key in NO_VALUE else key,
        title=title,
        text=text,
        link=clean_link(f"https://{link}" if _BARE_HOST.match(link) else link) if link else None,
        author=None if author in NO_VALUE else author_name(author),
        published=published,
        language=code[1] if language and (code := _LANGUAGE.fullmatch(language.lower())) else None,
        source=None if source in NO_VALUE else " ".join(source.split()),
        item=None if item in NO_VALUE else " ".join(item.split()),
        rating=rating,
        doubts=doubts + rating_doubts,
    )


def _rating(cell: str) -> tuple[float | None, tuple[str, ...]]:
    if not (number := _RATING.fullmatch(unicodedata.normalize("NFKC", cell))):
        return None, ("a rating that is not a number",)
    rating = float(number[1].replace(",", "."))
    if number[2]:
        scale = int(number[2])
        return rating if scale == RATING_SCALE else round(rating * RATING_SCALE / scale, 6), ()
    if rating > RATING_SCALE:
        return rating, (f"a rating above {RATING_SCALE} with no scale (write 8 as 8/10)",)
    return rating, ()
