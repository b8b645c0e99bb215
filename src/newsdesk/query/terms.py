"""What one word, phrase or field value of a query means, in the tokens of the index."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from newsdesk.errors import did_you_mean
from newsdesk.query.fields import BUILT_IN
from newsdesk.query.index import name_token, word_tokens
from newsdesk.query.nodes import Column, Node, Or, Term
from newsdesk.query.particles import particle_forms
from newsdesk.query.plurals import plurals
from newsdesk.query.tokens import tokenise
from newsdesk.records import KINDS

FIELDS = ("country", *BUILT_IN)
_TAKE_A_PREFIX = ("", "title", "source", "author", "category", "folder")
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")


class BadValueError(Exception):
    """The cause alone: the parser knows the place."""


class Value(NamedTuple):
    field: str  # empty for plain words
    text: str
    quoted: bool
    prefix: bool

    @property
    def label(self) -> str:
        text = " ".join(self.text.split())
        shown = f'"{text}"' if " " in text or self.field in ("", "title") else text
        return f"{self.field}{':' if self.field else ''}{shown}{'*' if self.prefix else ''}"


def term_for(value: Value) -> Node:
    field, text = value.field, value.text.strip()
    if value.prefix and field not in _TAKE_A_PREFIX:
        raise BadValueError(f"{field}: takes a whole value, without *.")
    if not (text if field in ("source", "folder") else tokenise(text)):
        raise BadValueError("There is no letter or digit to search for here.")
    match field:
        case "" | "title":
            return _words(value)
        case "author" | "category":
            tokens = tuple(word_tokens(field, text).split())
            if not tokens:
                raise BadValueError("There is no name to search for here.")
            forms = _forms(tokens, value) if field == "category" else (tokens,)
            return Term("fields", forms, value.prefix, field, value.label)
        case "country" | "region":
            return _place(value)
        case "after" | "before":
            return _period(value)
        case "story" if not re.fullmatch("[0-9]{1,15}", text):
            raise BadValueError("story: takes the number in the address of the story's page.")
        case "about" | "story":  # the label is what `query.outside` hands on
            return _any_of([name_token(field, text)], field, text)
        case "kind" if text.lower() not in KINDS:
            hint = did_you_mean(text, KINDS) or f" The kinds are {', '.join(KINDS)}."
            raise BadValueError(f'Unknown kind "{text}".{hint}')
        case "lang" if not re.fullmatch("[A-Za-z]{2,3}", text):
            raise BadValueError(f'"{text}" is not a language code, such as en or pt.')
    return _any_of([name_token(field, text)], field, value.label, value.prefix)


def _any_of(tokens: Iterable[str], field: str, label: str, prefix: bool = False) -> Term:
    return Term("fields", tuple((token,) for token in sorted(tokens)), prefix, field, label)


def _words(value: Value) -> Term:
    column: Column = "title" if value.field else "words"
    forms = _forms(tuple(tokenise(value.text)), value)
    return Term(column, forms, value.prefix, value.field, value.label)


def _forms(tokens: tuple[str, ...], value: Value) -> tuple[tuple[str, ...], ...]:
    forms = [tokens, *particle_forms(tokens, value.text, exact=value.quoted)]
    if not (value.quoted or value.prefix):
        marker, underscore, word = tokens[-1].rpartition("_")
        forms += [(*tokens[:-1], marker + underscore + form) for form in plurals(word)]
    return tuple(dict.fromkeys(forms))


def _place(value: Value) -> Term:
    from newsdesk.analysis.countries import names

    field, name = value.field, value.text.strip()
    code = names.country_code(name) if field == "country" else None
    if code:
        label = value._replace(text=names.country_name(code)).label
        return _any_of([name_token("country", code)], "country", label)
    members = names.region_countries(name)
    if members and field == "region":
        return _any_of([name_token("country", code) for code in members], "country", value.label)
    if members or names.country_code(name):
        hint = f" Did you mean {value._replace(field='region' if members else 'country').label}?"
    else:
        known = names.country_names() if field == "country" else names.region_names()
        hint = did_you_mean(name, known)
        if not value.quoted and any(
            other.lower().startswith(f"{name.lower()} ") for other in known
        ):
            hint += " Put a name of several words in quotes."
    raise BadValueError(f'Unknown {field} "{name}".{hint}')


def _period(value: Value) -> Node:
    """A range of days, as the fewest days, months, years and leading digits of years."""
    first = _first_day(value.text.strip())
    year, month = f"{first.year:04}", f"{first.year:04}{first.month:02}"
    after = value.field == "after"

    def beyond(bound: int, numbers: range) -> list[int]:
        return [number for number in numbers if (number > bound if after else number < bound)]

    days = beyond(first.day - 1 if after else first.day, range(1, 32))
    near = [
        *(f"day_{month}{day:02}" for day in days),
        *(f"month_{year}{number:02}" for number in beyond(first.month, range(1, 13))),
        *(f"year_{year[:3]}{digit}" for digit in beyond(int(year[3]), range(10))),
    ]
    far = [f"year_{year[:n]}{digit}" for n in range(3) for digit in beyond(int(year[n]), range(10))]
    terms = (_any_of(near, "date", value.label), _any_of(far, "date", value.label, prefix=True))
    return Or(tuple(term for term in terms if term.alternatives))


def _first_day(text: str) -> date:
    parts = _DATE.fullmatch(text)
    if not parts:
        raise BadValueError(f'"{text}" is not a date. Write 2024-03-15, 2024-03 or 2024.')
    try:
        return date(*map(int, parts.groups("1")))
    except ValueError as error:
        raise BadValueError(f'"{text}" is not a date: {error}.') from None
