"""What NEAR means between two parts of a query."""

from itertools import product

from newsdesk.query.nodes import MAX_DISTANCE, Near, Node, Or, Term
from newsdesk.query.values import BadValueError

USUAL_DISTANCE = 10
MAX_PAIRS = 5_000  # of forms, each of which is a look into the index


def near(left: Node, right: Node, distance: int) -> Node:
    """Between groups, any word of the one may be near any word of the other."""
    if distance > MAX_DISTANCE:
        raise BadValueError(f"NEAR reaches over at most {MAX_DISTANCE} words. Use AND for more.")
    pairs = list(product(_sides(left), _sides(right)))
    if sum(len(one.alternatives) * len(other.alternatives) for one, other in pairs) > MAX_PAIRS:
        raise BadValueError("There are too many words on the two sides of this NEAR.")
    for one, other in pairs:
        if _runs_into(one, other) or _runs_into(other, one):
            raise BadValueError(
                f"{one.label} and {other.label} can be the same word, which is always near itself."
            )
    leaves = tuple(Near(one, other, distance) for one, other in pairs)
    return leaves[0] if len(leaves) == 1 else Or(leaves)


def _sides(node: Node) -> list[Term]:
    if isinstance(node, Or):
        return [term for child in node.children for term in _sides(child)]
    if isinstance(node, Term) and node.field in ("", "title", "name"):
        return [node]
    raise BadValueError(
        "NEAR stands between words, phrases or names, or groups of them that are joined by OR."
    )


def _runs_into(one: Term, other: Term) -> bool:
    """Whether an occurrence of `other` can start within one of `one`."""
    for first, second in product(one.needles, other.needles):
        for start in (n for n, character in enumerate(first[:-1]) if character == " "):
            if first.startswith(second, start) or second.startswith(first[start:]):
                return True
    return False
