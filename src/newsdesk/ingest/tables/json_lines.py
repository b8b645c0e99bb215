"""Rows of a JSON or JSON Lines file, whose keys may differ from row to row."""

import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import (
    FENCE,
    FIELDS,
    MAX_NAMES_SHOWN,
    NO_VALUE,
    Row,
    check_columns,
    column_choices,
)
from newsdesk.records import Skipped

MAX_DOCUMENT_LENGTH = 100_000_000  # characters; unlike JSON Lines, a document is held whole
LINES_SAMPLED = 30
COMMENT = re.compile(r"\s*(?://|/\*|# )")

# Numbers stay as written, so that a long id keeps every digit. NaN is how pandas says "empty".
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
_FILLED = re.compile(r"\S")
_LIST_NAMES = ("articles", "data", "entries", "items", "posts", "results", "reviews", "rows")

Object = dict[str, Any]


def json_rows(
    lines: Iterator[str], columns: Mapping[str, str], seen: dict[str, None]
) -> Iterator[Row | Skipped]:
    """`seen` gains every key in use, and enough others for a message."""

    @lru_cache(maxsize=256)
    def keys_of_fields(names: tuple[str, ...]) -> dict[str, list[str]]:
        choices = column_choices(names, columns)
        return {field: [names[at] for at in found] for field, found in choices.items()}

    def is_row(record: Object) -> bool:
        keys = keys_of_fields(tuple(record))
        return "title" in keys or "text" in keys

    for place, record in _records(lines, is_row):
        if isinstance(record, Skipped):
            yield record
            continue
        keys = keys_of_fields(tuple(record))
        seen.update(dict.fromkeys(record if len(seen) < MAX_NAMES_SHOWN else chain(*keys.values())))
        try:
            yield place, [_first(record, keys[field]) if field in keys else "" for field in FIELDS]
        except (KeyError, RecursionError):
            yield Skipped(place, "a field holds an object instead of text")
    check_columns(list(seen), columns, "line 1")


def _records(
    lines: Iterator[str], is_row: Callable[[Object], bool]
) -> Iterator[tuple[str, Object | Skipped]]:
    lines = ("\n" if FENCE.fullmatch(line) else line for line in lines)
    head = list(islice(lines, LINES_SAMPLED))
    openings = [line.strip() for line in head if line.lstrip().startswith(("[", "{"))]
    is_document = _spans_lines(openings)
    for line, value in (_documents if is_document else _lines)(chain(head, lines)):
        place = f"line {line}"
        if isinstance(value, Skipped):
            yield place, value
            continue
        rows = _rows_in(value, is_row, is_whole=is_document or len(openings) == 1)
        for number, row in enumerate([value] if rows is None else rows, 1):
            here = place if rows is None else f"{place}, row {number}"
            if not isinstance(row, dict):
                yield here, Skipped(here, "not a JSON object")
            elif is_row(row):
                yield here, row
            else:  # Reddit and Elasticsearch wrap each row too
                inner = (v for v in row.values() if isinstance(v, dict) and is_row(v))
                yield here, row | next(inner, {})


def _spans_lines(openings: list[str]) -> bool:
    """Whether this is one document, and not JSON Lines, of which the first may be cut short."""
    first = openings[0] if openings else ""
    if first.startswith("["):
        return not first.endswith("]")
    return first.endswith(("[", "{", ",")) or (len(openings) == 1 and not first.endswith("}"))


def _lines(lines: Iterator[str]) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, _DECODER.decode(line)
        except (json.JSONDecodeError, RecursionError):
            yield number, Skipped(f"line {number}", "not valid JSON")


def _documents(lines: Iterator[str]) -> Iterator[tuple[int, object]]:
    """Values that span lines: one, or several saved one after another."""
    whole = io.StringIO()
    for line in lines:
        whole.write(line)
        if whole.tell() > MAX_DOCUMENT_LENGTH:
            raise SourceError(
                f"the JSON is longer than {MAX_DOCUMENT_LENGTH:,} characters. "
                "Save it as JSON Lines, as `jq -c '.[]'` does with an array."
            )
    text, number, start, end = whole.getvalue(), 1, 0, 0
    try:
        while found := _FILLED.search(text, end):
            number, start = number + text.count("\n", start, found.start()), found.start()
            value, end = _DECODER.raw_decode(text, start)
            yield number, value
    except RecursionError as error:
        raise SourceError("the JSON is nested too deeply to be read.") from error
    except json.JSONDecodeError as error:
        if COMMENT.match(error.doc, error.pos):
            fault = "JSON allows no comments. Remove this one"
        else:
            fault = f"the JSON is broken or cut off ({error.msg}). Mend it there, or save it again"
        raise SourceError(f"line {error.lineno}: {fault}.") from error


def _rows_in(
    value: object, is_row: Callable[[Object], bool], is_whole: bool, depth: int = 4
) -> list[Any] | None:
    """The list of rows that a value is or wraps: the longest whose objects have a title or text."""
    if isinstance(value, list):
        return value if any(isinstance(row, dict) for row in value) else None
    if not isinstance(value, dict) or not depth:
        return None
    inner = list(value.values())
    if has_own_text := is_row(value):  # a whole reply may have a title, and a row a list
        if not is_whole:
            return None
        inner = [value[name] for name in _LIST_NAMES if name in value]
    elif len(inner) > 1 and all(isinstance(row, dict) and is_row(row) for row in inner):
        return inner  # rows under their ids
    elif depth == 4 and not is_whole and any(isinstance(v, dict) and is_row(v) for v in inner):
        return None

    def merit(rows: list[Any]) -> tuple[bool, int]:
        return any(isinstance(row, dict) and is_row(row) for row in rows), len(rows)

    lists = filter(None, (_rows_in(child, is_row, is_whole, depth - 1) for child in inner))
    best = max(lists, key=merit, default=None)
    return None if best and has_own_text and not merit(best)[0] else best


def _first(record: Object, keys: list[str]) -> str:
    cell = _cell(record[keys[0]])
    if len(keys) > 1 and cell.strip() in NO_VALUE:
        spares = (_cell(record[key]) for key in keys[1:] if isinstance(record[key], str))
        return next((spare for spare in spares if spare.strip() not in NO_VALUE), cell)
    return cell


def _cell(value: object) -> str:
    if isinstance(value, str):  # JSON can spell half a surrogate pair, which no database stores
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, dict):  # news APIs give sources and authors as {"name": ...}
        return _cell(value["name"])
    return "" if value is None else str(value)
