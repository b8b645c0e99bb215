"""Takes the entries of one poll or file into the log, and counts what became of each."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

from newsdesk import clock
from newsdesk.analysis.language import language_of
from newsdesk.ingest.identity import Keys, Match, Poll, first_copy
from newsdesk.ingest.links import link_path
from newsdesk.ingest.sameness import without_counters
from newsdesk.records import Entry, Skipped
from newsdesk.stages.load.batches import Batch
from newsdesk.store import log
from newsdesk.store.database import Database
from newsdesk.store.log import Version
from newsdesk.store.sources import InnerSources

REPEATED = "repeats an earlier entry"
EXPIRED = "older than retention_days"
CLOCK_SLACK_MINUTES = 15  # by which a publisher's clock may be ahead of ours
_AS_IN_THE_ENTRY = (
    "external_id", "title", "text", "link", "comments_link", "author", "author_email",
    "organization", "publisher", "item", "rating", "updated",
)  # fmt: skip


class Intake:
    """Use it inside one transaction, with the row that records the attempt.

    In a feed that `is_followed`, an entry that was not there before is news, even without a date.
    """

    def __init__(
        self,
        db: Database,
        source_id: int,
        kind: str,
        kept_since: str = "",
        *,
        now: str = "",
        is_followed: bool = False,
        is_reread: bool = False,
    ) -> None:
        self.db = db
        self.kept_since = kept_since
        self.scope = source_id
        self.kind = kind
        self.now = now or clock.now()
        self.new = self.edited = self.unchanged = 0
        self.garbled = 0  # posts with bytes that fit no letter
        self.skips: Counter[str] = Counter()
        self.doubts: Counter[str] = Counter()
        self._is_followed = is_followed
        self._latest_believable = clock.shifted(self.now, minutes=CLOCK_SLACK_MINUTES)
        self._tomorrow = clock.shifted(self.now, days=1)
        self._first_places: dict[str, str] = {}
        self._next_id = log.next_document_id(db)
        self._poll = Poll(self._next_id, is_reread)
        self._sources = InnerSources(db, source_id)
        self._versions: list[Version] = []
        self._keys: list[tuple[int, int, int]] = []

    @property
    def recognised(self) -> set[int]:
        """The older documents that the entries turned out to be."""
        return set(self._poll.claims)

    def take(self, batch: Batch) -> None:
        """One parsed part of a collection's file. Parts come in the file's order."""
        self._add_batch(batch)
        self.unchanged += batch.known
        self.skip(batch.skipped)
        self.doubts.update(doubt for entry in batch.entries for doubt in entry.doubts)
        if self.kind == "post":
            self.garbled += sum("\ufffd" in f"{e.title}{e.author}{e.text}" for e in batch.entries)

    def find(self, batch: Batch) -> set[int]:
        """The documents that these entries were stored as. Nothing is written."""
        return {m for m in self._match(batch.entries, batch.keys) if isinstance(m, int)}

    def add(self, entries: Sequence[Entry], keys: Sequence[Keys]) -> None:
        if self.kept_since:
            kept = [not self._is_expired(entry) for entry in entries]
            self.skips += Counter({EXPIRED: kept.count(False)})
            entries, keys = list(compress(entries, kept)), list(compress(keys, kept))
        matches = self._match(entries, keys)
        stored = log.latest_versions(self.db, [m for m in matches if isinstance(m, int)])
        articles = [
            k.article for k, m in zip(keys, matches, strict=True) if k.article and m is Match.NEW
        ]
        copies = log.copies(self.db, articles)
        for entry, k, match in zip(entries, keys, matches, strict=True):
            if match is Match.REPEAT:
                self.skips[REPEATED] += 1
            elif match is Match.NEW:
                self._add_document(entry, k, copies[k.article] if k.article else [])
            elif match in stored:
                self._revise(entry, k, stored[match])
            else:
                self.skips[EXPIRED] += 1
        self._flush()

    def skip(self, skipped: Iterable[Skipped]) -> None:
        for place, reason in skipped:
            self.skips[reason] += 1
            self._first_places.setdefault(reason, place)

    def has_only_faults(self) -> bool:
        is_used = (
            self.new or self.edited or self.unchanged or self.skips.keys() & {EXPIRED, REPEATED}
        )
        return bool(self.skips) and not is_used

    def skip_reasons(self) -> str | None:
        places = {reason: f" (first at {place})" for reason, place in self._first_places.items()}
        reasons = [f"{n} × {reason}{places.get(reason, '')}" for reason, n in self.skips.items()]
        return "; ".join(reasons) or None

    def _add_batch(self, batch: Batch) -> None:
        self.add(batch.entries, batch.keys)

    def _match(self, entries: Sequence[Entry], keys: Sequence[Keys]) -> list[int | Match]:
        def read_stored(ids: list[int]) -> dict[int, Entry]:
            return {i: v.as_entry() for i, v in log.latest_versions(self.db, ids).items()}

        holders = log.holders(self.db, self.scope, [key for k in keys for key in k.sought()])
        return self._poll.match(entries, keys, holders, read_stored)

    def _is_expired(self, entry: Entry) -> bool:
        return (entry.published or entry.updated or self.now) < self.kept_since

    def _add_document(self, entry: Entry, keys: Keys, copies: list[tuple[int, int]]) -> None:
        source_id = self._sources.id_of(entry.source)
        new = self._first_version(entry, first_copy(copies, source_id), keys.content)
        # Two different documents under one link already show that it identifies nothing.
        if keys.article and len({known for known, _ in copies}) < 2:
            copies.append((new.canonical_id, source_id))
            self._keys.append((log.SHARED_SCOPE, keys.article, new.document_id))
        self._versions.append(new)
        self._keys += [(self.scope, key, new.document_id) for key in keys.own()]

    def _revise(self, entry: Entry, keys: Keys, stored: Version) -> None:
        has_its_date = not _corrects_date(entry, stored)
        if keys.content == stored.content_key and self.kind == stored.kind and has_its_date:
            self.unchanged += 1
            return
        revised = self._next_version(entry, stored, keys.content)
        if _is_edit(revised, stored):
            self.edited += 1
            self._versions.append(revised)
        else:
            self.unchanged += 1
        self._keys += [(self.scope, key, stored.document_id) for key in keys.own()]
        if keys.article:
            self._keys.append((log.SHARED_SCOPE, keys.article, stored.document_id))

    def _first_version(self, entry: Entry, canonical_id: int | None, content: int) -> Version:
        document_id = self._next_id
        self._next_id += 1
        self.new += 1
        stated = entry.published or entry.updated
        dated = stated is not None and stated <= self._latest_believable
        # A date some hours ahead is a mistaken time zone, and shows that the entry is fresh.
        timely = self._is_followed or (stated is not None and stated <= self._tomorrow)
        return Version(
            document_id=document_id,
            canonical_id=canonical_id or document_id,
            **self._content(entry, content),
            published=min(stated or self.now, self.now),
            first_seen=self.now,
            dated=int(dated),
            timely=int(timely),
        )

    def _next_version(self, entry: Entry, stored: Version, content: int) -> Version:
        revised = stored._replace(**self._content(entry, content))
        if entry.published and _corrects_date(entry, stored):
            return revised._replace(published=entry.published, dated=1, timely=1)
        return revised

    def _content(self, entry: Entry, content_key: int) -> dict[str, Any]:
        """The columns that each version has anew."""
        categories = list(dict.fromkeys(entry.categories))
        return {
            **{column: getattr(entry, column) for column in _AS_IN_THE_ENTRY},
            "source_id": self._sources.id_of(entry.source),
            "kind": self.kind,
            "link_path": link_path(entry.link) if entry.link else None,
            "language": language_of(entry.title, entry.text, entry.language),
            "categories": json.dumps(categories, ensure_ascii=False) if categories else None,
            "seen": self.now,
            "content_key": content_key,
        }

    def _flush(self) -> None:
        log.append(self.db, self._versions, self._keys)
        self._versions, self._keys = [], []


def _corrects_date(entry: Entry, stored: Version) -> bool:
    """A date after the document's arrival is only the time of an update."""
    stated = entry.published
    return stated is not None and stored.published != stated <= stored.first_seen


def _is_edit(new: Version, old: Version) -> bool:
    """Another GUID is none, nor are a counter and the token in an aggregator's link."""

    def substance(version: Version) -> Version:
        if version.publisher:
            version = version._replace(link=None, link_path=None)
        text = without_counters(version.text)
        return version._replace(external_id=None, text=text, updated=None, seen="", content_key=0)

    return substance(new) != substance(old)
