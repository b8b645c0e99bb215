"""What a word, a phrase or a name of a query asks of a document's text."""

import re
from collections.abc import Iterator

from newsdesk.query.marks import CAPITALS, NAME, is_abbreviation, symbol_marks
from newsdesk.query.nodes import Column, Term
from newsdesk.query.ordinary import ORDINARY_WORDS, WRITTEN_EITHER_WAY
from newsdesk.query.particles import particle_forms
from newsdesk.query.plurals import plurals
from newsdesk.query.spellings import spellings
from newsdesk.query.tokens import tokenise
from newsdesk.query.values import Value

Forms = tuple[tuple[str, ...], ...]

_TYPED_WORD = re.compile(r"[A-Z](?:\.[A-Z]\b)+|[\w&]+")
# The small words inside names, as in Bank of America and Ursula von der Leyen.
_LINKS = frozenset(
    tokenise("of the and for on in de del della da do dos das di du la le l d van von der den")
    + tokenise("al el bin ibn bint y e un il")
)


def words_term(value: Value, column: Column) -> Term:
    if value.field == "name":
        plain = value._replace(quoted=True)
        forms = tuple(form for way in spellings(value.text) for form in forms_of(way, plain))
        marks = [*_name_marks(value.text), *_written_marks(value)]
    else:
        forms = forms_of(tuple(tokenise(value.text)), value)
        marks = list(_written_marks(value))
    return Term(column, forms, value.prefix, value.field, value.label, tuple(dict.fromkeys(marks)))


def forms_of(tokens: tuple[str, ...], value: Value) -> Forms:
    """With the prefixes of Arabic and Hebrew, and in the plural."""
    forms = [tokens, *particle_forms(tokens, value.text, exact=value.quoted)]
    if not (value.quoted or value.prefix):
        marker, underscore, word = tokens[-1].rpartition("_")
        forms += [(*tokens[:-1], marker + underscore + form) for form in plurals(word)]
    return tuple(dict.fromkeys(forms))


def _name_marks(name: str) -> Iterator[tuple[str, ...]]:
    """Every word needs its capital, unless it only links the others or its script has none."""
    words = list(zip(*spellings(name), strict=False))
    for ways in words:
        first = ways[0][0]
        if (
            first.upper() != first
            and first < "\u10a0"
            and (len(words) == 1 or ways[0] not in _LINKS)
        ):
            yield tuple(NAME + way for way in dict.fromkeys(ways))


def _written_marks(value: Value) -> Iterator[tuple[str, ...]]:
    """The symbols and abbreviations that were typed."""
    if value.prefix:
        return
    kept = value.text if value.quoted else value.text.lstrip(".#@$")
    symbols = list(symbol_marks(kept))
    yield from ((mark.token,) for mark in symbols)
    typed = _TYPED_WORD.findall(value.text)
    if symbols or (len(typed) > 1 and value.text.isupper()):  # capitals throughout single out none
        return
    for word in filter(is_abbreviation, typed):
        for token in set(tokenise(word)[:1]) - WRITTEN_EITHER_WAY:
            kinds = (CAPITALS,) if token in ORDINARY_WORDS else (CAPITALS, NAME)
            plural = [] if value.quoted or len(typed) > 1 else plurals(token)
            yield (*(kind + token for kind in kinds), *(CAPITALS + form for form in plural))
