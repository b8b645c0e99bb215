"""A query as one condition for PostgreSQL, over the text index's tokens and its three columns."""

from collections.abc import Sequence
from dataclasses import replace

from newsdesk.query.nodes import And, Near, Node, Not, Or, Query, Term


def match_condition(query: Query) -> tuple[str, list[str]]:
    """With the values to bind to it."""
    values: list[str] = []
    return _condition(query.root, values), values


def _condition(node: Node, values: list[str]) -> str:
    """Appends to `values` in the order of its marks."""
    match node:
        case Near():
            return _near(node, values)
        case Term() if node.marks:
            marks = (_any_of(group, node) for group in node.marks)
            return _condition(And((replace(node, marks=()), *marks)), values)
        case Term() if _index_decides(node):
            # One lookup, since an Arabic word has dozens of forms.
            values.append(" | ".join(f"'{token}'" for (token,) in node.alternatives))
            return "(tokens @@ ?::tsquery)"
        case Term():
            forms = zip(node.alternatives, node.needles, strict=True)
            return f"({' OR '.join(_phrase(node, *form, values) for form in forms)})"
        case Not(child):
            return f"NOT {_condition(child, values)}"
        case And(children) | Or(children):
            operator = " AND " if isinstance(node, And) else " OR "
            return f"({operator.join(_condition(child, values) for child in children)})"


def _any_of(tokens: Sequence[str], like: Term) -> Term:
    return replace(like, alternatives=tuple((token,) for token in tokens), prefix=False, marks=())


def _near(near: Near, values: list[str]) -> str:
    """The index finds the documents with both sides, and a pattern measures the distance."""
    sides = [replace(side, column=near.column) for side in (near.left, near.right)]
    both = _condition(And(tuple(sides)), values)
    # No token holds a character that is special in a pattern.
    one, other = (
        f"(?:{'|'.join(map(' '.join, side.alternatives))}){'[^ ]*' * side.prefix} "
        for side in sides
    )
    between = f"(?:[^ ]+ ){{0,{near.distance}}}"
    columns = ("title",) if near.column == "title" else ("title", "body")
    values += [f" (?:{one}{between}{other}|{other}{between}{one})"] * len(columns)
    close = " OR ".join(f"(' ' || {column} || ' ') ~ ?" for column in columns)
    return f"({both} AND ({close}))"


def _index_decides(term: Term) -> bool:
    """The index knows neither a token's column nor its neighbours."""
    lengths = set(map(len, term.alternatives))
    return lengths == {1} and not term.prefix and term.column != "title"


def _phrase(term: Term, tokens: Sequence[str], needle: str, values: list[str]) -> str:
    values.append(" & ".join(f"'{token}'" for token in tokens) + ":*" * term.prefix)
    values.append(needle)
    text = "title || ' _ ' || body" if term.column == "words" else term.column
    return f"(tokens @@ ?::tsquery AND strpos(' ' || {text} || ' ', ?) > 0)"
