"""A query as one expression for SQLite's FTS5, over the columns title, body and fields."""

from collections.abc import Iterable

from newsdesk.query.index import EVERY_ROW
from newsdesk.query.nodes import And, Node, Not, Or, Query, Term

# Only the fields column holds field tokens, so they need no filter.
_COLUMN_FILTERS = {"words": "{title body}: ", "title": "title: ", "fields": ""}


def match_expression(query: Query) -> str:
    """The value to bind to `MATCH ?`."""
    return _expression(query.root)


def _expression(node: Node) -> str:
    match node:
        case Term():
            # No token holds a quotation mark, so there is nothing to escape.
            star = "*" if node.prefix else ""
            phrases = (f'"{" ".join(tokens)}"{star}' for tokens in node.alternatives)
            return _COLUMN_FILTERS[node.column] + _joined("OR", phrases)
        case Or(children):
            return _joined("OR", map(_expression, children))
        case Not():
            return _expression(And((node,)))
        case And(children):
            # FTS5's NOT is a difference: it needs something to subtract from.
            wanted = [_expression(child) for child in children if not isinstance(child, Not)]
            unwanted = [_expression(child.child) for child in children if isinstance(child, Not)]
            kept = _joined("AND", wanted or [EVERY_ROW])
            return f"({kept} NOT {_joined('OR', unwanted)})" if unwanted else kept


def _joined(operator: str, expressions: Iterable[str]) -> str:
    parts = list(expressions)
    return parts[0] if len(parts) == 1 else f"({f' {operator} '.join(parts)})"
