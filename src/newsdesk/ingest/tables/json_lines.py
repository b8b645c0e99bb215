"""Rows of a JSON Lines file, whose keys may differ from line to line."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache

from newsdesk.errors import SourceError
from newsdesk.ingest.tables.columns import (
    FIELDS,
    MAX_NAMES_SHOWN,
    Row,
    check_columns,
    match_columns,
)
from newsdesk.records import Skipped

# Numbers stay as written, so that a long id keeps every digit. NaN is how pandas says "empty".
_decode = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
).decode


def json_rows(lines: Iterator[str], columns: Mapping[str, str]) -> Iterator[Row | Skipped]:
    seen: dict[str, None] = {}  # every key in use, and enough others for an error message

    @lru_cache(maxsize=256)
    def keys_of_fields(names: tuple[str, ...]) -> list[str | None]:
        keys = {field: names[at] for field, at in match_columns(names, columns).items()}
        seen.update(dict.fromkeys(names if len(seen) < MAX_NAMES_SHOWN else keys.values()))
        return [keys.get(field) for field in FIELDS]

    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = _decode(line)
            if isinstance(record, dict):
                yield number, [_cell(record.get(key)) for key in keys_of_fields(tuple(record))]
            else:
                yield Skipped(f"line {number}", "not a JSON object")
        except (json.JSONDecodeError, RecursionError):
            yield Skipped(f"line {number}", "not valid JSON")
        except KeyError:
            yield Skipped(f"line {number}", "a field holds an object instead of text")
    if not seen:
        raise SourceError(
            "line 1: not JSON Lines, which has one whole object on each line. "
            "`jq -c '.[]'` converts a JSON array."
        )
    check_columns(list(seen), columns, line=1)


def _cell(value: object) -> str:
    if isinstance(value, str):  # JSON can spell half a surrogate pair, which no database stores
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, dict):  # news APIs give sources and authors as {"name": ...}
        return _cell(value["name"])
    return "" if value is None else str(value)
