"""Runs a query over one document, to say how well it matches and why."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from newsdesk.analysis.prominence import dateline_end, prominence, tag_prominence
from newsdesk.query.index import FIELD_TOKENS, name_token, word_tokens
from newsdesk.query.nodes import And, Leaf, Near, Node, Not, Or, Query, Term
from newsdesk.query.occurrences import occurrences
from newsdesk.records import SUBJECT, Finding, Reason, Searchable

CONTEXT_CHARACTERS = 70  # of a passage, on either side of the match
Ranges = list[tuple[int, int]]


class Match(NamedTuple):
    relevance: float
    reason: Reason


class _Sign(NamedTuple):
    """A part of the query that holds. One that only filters, such as `lang:`, has no relevance."""

    relevance: float | None
    reason: Reason = Reason()


def examine(query: Query, item: Searchable) -> Match | None:
    """With the strongest reason, or None if the document does not match."""
    if not (sign := _sign(query.root, item)):
        return None
    return Match(round(_strength(sign), 3), sign.reason)


def _strength(sign: _Sign) -> float:
    return 1 if sign.relevance is None else sign.relevance


def _sign(node: Node, item: Searchable) -> _Sign | None:
    match node:
        case Not(child):
            return None if _sign(child, item) else _Sign(None)
        case Or(children):
            # Alternative words name one thing, so their occurrences add up.
            words = [
                c for c in children if not isinstance(c, And | Or | Not) and c.column != "fields"
            ]
            signs = [_words(words, item), *(_sign(c, item) for c in children if c not in words)]
            return max(filter(None, signs), key=_strength, default=None)
        case And(children):
            return _all_of(children, item)
    if isinstance(node, Near) or node.column != "fields":
        return _words([node], item)
    return _metadata(node, item) if node.field in FIELD_TOKENS else _finding(node, item)


def _all_of(nodes: tuple[Node, ...], item: Searchable) -> _Sign | None:
    """The geometric mean: one part in the headline does not make up for another in a footer."""
    signs = []
    for node in nodes:
        if not (sign := _sign(node, item)):
            return None
        signs.append(sign)
    if not (weighed := [sign for sign in signs if sign.relevance is not None]):
        return max(signs, key=lambda sign: bool(sign.reason.evidence))
    mean = prod(map(_strength, weighed)) ** (1 / len(weighed))
    telling = max if mean >= SUBJECT else min  # of a mention, the part that makes it one
    return _Sign(mean, telling(weighed, key=_strength).reason)


def _parts(item: Searchable) -> dict[str, str]:
    document = item.document
    return {"headline": document.title, "text": document.text, "summary": item.summary.text}


def _words(leaves: Sequence[Leaf], item: Searchable) -> _Sign | None:
    parts = _parts(item)
    of_leaves = [occurrences(leaf, tuple(parts.values())) for leaf in leaves]
    found = {}
    for number, part in enumerate(parts):
        if ranges := {place for of_leaf in of_leaves for place in of_leaf[number]}:
            found[part] = sorted(ranges)
    if not found:
        return None
    relevance = max(
        prominence("headline" in found, [start for start, _ in found.get(part, ())], text)
        for part, text in _parts(item).items()
        if part != "headline"
    )
    return _Sign(relevance, _quoted(item, found))


def _finding(term: Term, item: Searchable) -> _Sign | None:
    """A field that a task has declared, or one that is decided outside the index."""
    findings = item.findings.get(term.field, ())
    matching = [f for f in findings if term.occurs_in(name_token(term.field, f.value))]
    if not matching:
        return None
    finding = max(matching, key=lambda f: f.relevance)
    subject = _in_words(term.field, finding)
    if not finding.evidence:
        return _Sign(finding.relevance, Reason(subject))
    words = re.compile(rf"(?<![A-Za-z]){re.escape(finding.evidence)}(?![a-z])", re.IGNORECASE)
    found = {
        part: ranges
        for part, text in _parts(item).items()
        if (ranges := [place.span() for place in words.finditer(text)])
    }
    if found:
        reason = _quoted(item, found)
    else:
        is_tag = any(category.term == finding.evidence for category in item.categories)
        reason = Reason(f"{'tagged' if is_tag else 'from'} “{finding.evidence}”")
    if not (found and subject == finding.evidence):
        reason = reason._replace(evidence=f"{subject}, {'by ' * bool(found)}{reason.evidence}")
    return _Sign(finding.relevance, reason)


def _in_words(field: str, finding: Finding) -> str:
    match field:
        case "country":
            from newsdesk.analysis.countries.names import country_name

            return country_name(finding.value)
        case "about":
            return f"Close in meaning to “{finding.value}”"
        case "story":
            return "Part of the story that you follow"
    return f"{field.capitalize()} {finding.value}"


def _metadata(term: Term, item: Searchable) -> _Sign | None:
    if not term.occurs_in(FIELD_TOKENS[term.field](item)):
        return None
    document = item.document
    match term.field:
        case "category":
            tags = [category.term for category in item.categories]
            tag = next(tag for tag in tags if term.occurs_in(word_tokens("category", tag)))
            return _Sign(tag_prominence(len(tags)), Reason(f"Tagged “{tag}” by its publisher"))
        case "author":
            return _Sign(None, Reason(f"Written by {document.author}"))
        case "source" | "folder":
            return _Sign(None, Reason("From a source that was asked for"))
    return _Sign(None)


def _quoted(item: Searchable, found: Mapping[str, Ranges]) -> Reason:
    """The first place in the first part that has one, unless that is only a dateline."""
    part, ranges = next(iter(found.items()))
    text = _parts(item)[part]
    if part == "headline":
        start, end = ranges[0]
        return Reason(f"“{text[start:end]}” in the headline", text, start, end)
    telling = [(start, end) for start, end in ranges if start >= dateline_end(text)]
    start, end = (telling or ranges)[0]
    times = f"{len(telling)} times " if len(telling) > 1 else ""
    before, words, after = _surroundings(text, start, end)
    evidence = f"“{words}” {times}in the {part if telling else 'dateline'}"
    return Reason(evidence, before + words + after, len(before), len(before + words))


def _surroundings(text: str, start: int, end: int) -> tuple[str, str, str]:
    """Within its paragraph, cut between words, and with each cut marked."""
    before = text[max(start - CONTEXT_CHARACTERS - 1, 0) : start].rpartition("\n")[2]
    if len(before) > CONTEXT_CHARACTERS:
        before = "…" + re.sub(r"^\S{0,20}\s", "", before)
    after = text[end : end + CONTEXT_CHARACTERS + 1].partition("\n")[0]
    if len(after) > CONTEXT_CHARACTERS:
        after = re.sub(r"\s\S{0,20}$", "", after) + "…"
    return before, " ".join(text[start:end].split()), after
