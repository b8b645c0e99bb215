"""What the command and the pages show of an item or a word."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest
from typing import NamedTuple

from newsdesk.analysis.similar.listing import shared_terms, without_repeats
from newsdesk.errors import NewsdeskError
from newsdesk.store import items as store
from newsdesk.store.database import Database
from newsdesk.store.model import built_columns

DISTINCTIVE = 12
SHARED = 5
NAMES_OFFERED = 5
CLOSE_CANDIDATES = 200


class Neighbour(NamedTuple):
    figures: store.Item
    score: float
    shared: list[str]


class ItemCard(NamedTuple):
    figures: store.Item
    distinctive: list[str]
    neighbours: list[Neighbour]


def card_of(db: Database, item: str) -> ItemCard:
    scores = store.neighbours(db, item)
    figures, terms = store.named(db, [item, *scores]), store.terms(db, [item, *scores])
    own = terms.get(item, [])
    return ItemCard(
        figures[item],
        without_repeats(own, DISTINCTIVE),
        [
            Neighbour(figures[other], score, shared_terms(own, terms[other], SHARED))
            for other, score in scores.items()
            if other in figures
        ],
    )


def find_item(db: Database, name: str) -> str:
    """The item of this name, or else the only one whose name contains it."""
    built_columns(db, "dim_items")
    if not (names := store.search_names(db)):
        raise _nothing_yet(db, "items", " with an `item` column")
    if name in names:
        return name
    wanted = store.search_name(name)
    found = [item for item, known in names.items() if known == wanted] or [
        item for item, known in names.items() if wanted and wanted in known
    ]
    if len(found) == 1:
        return found[0]
    if found:
        listed = ", ".join(map(repr, sorted(found)[:NAMES_OFFERED]))
        more = f" and {len(found) - NAMES_OFFERED:,} more" if len(found) > NAMES_OFFERED else ""
        raise NewsdeskError(f'"{name}" fits {listed}{more}. Give more of the name.')
    items = {known: item for item, known in names.items()}
    close = _closest(wanted, items)
    hint = f"Did you mean {items[close]!r}?" if close else "The Items page lists them."
    raise NewsdeskError(f'No item is named "{name}". {hint}')


def related_words(db: Database, word: str, limit: int) -> list[tuple[str, float]]:
    from newsdesk.analysis.similar.arrays import from_bytes
    from newsdesk.analysis.similar.phrases import spelling
    from newsdesk.analysis.similar.words import MIN_COUNT, related

    if not (parts := store.model_parts(db, "words.json", "word_vectors.npy")):
        raise _nothing_yet(db, "word vectors")
    words, wanted = json.loads(parts["words.json"]), spelling(word)
    if wanted not in words:
        close = _closest(wanted, words)
        raise NewsdeskError(
            f'"{word}" was not learned: that takes {MIN_COUNT} uses, and stop words are left out.'
            + (f' Did you mean "{close}"?' if close else "")
        )
    return related(words, from_bytes(parts["word_vectors.npy"]), wanted, limit)


def _closest(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is most like `wanted`, or has a run of words that is."""
    # difflib takes seconds for 50,000 names, so shared letter pairs make a first cut.
    pairs = {wanted[n : n + 2] for n in range(min(len(wanted) - 1, 30))}
    likely = nlargest(
        CLOSE_CANDIDATES, names, key=lambda name: (sum(map(name.__contains__, pairs)), -len(name))
    )
    length, parts = len(wanted.split()), {name: name for name in likely}
    for name in likely:
        words = name.split()
        for start in range(len(words)):
            parts.setdefault(" ".join(words[start : start + length]), name)
    return next((parts[part] for part in get_close_matches(wanted, parts, 1, 0.7)), None)


def _nothing_yet(db: Database, things: str, condition: str = "") -> NewsdeskError:
    return NewsdeskError(
        f"There are no {things} yet. List a collection of `kind: review`{condition} in "
        f"sources.yaml, and run {db.profile.command('sayn run -t +dim_items')}."
    )
