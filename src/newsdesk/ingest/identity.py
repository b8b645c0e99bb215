"""Which stored document an entry is.

An entry has several keys. Each pass lets the still unmatched entries claim still unclaimed
documents by one kind of key, the surest first, so a weak key can only take a document whose own
entry is absent. Beyond the first pass, the entry and the document must also read alike.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from hashlib import blake2b
from typing import NamedTuple

from newsdesk.ingest.links import link_key, link_path
from newsdesk.ingest.sameness import is_reused, reads_the_same, without_counters
from newsdesk.records import Entry

MAX_CANDIDATES = 8  # the latest holders of a weak key: a column's title has thousands

_ROW_NUMBER = re.compile(r".{1,6}|\D{1,12}\d{1,6}")
_POSITION_IN_GUID = re.compile(r"(https?://\S+)#\d\d?")


class Keys(NamedTuple):
    content: int  # equal where nothing at all has changed
    exact: int
    repeatable: bool  # equal entries are separate documents, since nothing says they are one
    by_id: int | None = None
    by_wording: tuple[int, ...] = ()
    by_link: int | None = None
    article: int | None = None  # the same in every source that carries the article
    by_row_number: int | None = None
    formerly: int | None = None  # finds it from before its file gained or lost row numbers

    def own(self) -> list[int]:
        """The keys that find the document within its source."""
        keys = (self.exact, self.by_id, *self.by_wording, self.by_link, self.by_row_number)
        return [key for key in keys if key is not None]

    def sought(self) -> list[int]:
        return [*self.own(), self.formerly] if self.formerly else self.own()


class Match(Enum):
    NEW = "new"
    REPEAT = "repeat"


def key_of(*parts: str | None) -> int:
    digest = blake2b("\0".join([part or "" for part in parts]).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def identify(entries: Sequence[Entry], *, rolling: bool) -> list[Keys]:
    """Keys for one poll. A feed is `rolling`: it shows a window, in which entries get reworded."""
    keys = [_keys(entry, rolling) for entry in entries]
    if rolling:  # an article that is listed twice may have two GUIDs
        first_listed: dict[object, Keys] = {}
        keys = [
            first_listed.setdefault((link_key(e.link), e.title, e.text, e.published), k)
            if e.link
            else k
            for e, k in zip(entries, keys, strict=True)
        ]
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
    pairs = [(title, without_counters(text) or "-"), (title, published)] if rolling else []
    if rolling and not (guid or link):
        pairs.append((text, published))
    by_wording = tuple(key_of("pair", *pair) for pair in pairs if all(pair))

    if not link:
        words = key_of("text", scope, title, text, published, entry.author, entry.item)
        numbered = None if rolling else key_of("numbered", str(words))
        if not guid:
            return Keys(content, words, True, by_wording=by_wording, formerly=numbered)
        exact, by_id = (
            key_of("id and text", guid, str(words)),
            key_of("id and link", scope, guid, link),
        )
        if numbered and _ROW_NUMBER.fullmatch(guid):
            return Keys(
                content, exact, False, None, (numbered,), by_row_number=by_id, formerly=words
            )
        return Keys(content, exact, False, by_id, (by_id, *by_wording))

    by_wording = (key_of("wording", scope, link, wording), *by_wording)
    names_a_page = link_path(entry.link or "").strip("/") != ""
    article = key_of("article", link) if names_a_page else None
    by_link = key_of("link", scope, link) if names_a_page else None
    if not guid:
        exact = key_of("link and date", scope, link, wording, published)
        return Keys(content, exact, False, None, by_wording, by_link, article)
    exact = key_of("id and link", scope, guid, link)
    if not rolling:
        by_wording += (key_of("id", scope, guid, wording),)
        return Keys(content, exact, False, None, by_wording, None, article)
    position = _POSITION_IN_GUID.fullmatch(guid)
    by_wording += (by_link,) if by_link else ()
    by_id = key_of("id", position[1] if position else guid)
    return Keys(content, exact, False, by_id, by_wording, None, article)


def key_of_link(link: str) -> int | None:
    """Finds a feed's document by its link alone."""
    return _keys(Entry(link=link), rolling=True).by_link


def message_key(entry: Entry) -> tuple[int, ...]:
    """Finds a post whose text reads differently now, where it has a Message-ID."""
    parts = entry.source and entry.source.lower(), entry.author_email, entry.title
    return (key_of("message id", entry.external_id, *parts),) if entry.external_id else ()


class Poll:
    """Matches the entries of one poll or file, which may arrive in several batches.

    A row's number counts only where the same file `is_reread`.
    """

    def __init__(self, first_new_id: int, is_reread: bool = False) -> None:
        self._first_new_id = first_new_id
        self._is_reread = is_reread
        self.claims: dict[int, int] = {}  # older document -> the exact key that claimed it

    def match(
        self,
        entries: Sequence[Entry],
        keys: Sequence[Keys],
        holders: Mapping[int, Sequence[int]],
        read_stored: Callable[[list[int]], Mapping[int, Entry]],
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

        def latest_holders(*weak_keys: int | None) -> Sequence[int]:
            return [
                i for key in weak_keys if key for i in holders.get(key, ())[::-1][:MAX_CANDIDATES]
            ]

        def is_not_reused(new: Entry, old: Entry) -> bool:
            return not is_reused(new, old)

        passes: tuple[tuple[Callable[[Keys], Sequence[int]], Callable[..., bool]], ...] = (
            (lambda k: sole_holder(k.by_id), is_not_reused),
            (lambda k: latest_holders(*k.by_wording, k.formerly), reads_the_same),
            (lambda k: sole_holder(k.by_link), is_not_reused),
            (lambda k: latest_holders(self._is_reread and k.by_row_number), reads_the_same),
        )
        for candidates_of, fits in passes:
            offers = {n: candidates_of(k) for n, k in enumerate(keys) if found[n] is Match.NEW}
            stored = read_stored([id_ for ids in offers.values() for id_ in ids])
            for n, ids in offers.items():
                fitting = (i for i in ids if i in stored and fits(entries[n], stored[i]))
                found[n] = self._claim(keys[n], fitting)
        return found

    def _was_listed(self, exact: int, candidates: Sequence[int]) -> bool:
        return any(id_ >= self._first_new_id or self.claims.get(id_) == exact for id_ in candidates)

    def _claim(self, keys: Keys, candidates: Iterable[int]) -> int | Match:
        for document_id in candidates:
            if document_id < self._first_new_id and document_id not in self.claims:
                self.claims[document_id] = keys.exact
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
