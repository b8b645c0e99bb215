"""Which documents match a query, how well, and why. Desks and searches both ask here."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from newsdesk.query.evidence import examine
from newsdesk.query.nodes import Query
from newsdesk.query.outside import for_index, outside_terms
from newsdesk.reading.documents import Copies, DocumentReader
from newsdesk.records import SUBJECT, Finding, Reason, Searchable
from newsdesk.store import search, story_lists
from newsdesk.store.stories import merged_into

if TYPE_CHECKING:
    from newsdesk.reading.meaning import Meaning

Candidate = tuple[int, int, str]  # a document's id, its canonical id and its day
INDEX_BATCH = 20_000


class Hit(NamedTuple):
    shown: Searchable  # the copy to read, which need not be the one that matched
    relevance: float
    reason: Reason


class Matcher:
    """The index names the candidates, and each is then examined."""

    def __init__(
        self, query: Query, reader: DocumentReader, progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self.query, self.reader, self._progress = query, reader, progress
        self.for_index = for_index(query)
        self._outside = list(dict.fromkeys(outside_terms(query.root)))

    @property
    def is_exact(self) -> bool:
        """Whether every candidate is a hit."""
        return not self._outside

    def candidates(self) -> Iterator[Candidate]:
        """Over all history, newest first."""
        if self.is_exact:
            return self._indexed(self.query)
        likely = {row[0] for row in self._indexed(for_index(self.query, wanted_hold=False))}
        for field, value, is_wanted in self._outside:
            if is_wanted and field == "about":
                likely.update(self._meaning.candidates(value))
            elif is_wanted:
                likely.update(self._members(value))
        return (row for row in self._indexed(self.for_index) if row[0] in likely)

    def hits(self, candidates: Iterable[tuple[int, ...] | Candidate], copies: Copies) -> list[Hit]:
        """One for each canonical document that matches, by its most relevant copy."""
        ids = {row[0]: row[1] for row in candidates}
        items = [
            copy
            for canonical_id in dict.fromkeys(ids.values())
            for copy in copies.get(canonical_id, ())
            if copy.document.document_id in ids
        ]
        best: dict[int, Hit] = {}
        for item in self._with_verdicts(items):
            canonical_id, match = item.document.canonical_id, examine(self.query, item)
            if match and (
                canonical_id not in best or match.relevance > best[canonical_id].relevance
            ):
                shown, reason = copies[canonical_id][0], match.reason
                if reason.evidence and item.document is not shown.document:
                    carrier = self.reader.headline(item).outlet
                    reason = reason._replace(evidence=f"{reason.evidence} at {carrier}")
                best[canonical_id] = Hit(shown, match.relevance, reason)
        return list(best.values())

    def subjects(self, copies: Copies) -> set[int]:
        """The canonical ids of those that are about what the query asks. No index is used."""
        everything = [item.document[:2] for items in copies.values() for item in items]
        hits = self.hits(everything, copies)
        return {hit.shown.document.canonical_id for hit in hits if hit.relevance >= SUBJECT}

    def _indexed(self, query: Query) -> Iterator[Candidate]:
        for batch in search.matches(self.reader.db, query, INDEX_BATCH):
            yield from batch

    def _with_verdicts(self, items: list[Searchable]) -> list[Searchable]:
        """Each with a finding for every term outside the index that holds for it."""
        for field, value in dict.fromkeys(term[:2] for term in self._outside):
            if field == "about":
                verdicts = self._meaning.verdicts(value, [item.document for item in items])
            else:
                verdicts = dict.fromkeys(self._members(value), 1.0)
            items = [
                _with_finding(item, field, Finding(value, "", verdicts[item.document.document_id]))
                if item.document.document_id in verdicts
                else item
                for item in items
            ]
        return items

    def _members(self, story_id: str) -> Iterable[int]:
        live = merged_into(self.reader.db, [int(story_id)]).get(int(story_id), int(story_id))
        return story_lists.members(self.reader.db, [live])

    @cached_property
    def _meaning(self) -> "Meaning":
        from newsdesk.reading.meaning import Meaning

        return Meaning(self.reader.model, self._progress)


def _with_finding(item: Searchable, field: str, finding: Finding) -> Searchable:
    found = (*item.findings.get(field, ()), finding)
    return item._replace(findings={**item.findings, field: found})


class Mute:
    """What desks.yaml keeps off pages and digests. A mere mention mutes nothing."""

    def __init__(self, queries: Iterable[Query], reader: DocumentReader) -> None:
        self.matchers = [Matcher(query, reader) for query in queries]

    def without_muted(self, copies: Copies) -> Copies:
        muted = {id_ for matcher in self.matchers for id_ in matcher.subjects(copies)}
        return {id_: items for id_, items in copies.items() if id_ not in muted}
