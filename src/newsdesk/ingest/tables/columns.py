"""Which column holds which field."""

import re
from collections.abc import Mapping, Sequence

from newsdesk.errors import SourceError, did_you_mean

# Each field, and the other names it is known by, best first.
_SYNONYMS = {
    "id": ("guid",),
    "source": ("publisher", "outlet", "publication"),
    "title": ("headline",),
    "text": ("body", "content", "reviewtext", "description", "summary"),
    "link": ("url",),
    "author": ("byline", "authors"),
    "published": ("publishedat", "publisheddate", "publishdate", "publicationdate", "pubdate",
                  "datepublished", "date", "datetime", "timestamp"),
    "item": (),
    "rating": ("stars",),
    "language": ("lang",),
}  # fmt: skip
FIELDS = tuple(_SYNONYMS)
MAX_NAMES_SHOWN = 30

Row = tuple[int, Sequence[str]]  # the line it starts on, and a cell for each of FIELDS


def match_columns(names: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    """The position of each field found. A column that the user has mapped serves nothing else."""
    keys = [_key(name) for name in names]
    taken = {_key(name) for name in columns.values()}
    positions = {}
    for field, synonyms in _SYNONYMS.items():
        if field not in columns:
            wanted = [key for key in (field, *synonyms) if key not in taken]
        elif columns[field] in names:
            positions[field] = names.index(columns[field])
            continue
        else:
            wanted = [_key(columns[field])]
        if found := [key for key in wanted if key in keys]:
            positions[field] = keys.index(found[0])
    return positions


def check_columns(names: Sequence[str], columns: Mapping[str, str], line: int) -> None:
    """Refuse a table that lacks a mapped column, or has nothing to read."""
    positions = match_columns(names, columns)
    found = ", ".join(f'"{name[:60]}"' for name in names[:MAX_NAMES_SHOWN]) or "none"
    for field, name in columns.items():
        if field not in positions:
            raise SourceError(
                f'line {line}: no column "{name}", which `columns:` gives for {field}. '
                f"Columns found: {found}.{did_you_mean(name, names)}"
            )
    if "title" not in positions and "text" not in positions:
        raise SourceError(
            f"line {line}: no title or text column. Columns found: {found}. "
            "Name one in sources.yaml, as in `columns: {title: COLUMN}`."
        )


def same_names(cells: Sequence[str], names: Sequence[str]) -> bool:
    return list(map(_key, cells)) == list(map(_key, names))


def _key(name: str) -> str:
    return re.sub(r"[\s_.:*-]+", "", name[:200]).casefold()
