"""Reviewed items: their reviews, profiles and neighbours, and the work left on them."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from newsdesk.files import unique_file_name
from newsdesk.records import Document
from newsdesk.store.database import Database
from newsdesk.store.model import Model

NO_ITEM = ""
VECTORS_PER_READ = 2_000

# Its reviews changed; its vector changed; only other items in or near its list did.
Step = Literal["profile", "compare", "relist"]


class Item(NamedTuple):
    item: str
    reviews: int
    average_rating: float | None
    last_published: str | None


_ITEMS = f"SELECT {', '.join(Item._fields)} FROM {{dim_items}}"


def has_work(db: Database) -> bool:
    """Whether there are reviews or traces of them. A source's oldest and newest rows tell."""
    kind = "SELECT kind FROM {logs_documents} WHERE source_id = s.source_id ORDER BY published"
    return bool(
        db.value(
            "SELECT EXISTS (SELECT 1 FROM {nd_item_reviews})"
            " OR EXISTS (SELECT 1 FROM {nd_item_backlog})"
            " OR EXISTS (SELECT 1 FROM {nd_item_models}) OR EXISTS (SELECT 1 FROM {nd_sources} AS s"
            f" WHERE 'review' IN (({kind} LIMIT 1), ({kind} DESC LIMIT 1)))"
        )
    )


def start_over(db: Database) -> None:
    """Results stay readable until they are replaced."""
    schedule(db, db.column("SELECT item FROM {nd_items}"), "profile")
    db.execute("DELETE FROM {nd_item_reviews}")
    db.execute("DELETE FROM {nd_item_counters} WHERE counter <> 'revision'")
    _count(db, "changed", 1)


def replace_reviews(db: Database, document_ids: list[int], reviews: list[Document]) -> None:
    among = "FROM {nd_item_reviews} WHERE document_id IN (?...)"
    touched: dict[int, str] = dict(db.rows(f"SELECT document_id, item {among}", document_ids))
    db.execute(f"DELETE {among}", document_ids)
    rows = [(d.document_id, d.item or NO_ITEM, d.rating, d.published, d.dated) for d in reviews]
    db.insert("nd_item_reviews", ("document_id", "item", "rating", "published", "dated"), rows)
    schedule(db, {*touched.values(), *(row[1] for row in rows)} - {NO_ITEM}, "profile")
    _count(db, "changed", len({*touched, *(row[0] for row in rows)}))


def review_counts(db: Database) -> dict[str, int]:
    return dict(db.rows("SELECT item, COUNT(*) FROM {nd_item_reviews} GROUP BY item"))


def latest_reviews(model: Model, item: str, limit: int, skip: int = 0) -> list[Document]:
    """Newest first."""
    ids = model.db.column(
        "SELECT document_id FROM {nd_item_reviews} WHERE item = ?"
        " ORDER BY dated DESC, published DESC, document_id DESC LIMIT ? OFFSET ?",
        item,
        limit,
        skip,
    )
    return sorted(model.documents(ids), key=lambda d: ids.index(d.document_id))


def counter(db: Database, name: Literal["trained_on", "changed", "revision"]) -> int:
    return int(db.value("SELECT amount FROM {nd_item_counters} WHERE counter = ?", name) or 0)


def _count(db: Database, name: str, amount: int) -> None:
    adding = "(counter) DO UPDATE SET amount = {nd_item_counters}.amount + excluded.amount"
    db.insert("nd_item_counters", ("counter", "amount"), [(name, amount)], adding)


def save_models(db: Database, parts: Mapping[str, bytes], counts: Mapping[str, int]) -> None:
    """New models outdate every profile."""
    with db.transaction():
        db.execute("DELETE FROM {nd_item_models}")
        db.insert("nd_item_models", ("part", "content"), parts.items())
        db.execute("DELETE FROM {nd_item_counters} WHERE counter <> 'revision'")
        _count(db, "trained_on", sum(counts.values()))
        schedule(db, counts.keys() - {NO_ITEM}, "profile")


def model_parts(db: Database, *names: str) -> dict[str, bytes]:
    """The named parts, or all."""
    wanted = list(names) or db.column("SELECT part FROM {nd_item_models}")
    rows = db.rows("SELECT part, content FROM {nd_item_models} WHERE part IN (?...)", wanted)
    return {part: bytes(content) for part, content in rows}


def schedule(db: Database, items: Iterable[str], step: Step) -> None:
    """The other steps include `relist`, so it replaces neither."""
    action = "DO NOTHING" if step == "relist" else "(item) DO UPDATE SET step = excluded.step"
    db.insert("nd_item_backlog", ("item", "step"), [(item, step) for item in sorted(items)], action)


