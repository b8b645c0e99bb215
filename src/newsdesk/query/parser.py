"""The grammar of queries, and errors that point at the place."""

import re
from collections.abc import Generator, Iterable, Mapping
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple
from unicodedata import combining, east_asian_width

from parsy import Parser, generate, index, regex

from newsdesk.errors import NewsdeskError, did_you_mean
from newsdesk.query.doubts import doubts_about
from newsdesk.query.near import USUAL_DISTANCE, near
from newsdesk.query.nodes import And, Node, Not, Or, Query
from newsdesk.query.terms import FIELDS, term_for
from newsdesk.query.values import BadValueError, Value

MAX_QUERY_CHARACTERS = 10_000
MAX_BORROWED_CHARACTERS = 50_000  # of other desks' rules
MAX_NESTING = 8  # FTS5's parser has a stack of 100, and a level can take 9
_SHOWN_EITHER_SIDE = 60
_STRAIGHT_QUOTES = str.maketrans("“”„‟«»＂", '"' * 7)

_END_OF_WORD = r'(?![^\s()"])'
# Punctuation that stands alone, as in `Johnson & Johnson`, is skipped like a space.
_SPACE = regex(r"(?:\s|[-–—−&,;:.!?/+]+(?=\s|$))*")
_OR = regex(f"OR{_END_OF_WORD}") << _SPACE
_AND = regex(f"AND{_END_OF_WORD}") << _SPACE
_NEAR = (regex(rf'NEAR(?:/[^\s()"]*)?{_END_OF_WORD}') << _SPACE).optional()
# Word processors and phones turn a typed minus into a dash.
_MINUS = "[-‐‑‒–—―−－]"
_NOT = (regex(f"{_MINUS}+|NOT{_END_OF_WORD}") << _SPACE).optional()
_OPEN = (regex(r"\(") << _SPACE).optional()
_CLOSE = (regex(r"\)") << _SPACE).optional()
_MORE = regex(rf"(?!OR{_END_OF_WORD}|\)|\Z)")
_OPERATOR = rf"(?:OR|AND|NOT|NEAR(?:/\d+)?){_END_OF_WORD}"
_VALUE = (regex(rf'"[^"]*"\*?(?:[~^][^\s()"]*)?|(?!{_OPERATOR})[^\s()"]+') << _SPACE).optional()
_MODIFIER = re.compile(r"(?<=.)[~^][\d.]*$|(?<=[\"*])[~^][^\"]*$")

_Scope = tuple[str, ...]  # the fields around a value, the innermost last
_Steps = Generator[Parser, Any, Node]


class Setting(NamedTuple):
    """What a query may refer to."""

    desks: Mapping[str, str] = {}  # each desk's rule
    now: datetime | None = None  # in the project's time zone; a rule that stays has none
    within: tuple[str, ...] = ()  # the desks whose rule this is, or is a part of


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


def parse_query(
    text: str, declared_fields: Iterable[str] = (), setting: Setting | None = None
) -> Query:
    if len(text) > MAX_QUERY_CHARACTERS:
        cause = f"A query may have at most {MAX_QUERY_CHARACTERS:,} characters."
        raise QueryError(text, MAX_QUERY_CHARACTERS, cause)
    fields = tuple(dict.fromkeys([*FIELDS, *declared_fields]))
    grammar = _Grammar(text, fields, setting or Setting(), {"source": [], "folder": [], "desk": []})
    root = grammar.whole(0)
    sources, folders = (tuple(dict.fromkeys(grammar.named[f])) for f in ("source", "folder"))
    return Query(text, root, sources, folders, tuple(doubts_about(grammar.straight)))


