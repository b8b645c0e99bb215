"""Says why a document matches a query, by running the query over the document's own tokens."""

from functools import cached_property
from typing import NamedTuple

from newsdesk.query.index import FIELD_TOKENS, name_token, word_tokens, words
from newsdesk.query.nodes import And, Node, Not, Or, Query, Term
from newsdesk.records import Searchable


class _Reason(NamedTuple):
    text: str
    is_absence: bool = False


def explain(query: Query, item: Searchable) -> str:
    """The branches that matched, joined by "; ". Empty only if the document does not match."""
    reasons = _Examination(item).reasons(query.root)
    return "; ".join(dict.fromkeys([reason.text for reason in reasons]))


class _Examination:
    """One document. Its text is tokenised at most once, and only if a term needs it."""

    def __init__(self, item: Searchable) -> None:
        self.item = item

    @cached_property
    def title(self) -> str:
        return words(self.item.document.title)

    @cached_property
    def text(self) -> str:
        return words(self.item.document.text)

    @cached_property
    def summary(self) -> str:
        return words(self.item.summary.text)

    def reasons(self, node: Node) -> list[_Reason]:
        """Empty where the node does not match."""
        match node:
            case Term():
                found = self._field(node) if node.column == "fields" else self._words(node)
                return [_Reason(found)] if found else []
            case Or(children):
                return [reason for child in children for reason in self.reasons(child)]
            case Not(child):
                if self.reasons(child):
                    return []
                return [_Reason(f"does not match {_describe(child)}", is_absence=True)]
            case And(children):
                reasons = []
                for child in children:
                    if not (of_child := self.reasons(child)):
                        return []
                    reasons += of_child
                # What is absent is worth saying only when nothing else can be said.
                return [reason for reason in reasons if not reason.is_absence] or reasons

    def _words(self, term: Term) -> str | None:
        for place in ("title",) if term.column == "title" else ("title", "text", "summary"):
            if term.occurs_in(getattr(self, place)):
                return f"{term.label.removeprefix('title:')} in the {place}"
        return None

    def _field(self, term: Term) -> str | None:
        item = self.item
        if term.field not in FIELD_TOKENS:
            return self._finding(term)
        if not term.occurs_in(FIELD_TOKENS[term.field](item)):
            return None
        match term.field:
            case "category":
                terms = (category.term for category in item.categories)
                found = next(
                    name for name in terms if term.occurs_in(word_tokens("category", name))
                )
                return f"{term.label}, tagged {found}"
            case "author":
                return f"{term.label}, by {item.document.author}"
            case "date":
                return f"{term.label}, published {item.day}"
        return term.label

    def _finding(self, term: Term) -> str | None:
        for finding in self.item.findings.get(term.field, ()):
            if term.occurs_in(name_token(term.field, finding.value)):
                return term.label + (f", from {finding.evidence}" if finding.evidence else "")
        return None


def _describe(node: Node) -> str:
    match node:
        case Term():
            return node.label
        case Not(child):
            return f"-{_describe(child)}"
        case And(children) | Or(children):
            parts = list(dict.fromkeys(map(_describe, children)))
            joiner = " OR " if isinstance(node, Or) else " "
            return parts[0] if len(parts) == 1 else f"({joiner.join(parts)})"
