"""Which stored document an entry is, decided from keys alone.

An entry has several keys. Each pass lets the still unmatched entries claim still unclaimed
documents by one kind of key, the surest first, so a weak key can only take a document whose own
entry is absent.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from hashlib import blake2b
from typing import NamedTuple

from newsdesk.ingest.links import link_key, link_path
from newsdesk.records import Entry, StoredDocument


class Keys(NamedTuple):
    content: int  # differs between two versions of a document
    exact: int
    repeatable: bool  # equal entries are separate documents, since nothing says they are one
    by_id: int | None = None
    by_wording: tuple[int, ...] = ()
    by_link: int | None = None
    article: int | None = None  # the same in every source that carries the article

    def own(self) -> list[int]:
        """The keys that find the document within its source."""
        return [
            k for k in (self.exact, self.by_id, *self.by_wording, self.by_link) if k is not None
        ]


class Match(Enum):
    NEW = "new"
    REPEAT = "repeat"


def key_of(*parts: str | None) -> int:
    digest = blake2b("\0".join([part or "" for part in parts]).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def identify(entries: Sequence[Entry], *, rolling: bool) -> list[Keys]:
    """Keys for one poll. A feed is `rolling`: it shows a window, in which entries get reworded."""
    keys = [_keys(entry, rolling) for entry in entries]
    distinct = {
        k.exact: (k.article, e.source) for k, e in zip(keys, entries, strict=True) if k.article
    }
    uses = Counter(distinct.values())
    return [
        k._replace(article=None) if k.article and uses[k.article, entry.source] > 1 else k
        for k, entry in zip(keys, entries, strict=True)
    ]


def _keys(entry: Entry, rolling: bool) -> Keys:
    scope = (entry.source or "").lower()
    guid, title, text, published = entry.external_id, entry.title, entry.text, entry.published
    wording = title or text
    link = link_key(entry.link) if entry.link else None
    content = key_of(
        guid, title, text, entry.link, entry.comments_link, entry.author, entry.language,
        entry.publisher, entry.item, str(entry.rating), *map("\0".join, sorted(entry.categories)),
    )  # fmt: skip
    if not (guid or link):
        exact = key_of("text", scope, title, text, published, entry.author, entry.item)
        pairs = [(title, text or "-"), (title, published), (text, published)] if rolling else []
        by_wording = tuple(key_of("pair", *pair) for pair in pairs if all(pair))
        return Keys(content, exact, True, by_wording=by_wording)
    by_wording = (key_of("wording", scope, link, wording),) if link else ()
    names_a_page = entry.link is not None and link_path(entry.link).strip("/") != ""
    article = key_of("article", link) if names_a_page else None
    if guid:
        # A table's id is often a row number that the next file uses again for something else.
        by_id = key_of("id", guid) if rolling else link and key_of("id", scope, guid, wording)
        exact = key_of("id and link", scope, guid, link)
        return Keys(content, exact, False, by_id or None, by_wording, None, article)
    exact = key_of("link and date", scope, link, wording, published)
    by_link = key_of("link", scope, link) if names_a_page else None
    return Keys(content, exact, False, None, by_wording, by_link, article)


class Poll:
    """Matches the entries of one poll or file, which may arrive in several batches."""

    def __init__(self, first_new_id: int) -> None:
        self._first_new_id = first_new_id
        self._claims: dict[int, int] = {}  # older document -> the exact key that claimed it

    def match(
        self, keys: Sequence[Keys], holders: Mapping[int, Sequence[int]]
    ) -> list[int | Match]:
        """For each entry its document, given which documents hold each key, oldest first."""
        found: list[int | Match] = [Match.NEW] * len(keys)
        listed: set[int] = set()
        for n, k in enumerate(keys):
            candidates = holders.get(k.exact, ())
            if not k.repeatable and (k.exact in listed or self._was_listed(k.exact, candidates)):
                found[n] = Match.REPEAT
            elif candidates:
                found[n] = self._claim(k, reversed(candidates))
            listed.add(k.exact)
        if not holders:
            return found

        present = [k for k, match in zip(keys, found, strict=True) if match is not Match.REPEAT]
        uses = Counter(key for k in present for key in (k.by_id, k.by_link))

        def sole_holder(key: int | None) -> Sequence[int]:
            """An id or a link that several entries have shared identifies none of them."""
            candidates = holders.get(key, ()) if key is not None and uses[key] == 1 else ()
            return candidates if len(candidates) == 1 else ()

        for candidates_of in (
            lambda k: sole_holder(k.by_id),
            lambda k: (id_ for key in k.by_wording for id_ in reversed(holders.get(key, ()))),
            lambda k: sole_holder(k.by_link),
        ):
            for n, k in enumerate(keys):
                if found[n] is Match.NEW:
                    found[n] = self._claim(k, candidates_of(k))
        return found

    def _was_listed(self, exact: int, candidates: Sequence[int]) -> bool:
        return any(
            id_ >= self._first_new_id or self._claims.get(id_) == exact for id_ in candidates
        )

    def _claim(self, keys: Keys, candidates: Iterable[int]) -> int | Match:
        for document_id in candidates:
            if document_id < self._first_new_id and document_id not in self._claims:
                self._claims[document_id] = keys.exact
                return document_id
        return Match.NEW


def first_copy(copies: Sequence[tuple[int, int]], source_id: int) -> int | None:
    """The canonical id among the (canonical id, source id) that share a new document's article.

    None where the link has stood for different things, or already stands for one in this source.
    """
    canonical_ids = {canonical_id for canonical_id, _ in copies}
    if len(canonical_ids) != 1 or any(source == source_id for _, source in copies):
        return None
    return canonical_ids.pop()


def publication_time(entry: Entry, stored: StoredDocument | None, now: str) -> str:
    """The entry's own date, unless it has none or it lies after the document was first seen."""
    if stored:
        believable = entry.published and entry.published <= stored.first_seen
        return entry.published if entry.published and believable else stored.published
    return min(entry.published or entry.updated or now, now)