def waiting(db: Database, step: Step) -> list[str]:
    return sorted(db.column("SELECT item FROM {nd_item_backlog} WHERE step = ?", step))


def save_profiles(db: Database, profiles: Mapping[str, tuple[list[str], bytes] | None]) -> None:
    """An item that has no reviews left is removed."""
    items = list(profiles)
    kept = {item: profile for item, profile in profiles.items() if profile}
    dropped = [item for item in items if item not in kept]
    with db.transaction():
        reviewed = db.column(
            "SELECT DISTINCT item FROM {nd_item_reviews} WHERE item IN (?...)", items
        )
        for table in ("nd_items", "nd_item_profiles", "nd_item_backlog"):
            db.execute(f"DELETE FROM {{{table}}} WHERE item IN (?...)", items)
        db.insert(
            "nd_items",
            ("item", "search_name", "file_name"),
            [(item, search_name(item), unique_file_name(item)) for item in reviewed],
        )
        db.insert(
            "nd_item_profiles",
            ("item", "terms", "vector"),
            [(item, json.dumps(terms), vector) for item, (terms, vector) in kept.items()],
        )
        schedule(db, kept, "compare")
        db.execute("DELETE FROM {f_similar_items} WHERE item IN (?...)", dropped)
        schedule(db, items_listing(db, dropped), "relist")
        db.execute("DELETE FROM {f_similar_items} WHERE similar_item IN (?...)", dropped)
        _count(db, "revision", 1)


def vectors(db: Database) -> Iterator[tuple[str, bytes]]:
    last = NO_ITEM
    while rows := db.rows(
        "SELECT item, vector FROM {nd_item_profiles} WHERE item > ? ORDER BY item LIMIT ?",
        last,
        VECTORS_PER_READ,
    ):
        yield from ((item, bytes(vector)) for item, vector in rows)
        last = rows[-1][0]


def items_listing(db: Database, neighbours: list[str]) -> list[str]:
    return db.column(
        "SELECT DISTINCT item FROM {f_similar_items} WHERE similar_item IN (?...)", neighbours
    )


def scores_at(db: Database, rank: int) -> dict[str, float]:
    return dict(db.rows("SELECT item, score FROM {f_similar_items} WHERE rank = ?", rank))


def save_neighbours(db: Database, lists: Mapping[str, list[tuple[str, float]]]) -> None:
    with db.transaction():
        for table in ("f_similar_items", "nd_item_backlog"):
            db.execute(f"DELETE FROM {{{table}}} WHERE item IN (?...)", list(lists))
        db.insert(
            "f_similar_items",
            ("item", "rank", "similar_item", "score"),
            [(item, rank, *row) for item in lists for rank, row in enumerate(lists[item], 1)],
        )
        _count(db, "revision", 1)


def search_name(name: str) -> str:
    """Without case, accents or punctuation: `Hôtel_du-Lac` is `hotel du lac`."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+", letters))


def search_names(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT item, search_name FROM {dim_items}"))


def item_count(db: Database) -> int:
    return int(db.value("SELECT COUNT(*) FROM {dim_items}"))


def has_items(db: Database) -> bool:
    return db.value("SELECT 1 FROM {nd_items} LIMIT 1") is not None


def item_with_file_name(db: Database, name: str) -> str | None:
    found = db.column("SELECT item FROM {nd_items} WHERE file_name = ?", name)
    return next(iter(named(db, found)), None)


def named(db: Database, items: list[str]) -> dict[str, Item]:
    return {
        row[0]: Item(*row) for row in db.rows_of_groups(f"{_ITEMS} WHERE item IN (?...)", items)
    }


def recently_reviewed(db: Database, limit: int) -> list[Item]:
    rows = db.rows(f"{_ITEMS} ORDER BY last_published DESC NULLS LAST, item LIMIT ?", limit)
    return list(map(Item._make, rows))


def names_with(db: Database, words: str) -> list[str]:
    """In order, the items whose name holds all these words."""
    wanted = search_name(words).split()
    rows = db.rows("SELECT search_name, item FROM {nd_items}")
    return [item for name, item in sorted(rows) if all(word in name for word in wanted)]


def neighbours(db: Database, item: str) -> dict[str, float]:
    """Each with its score, the nearest first."""
    return dict(
        db.rows(
            "SELECT similar_item, score FROM {f_similar_items} WHERE item = ? ORDER BY rank", item
        )
    )


def terms(db: Database, items: list[str]) -> dict[str, list[str]]:
    rows = db.rows("SELECT item, terms FROM {nd_item_profiles} WHERE item IN (?...)", items)
    return {item: json.loads(listed) for item, listed in rows}
