"""Takes reviews into the log, of which a crawler has delivered most before."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from newsdesk.ingest import reviews as rules
from newsdesk.ingest.review_keys import Review
from newsdesk.ingest.reviews import MAX_HOLDERS, Print
from newsdesk.records import Entry
from newsdesk.stages.load.batches import Batch
from newsdesk.stages.load.intake import EXPIRED, Intake
from newsdesk.store import log
from newsdesk.store import reviews as store
from newsdesk.store.database import Database


class _Row(NamedTuple):
    position: int
    review: Review
    origin: int


def sift(db: Database, source_id: int, batch: Batch) -> Batch:
    """The batch without the rows that are certainly unchanged.

    Only reads. Such a row stays unchanged whatever is added later, and leaves no trace in the
    intake, so the rest fare the same with or without it. `known` of the new batch includes them.
    """
    rest = [row.position for row in _Index(db).unknown(_rows(batch, source_id))]
    known = len(batch.entries) - len(rest)
    entries, keys = [batch.entries[n] for n in rest], [batch.keys[n] for n in rest]
    return Batch(entries, keys, batch.skipped, batch.known + known)


def _rows(batch: Batch, source_id: int) -> list[_Row]:
    reviews = enumerate(map(Review._make, batch.keys))
    return [_Row(n, review, rules.origin_of(review, source_id)) for n, review in reviews]


class _Index:
    """The part of the stored index that one batch needs, with what the batch adds to it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._holders: dict[int, list[Print]] = {}
        self._fetched: set[int] = set()
        self._keys: dict[int, list[int]] = {}
        self._overflow: dict[int, list[int]] = {}
        self.new_prints: list[Print] = []
        self.new_keys: list[tuple[int, int]] = []

    def unknown(self, rows: list[_Row]) -> list[_Row]:
        """The rows without a copy in their source. Most are settled by their first key."""
        for anchor in (slice(0, 1), slice(1, 2), slice(2, 3)):
            rows = self._unmatched(rows, [row.review.anchors[anchor] for row in rows])
        self._keys = {row.position: rules.index_keys(row.review, row.origin) for row in rows}
        rows = self._unmatched(rows, list(self._keys.values()))
        return self._unmatched(rows, [self._overflow_keys(row) for row in rows])

    def candidates(self, row: _Row) -> list[Print]:
        """Oldest first."""
        keys = self._keys[row.position] + self._overflow_keys(row)
        self._fetch(keys)
        held = self._holders
        return sorted({p.print_id: p for key in keys if key in held for p in held[key]}.values())

    def add(self, row: _Row, new: Print) -> None:
        keys = self._keys[row.position]
        if self._is_held(keys, MAX_HOLDERS):
            keys = keys + self._overflow_keys(row)
        for key in set(keys):
            holders = self._holders.setdefault(key, [])
            if len(holders) < MAX_HOLDERS:
                holders.append(new)
                self.new_keys.append((key, new.print_id))
        if rules.is_short(row.review) and not new.author:  # only ever counted, so without a bound
            self.new_keys.append((rules.crowd_key(row.review, row.origin), new.print_id))
        self.new_prints.append(new)

    def _overflow_keys(self, row: _Row) -> list[int]:
        # Sought before a key is full, since retention may have thinned one that was.
        if not self._is_held(self._keys[row.position], MAX_HOLDERS // 2):
            return []
        if row.position not in self._overflow:
            self._overflow[row.position] = rules.overflow_keys(row.review, row.origin)
        return self._overflow[row.position]

    def _is_held(self, keys: list[int], times: int) -> bool:
        return any(len(self._holders[key]) >= times for key in self._holders.keys() & keys)

    def _fetch(self, keys: Iterable[int]) -> None:
        if wanted := set(keys) - self._fetched:
            self._fetched |= wanted
            self._holders |= store.holders(self._db, wanted)

    def _unmatched(self, rows: list[_Row], keys: list[list[int]]) -> list[_Row]:
        self._fetch(key for some in keys for key in some)
        return [row for row, some in zip(rows, keys, strict=True) if not self._has_copy(row, some)]

    def _has_copy(self, row: _Row, keys: list[int]) -> bool:
        _, review, origin = row
        for key in keys:
            for stored in self._holders.get(key, ()):
                if stored.origin == origin and rules.is_copy(review, origin, stored):
                    return True
        return False


class ReviewIntake(Intake):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._next_print_id = store.next_print_id(self.db)
        store.clear_tallies(self.db)

    def find(self, batch: Batch) -> set[int]:
        rows = _rows(batch, self.scope)
        keys = [{*rules.index_keys(*row[1:]), rules.exact_key(*row[1:])} for row in rows]
        holders = store.holders(self.db, set().union(*keys))
        return {
            stored.document_id
            for (_, review, origin), own in zip(rows, keys, strict=True)
            for key in own
            for stored in holders.get(key, ())
            if stored.origin == origin
            and (rules.is_copy(review, origin, stored) or _has_same_prints(review, stored))
        }

    def _add_batch(self, batch: Batch) -> None:
        index = _Index(self.db)
        rows = index.unknown(_rows(batch, self.scope))
        counted = self._counted_off([r for r in rows if rules.is_counted(r.review)], index)
        rows = [row for row in rows if row.position not in counted]
        self.unchanged += len(batch.entries) - len(rows)
        for row in rows:
            self._add_review(batch.entries[row.position], row, index)
        self._flush()
        store.append(self.db, index.new_prints, index.new_keys)

    def _counted_off(self, rows: list[_Row], index: _Index) -> set[int]:
        """The short reviews that the like ones of earlier files account for, one for one."""
        crowds = {row.position: rules.crowd_key(row.review, row.origin) for row in rows}
        ids = {n: rules.exact_key(r, origin) for n, r, origin in rows if r.external_id}
        # Of a crowd, how many stored reviews are left over. Of an id, that this file has had it.
        tallies = store.tallies(self.db, [*crowds.values(), *ids.values()])
        unmet = set(crowds.values()) - tallies.keys()
        tallies |= dict.fromkeys(unmet, 0) | store.holder_counts(self.db, unmet)

        def has_new_id(row: _Row) -> bool:
            return not any(rules.has_id_of(*row[1:], p) for p in index.candidates(row))

        known = set()
        for position, _, _ in sorted(rows, key=has_new_id):
            if position in ids and ids[position] in tallies:
                known.add(position)
            elif tallies[crowds[position]]:
                tallies[crowds[position]] -= 1
                known.add(position)
            if position in ids:
                tallies[ids[position]] = 1
        store.save_tallies(self.db, tallies)
        return known

    def _add_review(self, entry: Entry, row: _Row, index: _Index) -> None:
        _, review, origin = row
        candidates = index.candidates(row)
        copies = [p for p in candidates if rules.is_copy(review, origin, p)]
        if any(copy.origin == origin for copy in copies):
            self.unchanged += 1
            return
        if self._is_expired(entry):
            self.skips[EXPIRED] += 1
            return
        if earlier := [p for p in candidates if rules.is_revision(review, origin, p)]:
            document = self._edited(entry, earlier[0].document_id, review.wording)
        else:
            canonical_id = copies[0].canonical_id if copies else None
            document = self._first_version(entry, canonical_id, review.wording)
        self._versions.append(document)
        new = Print(
            self._next_print_id, document.document_id, document.canonical_id, origin, review.item,
            review.external_id, review.author, review.day, review.title, review.rating,
            review.wording, review.signature,
        )  # fmt: skip
        index.add(row, new)
        self._next_print_id += 1

    def _edited(self, entry: Entry, document_id: int, content_key: int) -> log.Version:
        self._flush()  # the earlier version may be of this batch
        stored = log.latest_versions(self.db, [document_id])[document_id]
        self.edited += 1
        return self._next_version(entry, stored, content_key)


def _has_same_prints(review: Review, stored: Print) -> bool:
    """Short reviews that are only counted are copies of none."""
    fields = ("item", "author", "day", "title", "wording")
    return all(getattr(review, field) == getattr(stored, field) for field in fields)
