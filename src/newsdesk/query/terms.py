"""What one word, phrase or field value of a query means, in the tokens of the index."""

import re
from collections.abc import Iterable
from datetime import datetime

from newsdesk.errors import did_you_mean
from newsdesk.query.fields import BUILT_IN
from newsdesk.query.index import name_token, word_tokens
from newsdesk.query.nodes import Node, Term
from newsdesk.query.periods import period
from newsdesk.query.tokens import tokenise
from newsdesk.query.values import BadValueError, Value
from newsdesk.query.words import forms_of, words_term
from newsdesk.records import KINDS

FIELDS = ("country", *BUILT_IN)
_TAKE_A_PREFIX = ("", "title", "source", "author", "category", "folder", "item")


def term_for(value: Value, now: datetime | None = None, in_title: bool = False) -> Node:
    field, text = value.field, value.text.strip()
    if value.prefix and field not in _TAKE_A_PREFIX:
        raise BadValueError(f"{field}: takes a whole value, without *.")
    if not (text if field in ("source", "folder") else tokenise(text)):
        raise BadValueError("There is no letter or digit to search for here.")
    match field:
        case "" | "title" | "name":
            return words_term(value, "title" if in_title or field == "title" else "words")
        case "author" | "category" | "item":
            tokens = tuple(word_tokens(field, text).split())
            if not tokens:
                raise BadValueError("There is no name to search for here.")
            forms = forms_of(tokens, value) if field == "category" else (tokens,)
            return Term("fields", forms, value.prefix, field, value.label)
        case "country" | "region":
            return _place(value)
        case "after" | "before":
            return period(value, now)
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
