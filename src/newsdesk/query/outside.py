"""Terms that the index cannot decide: `about:` needs a model, and stories change as news comes."""

from collections.abc import Iterator

from newsdesk.query.index import EVERY_ROW
from newsdesk.query.nodes import And, Node, Not, Or, Query, Term

OUTSIDE_FIELDS = ("about", "story")
_ALWAYS = Term("fields", ((EVERY_ROW,),), False, "", "")
_NEVER = Term("fields", (("none_",),), False, "", "")


def outside_terms(node: Node, is_wanted: bool = True) -> Iterator[tuple[str, str, bool]]:
    """The field and the value of each, and whether it is wanted rather than excluded."""
    match node:
        case And(children) | Or(children):
            for child in children:
                yield from outside_terms(child, is_wanted)
        case Not(child):
            yield from outside_terms(child, not is_wanted)
        case Term() if node.field in OUTSIDE_FIELDS:
            yield node.field, node.label, is_wanted


def for_index(query: Query, *, wanted_hold: bool = True) -> Query:
    """The query as it reads if no excluded term holds, and if the wanted ones do or do not."""

    def rewritten(node: Node, is_wanted: bool) -> Node:
        match node:
            case And(children) | Or(children):
                return type(node)(tuple(rewritten(child, is_wanted) for child in children))
            case Not(child):
                return Not(rewritten(child, not is_wanted))
            case Term() if node.field in OUTSIDE_FIELDS:
                return _ALWAYS if is_wanted and wanted_hold else _NEVER
        return node

    return query._replace(root=rewritten(query.root, True))
