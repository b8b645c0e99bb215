"""A query as one expression for SQLite's FTS5, over the columns title, body and fields."""

from collections.abc import Iterable
from itertools import product

from newsdesk.query.index import EVERY_ROW
from newsdesk.query.nodes import And, Leaf, Near, Node, Not, Or, Query, Term

# Only the fields column holds field tokens, so they need no filter.
_COLUMN_FILTERS = {"words": "{title body}: ", "title": "title: ", "fields": ""}


def match_expression(query: Query) -> str:
    """The value to bind to `MATCH ?`."""
    return _expression(query.root)


def _expression(node: Node) -> str:
    match node:
        case Term() | Near():
            parts = [_joined("OR", _forms(node)), *(_joined("OR", _quoted(g)) for g in node.marks)]
            return _COLUMN_FILTERS[node.column] + _joined("AND", parts)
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


def _forms(leaf: Leaf) -> list[str]:
    if isinstance(leaf, Near):
        pairs = product(_forms(leaf.left), _forms(leaf.right))
        return [f"NEAR({one} {other}, {leaf.distance})" for one, other in pairs]
    return [phrase + "*" * leaf.prefix for phrase in _quoted(map(" ".join, leaf.alternatives))]


def _quoted(phrases: Iterable[str]) -> list[str]:
    # No token holds a quotation mark, so there is nothing to escape.
    return [f'"{phrase}"' for phrase in phrases]


def _joined(operator: str, expressions: Iterable[str]) -> str:
    parts = list(expressions)
    return parts[0] if len(parts) == 1 else f"({f' {operator} '.join(parts)})"
