"""The fields that tasks declare."""

import re
from collections.abc import Mapping

from newsdesk.errors import NewsdeskError
from newsdesk.records import Field

BUILT_IN = (
    *("region", "source", "author", "category", "folder"),
    *("title", "kind", "lang", "after", "before", "name", "item", "desk"),
    *("about", "story"),
)
_IN_THE_INDEX = ("all", "date", "day", "hour", "minute", "month", "none", "year")


def declared_fields(task: str, declaration: Mapping[str, str]) -> list[Field]:
    """From a task's `fields`, such as {"country": "f_document_countries.country"}."""
    fields = []
    for name, place in declaration.items():
        if not re.fullmatch("[a-z]+", name) or name in (*BUILT_IN, *_IN_THE_INDEX):
            raise NewsdeskError(
                f'{task}: a field cannot be named "{name}". '
                "Choose small letters that name no other field."
            )
        if not re.fullmatch(r"\w+\.\w+", place, re.ASCII):
            raise NewsdeskError(f'{task}: write the field {name} as "table.column", not "{place}".')
        fields.append(Field(name, *place.split(".")))
    return fields