class _Grammar:
    """
    expression = clause ("OR" clause)*
    clause     = operand ("AND"? operand)*
    operand    = ("-" | "NOT")? part ("NEAR" part)*
    part       = (FIELD ":")? ("(" expression ")" | VALUE)
    """

    def __init__(
        self, text: str, fields: tuple[str, ...], setting: Setting, named: dict[str, list[str]]
    ) -> None:
        self.text = text
        self.fields = fields
        self.setting = setting
        self.named = named  # by field, with those of the rules that `desk:` brings in
        # `10:30`, `https://...` and the `Brazil: ` of a pasted headline are words.
        self.field = regex(
            rf"(?:{'|'.join(fields)}):\s*|[a-z]+:(?=[^\s/])", re.IGNORECASE
        ).optional()
        self.straight = text.translate(_STRAIGHT_QUOTES)

    def whole(self, depth: int) -> Node:
        root: Node
        root, rest = (_SPACE >> self.expression((), depth)).parse_partial(self.straight)
        if rest:
            place = len(self.text) - len(rest)
            raise QueryError(self.text, place, "This parenthesis was never opened.")
        return root

    def expression(self, scope: _Scope, depth: int) -> Parser:
        operand = generate(lambda: self._operand(scope, depth))
        clause = operand.sep_by(_AND | _MORE, min=1).map(lambda nodes: _joined(And, nodes))
        return clause.sep_by(_OR, min=1).map(lambda nodes: _joined(Or, nodes))

    def _operand(self, scope: _Scope, depth: int) -> _Steps:
        negated = yield _NOT
        node = yield from self._part(scope, depth)
        links, start = [], (yield index)
        while operator := (yield _NEAR):
            if (yield _NOT):
                raise QueryError(self.text, start, "To exclude words, write -(one NEAR other).")
            following = yield from self._part(scope, depth)
            distance = operator[len("NEAR/") :] if "/" in operator else str(USUAL_DISTANCE)
            links.append(self._near(node, following, distance, start))
            node, start = following, (yield index)
        node = _joined(And, links or [node])
        if negated:
            return node.child if isinstance(node, Not) else Not(node)
        return node

    def _part(self, scope: _Scope, depth: int) -> _Steps:
        start = yield index
        while named := (yield self.field):
            scope = (*scope, self._field(named, start))
            start = yield index
            if scope[-1] != "title" or not self.straight.lower().startswith("name:", start):
                break
        if not (yield _OPEN):
            return self._value(scope, (yield _VALUE), start, depth)
        node: Node = yield self.expression(scope, self._deeper(depth, start))
        if not (yield _CLOSE):
            raise QueryError(self.text, start, "This parenthesis is never closed.")
        return node

    def _deeper(self, depth: int, start: int) -> int:
        if depth == MAX_NESTING:
            cause = f"Parentheses and desks may nest at most {MAX_NESTING} deep."
            raise QueryError(self.text, start, cause)
        return depth + 1

    def _near(self, left: Node, right: Node, distance: str, start: int) -> Node:
        if not re.fullmatch("[0-9]{1,9}", distance):
            cause = "Give the most words that may stand between, as in NEAR/5."
            raise QueryError(self.text, start, cause)
        try:
            return near(left, right, int(distance))
        except BadValueError as error:
            raise QueryError(self.text, start, str(error)) from None

    def _field(self, named: str, start: int) -> str:
        name = named.partition(":")[0].lower()
        if name in self.fields:
            return name
        hint = did_you_mean(name, self.fields) or (
            f" The fields are {', '.join(self.fields)}. Put other text with a colon in quotes."
        )
        raise QueryError(self.text, start, f'Unknown field "{name}".{hint}')

    def _value(self, scope: _Scope, typed: str | None, start: int, depth: int) -> Node:
        field = scope[-1] if scope else ""
        if typed is None:
            if self.straight.startswith('"', start):
                raise QueryError(self.text, start, "This quotation mark is never closed.")
            wanted = f"A value for {field}:" if field else "A word or a phrase"
            raise QueryError(self.text, start, f"{wanted} is missing here.")
        if modifier := _MODIFIER.search(typed):
            return self._loose_phrase(scope, typed, modifier, start)
        quoted, bare = typed.startswith('"'), typed.removesuffix("*")
        if not quoted and "*" in bare:
            cause = "A * can only end a word, as in hydro*."
            raise QueryError(self.text, start + bare.index("*"), cause)
        if (
            field
            and not quoted
            and re.match(rf"{_MINUS}\w", bare)
            and field not in ("after", "before")
        ):
            raise QueryError(self.text, start, f"Put the minus before the field: -{field}:")
        value = Value(field, bare.strip('"'), quoted, prefix=bare != typed)
        if field == "desk":
            return self._desk(typed.strip('"'), start, self._deeper(depth, start))
        if field in self.named and not value.prefix:
            self.named[field].append(value.text)
        try:
            return term_for(value, self.setting.now, in_title="title" in scope)
        except BadValueError as error:
            raise QueryError(self.text, start, str(error)) from None

    def _loose_phrase(self, scope: _Scope, typed: str, modifier: re.Match[str], start: int) -> Node:
        """Lucene's `"a b"~5` is `"a" NEAR/5 "b"`."""
        words, place = typed[: modifier.start()].strip('"').split(), start + modifier.start()
        if modifier[0].startswith("^"):
            raise QueryError(self.text, place, "Words cannot be given a weight with ^.")
        if len(words) < 2 or typed[modifier.start() - 1] != '"':
            cause = "There is no ~ for similar words. Use name: for spellings, or * for endings."
            raise QueryError(self.text, place, cause)
        sides = [self._value(scope, f'"{word}"', start, 0) for word in words]
        return _joined(And, [self._near(*pair, modifier[0][1:], place) for pair in pairwise(sides)])

    def _desk(self, typed: str, start: int, depth: int) -> Node:
        desks, within = self.setting.desks, self.setting.within
        name = next((name for name in desks if name.lower() == typed.lower()), None)
        if name is None:
            hint = did_you_mean(typed, desks) or (desks and f" The desks are {', '.join(desks)}.")
            raise QueryError(self.text, start, f'Unknown desk "{typed}".{hint or ""}')
        if name in within:
            circle = " uses ".join([*within[within.index(name) :], name])
            raise QueryError(
                self.text, start, f"Desks cannot use each other in a circle: {circle}."
            )
        self.named["desk"].append(name)
        if sum(len(desks[used]) for used in self.named["desk"]) > MAX_BORROWED_CHARACTERS:
            raise QueryError(self.text, start, "The rules that desk: brings in are too long.")
        setting = Setting(desks, within=(*within, name))
        try:
            return _Grammar(desks[name], self.fields, setting, self.named).whole(depth)
        except QueryError as error:
            raise QueryError(self.text, start, f"In the rule of {name}: {error.cause}") from None


def _joined(operator: type[And | Or], nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else operator(tuple(nodes))


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
