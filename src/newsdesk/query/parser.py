"""The grammar of queries, and errors that point at the place."""

import re
from collections.abc import Generator, Iterable
from typing import Any
from unicodedata import combining, east_asian_width

from parsy import Parser, generate, index, regex

from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.query.nodes import And, Node, Not, Or, Query
from newsdesk.query.terms import FIELDS, BadValueError, Value, term_for

MAX_QUERY_CHARACTERS = 10_000
MAX_NESTING = 8  # FTS5's parser has a stack of 100, and a level can take 9
_SHOWN_EITHER_SIDE = 60
_STRAIGHT_QUOTES = str.maketrans("“”„‟«»＂", '"' * 7)

_END_OF_WORD = r'(?![^\s()"])'
# Punctuation that stands alone, as in `Johnson & Johnson`, is skipped like a space.
_SPACE = regex(r"(?:\s|[-–—&,;:.!?/+]+(?=\s|$))*")
_OR = regex(f"OR{_END_OF_WORD}") << _SPACE
_AND = regex(f"AND{_END_OF_WORD}") << _SPACE
_NOT = (regex(f"-|NOT{_END_OF_WORD}") << _SPACE).optional()
_OPEN = (regex(r"\(") << _SPACE).optional()
_CLOSE = (regex(r"\)") << _SPACE).optional()
_MORE = regex(rf"(?!OR{_END_OF_WORD}|\)|\Z)")
_VALUE = (regex(rf'"[^"]*"\*?|(?!(?:OR|AND|NOT){_END_OF_WORD})[^\s()"]+') << _SPACE).optional()

_Steps = Generator[Parser, Any, Node]


class QueryError(NewsdeskError):
    """The cause, then the query with a caret under the place."""

    def __init__(self, text: str, position: int, cause: str) -> None:
        super().__init__(text, position, cause)
        self.text, self.position, self.cause = text, position, cause

    def __str__(self) -> str:
        start, end = max(0, self.position - _SHOWN_EITHER_SIDE), self.position + _SHOWN_EITHER_SIDE
        before = ("…" if start else "") + _printable(self.text[start : self.position])
        after = _printable(self.text[self.position : end]) + ("…" if self.text[end:] else "")
        width = sum(1 + (east_asian_width(c) in ("W", "F")) for c in before if not combining(c))
        return f"{self.cause}\n  {before}{after}\n  {' ' * width}^"


def parse_query(text: str, declared_fields: Iterable[str] = ()) -> Query:
    if len(text) > MAX_QUERY_CHARACTERS:
        cause = f"A query may have at most {MAX_QUERY_CHARACTERS:,} characters."
        raise QueryError(text, MAX_QUERY_CHARACTERS, cause)
    grammar = _Grammar(text, tuple(dict.fromkeys([*FIELDS, *declared_fields])))
    root, rest = (_SPACE >> grammar.expression("", 0)).parse_partial(grammar.straight)
    if rest:
        raise QueryError(text, len(text) - len(rest), "This parenthesis was never opened.")
    return Query(text, root, tuple(dict.fromkeys(grammar.sources)))


class _Grammar:
    """
    expression = clause ("OR" clause)*
    clause     = operand ("AND"? operand)*
    operand    = ("-" | "NOT")? (FIELD ":")? ("(" expression ")" | VALUE)
    """

    def __init__(self, text: str, fields: tuple[str, ...]) -> None:
        self.text = text
        self.fields = fields
        # `10:30`, `https://...` and the `Brazil: ` of a pasted headline are words.
        self.field = regex(
            rf"(?:{'|'.join(fields)}):\s*|[a-z]+:(?=[^\s/])", re.IGNORECASE
        ).optional()
        self.straight = text.translate(_STRAIGHT_QUOTES)
        self.sources: list[str] = []

    def expression(self, field: str, depth: int) -> Parser:
        operand = generate(lambda: self._operand(field, depth))
        clause = operand.sep_by(_AND | _MORE, min=1).map(lambda nodes: _joined(And, nodes))
        return clause.sep_by(_OR, min=1).map(lambda nodes: _joined(Or, nodes))

    def _operand(self, field: str, depth: int) -> _Steps:
        negated = yield _NOT
        start = yield index
        if named := (yield self.field):
            field = self._field(named, start)
            start = yield index
        if (yield _OPEN):
            node = yield from self._group(field, depth + 1, start)
        else:
            node = self._value(field, (yield _VALUE), start)
        if negated:
            return node.child if isinstance(node, Not) else Not(node)
        return node

    def _group(self, field: str, depth: int, start: int) -> _Steps:
        if depth > MAX_NESTING:
            raise QueryError(self.text, start, f"Parentheses may nest at most {MAX_NESTING} deep.")
        node: Node = yield self.expression(field, depth)
        if not (yield _CLOSE):
            raise QueryError(self.text, start, "This parenthesis is never closed.")
        return node

    def _field(self, named: str, start: int) -> str:
        name = named.partition(":")[0].lower()
        if name in self.fields:
            return name
        hint = did_you_mean(name, self.fields) or (
            f" The fields are {', '.join(self.fields)}. Put other text with a colon in quotes."
        )
        raise QueryError(self.text, start, f'Unknown field "{name}".{hint}')

    def _value(self, field: str, typed: str | None, start: int) -> Node:
        if typed is None:
            if self.straight.startswith('"', start):
                raise QueryError(self.text, start, "This quotation mark is never closed.")
            wanted = f"A value for {field}:" if field else "A word or a phrase"
            raise QueryError(self.text, start, f"{wanted} is missing here.")
        quoted, bare = typed.startswith('"'), typed.removesuffix("*")
        if not quoted and "*" in bare:
            cause = "A * can only end a word, as in hydro*."
            raise QueryError(self.text, start + bare.index("*"), cause)
        if field and not quoted and re.match(r"-\w", bare):
            raise QueryError(self.text, start, f"Put the minus before the field: -{field}:")
        value = Value(field, bare.strip('"'), quoted, prefix=bare != typed)
        if field == "source" and not value.prefix:
            self.sources.append(value.text)
        try:
            return term_for(value)
        except BadValueError as error:
            raise QueryError(self.text, start, str(error)) from None


def _joined(operator: type[And | Or], nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else operator(tuple(nodes))


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
