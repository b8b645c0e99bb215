"""Lists the neighbours of changed items, and of the items whose lists they enter or leave."""

import numpy as np

from newsdesk.analysis.similar.arrays import Array, from_bytes
from newsdesk.analysis.similar.neighbours import NEIGHBOURS, Space, nearest, scores
from newsdesk.graph.stage import Stage
from newsdesk.store import items as store
from newsdesk.store.database import Database


def update_lists(stage: Stage) -> None:
    db = stage.db
    names, space = _read_space(db)
    rows = {item: row for row, item in enumerate(names)}
    changed = store.waiting(db, "compare")

    def save(block: list[int], products: Array) -> None:
        lists = {
            names[row]: [(names[other], score) for other, score in nearest(row, own)]
            for row, own in zip(block, products, strict=True)
        }
        store.save_neighbours(db, lists)

    settled = rows.keys() - changed
    last_scores = store.scores_at(db, NEIGHBOURS)
    to_beat = np.array([last_scores.get(item, 0) if item in settled else np.inf for item in names])
    done = 0
    for block, products in space.blocks([rows[item] for item in changed]):
        with db.transaction():
            if settled:
                entered = np.flatnonzero(scores(products.max(axis=0)) >= to_beat)
                listing = store.items_listing(db, [names[row] for row in block])
                touched = {*listing, *(names[row] for row in entered)}
                store.schedule(db, touched & settled, "relist")
            save(block, products)
        done += len(block)
        stage.progress(f"neighbours: {done:,} of {len(changed):,} items")
    for block, products in space.blocks([rows[item] for item in store.waiting(db, "relist")]):
        save(block, products)


def _read_space(db: Database) -> tuple[list[str], Space]:
    vectors = {item: from_bytes(content) for item, content in store.vectors(db)}
    names = sorted(vectors)  # ties must not depend on a database's collation
    return names, Space([vectors[item] for item in names])
