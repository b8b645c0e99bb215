"""Which column holds which field."""

import json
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

NO_VALUE = frozenset({
    "", "-", "–", "—", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None",
    r"\N", "0000-00-00", "0000-00-00 00:00:00",
})  # fmt: skip
FENCE = re.compile(r"\s*+(?:```|~~~)[`~]*+\w*+\s*+")  # around a table copied from Markdown

# Only for advice: what a column that holds the field may have in its name.
_HINTS = {
    "published": "date|time|creat|posted|publi|day|when|fecha|datum",
    "text": "text|body|content|comment|message|abstract|snippet|story|(?:review|article)$",
    "author": "author|writer|user|reviewer|creator|by$|aut(?:o|eu)r",
}

Row = tuple[str, Sequence[str]]  # its place, such as "line 7", and a cell for each of FIELDS


def column_choices(names: Sequence[str], columns: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of each field found, best first: a later one stands in for an empty cell.

    A column that the user has mapped serves nothing else.
    """
    keys = [_key(name) for name in names]
    taken = {_key(name) for name in columns.values()}
    choices = {}
    for field, synonyms in _SYNONYMS.items():
        if field not in columns:
            wanted = [key for key in (field, *synonyms) if key not in taken]
        elif columns[field] in names:
            choices[field] = [names.index(columns[field])]
            continue
        else:
            wanted = [_key(columns[field])]
        if found := [keys.index(key) for key in wanted if key in keys]:
            choices[field] = found[:1] if field in ("id", "source") else found
    return choices


def match_columns(names: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    return {field: found[0] for field, found in column_choices(names, columns).items()}


def unused_columns(names: Sequence[str], columns: Mapping[str, str]) -> str | None:
    """Advice to follow the file's name, if an unused column may hold a field that it lacks."""
    choices = column_choices(names, columns)
    used = {at for found in choices.values() for at in found}
    unused = [name for at, name in enumerate(names) if at not in used and name.strip()]
    missing = [field for field in _HINTS if field not in choices]
    if not missing or not unused:
        return None
    guesses: dict[str, str] = {}
    for field in missing:
        likely = (name for name in unused if re.search(_HINTS[field], _key(name)))
        if name := next((name for name in likely if name not in guesses.values()), None):
            guesses[field] = name
    mapping = {**columns, **(guesses or {missing[0]: "COLUMN"})}
    line = ", ".join(f"{field}: {_quoted(name)}" for field, name in mapping.items())
    return (
        f"has no column for {' or '.join(missing)}, and these went unused: "
        f"{', '.join(_quoted(name[:60]) for name in unused[:MAX_NAMES_SHOWN])}. "
        f"To use one, give the collection `columns: {{{line}}}`."
    )


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())


def check_columns(names: Sequence[str], columns: Mapping[str, str], place: str) -> None:
    """Refuse a table that lacks a mapped column, or has nothing to read."""
    positions = match_columns(names, columns)
    found = ", ".join(f'"{name[:60]}"' for name in names[:MAX_NAMES_SHOWN]) or "none"
    for field, name in columns.items():
        if field not in positions:
            raise SourceError(
                f'{place}: no column "{name}", which `columns:` gives for {field}. '
                f"Columns found: {found}.{did_you_mean(name, names)}"
            )
    if "title" not in positions and "text" not in positions:
        raise SourceError(
            f"{place}: no title or text column. Columns found: {found}. "
            "Name one in sources.yaml, as in `columns: {title: COLUMN}`."
        )


def same_names(cells: Sequence[str], names: Sequence[str]) -> bool:
    return list(map(_key, cells)) == list(map(_key, names))


def _key(name: str) -> str:
    return re.sub(r"[\s_.:*-]+", "", name[:200]).casefold()
