"""Choosing the few terms that a reader is shown."""

from collections.abc import Iterable


def shared_terms(ours: list[str], theirs: list[str], limit: int) -> list[str]:
    """Those that stand high in both lists."""
    ranks = {term: rank for rank, term in enumerate(theirs)}
    both = sorted((rank + ranks[term], term) for rank, term in enumerate(ours) if term in ranks)
    return without_repeats((term for _, term in both), limit)


def without_repeats(terms: Iterable[str], limit: int) -> list[str]:
    """The first terms that share no word with an earlier one. A phrase replaces its own word."""
    chosen: list[str] = []
    for term in terms:
        ends = _ends(term)
        overlapping = [n for n, other in enumerate(chosen) if ends & _ends(other)]
        if not overlapping:
            chosen.append(term)
        elif all(" " not in chosen[n] for n in overlapping):
            chosen[overlapping[0]] = term
            chosen = [other for n, other in enumerate(chosen) if n not in overlapping[1:]]
        if len(chosen) > limit:
            break
    return chosen[:limit]


def _ends(term: str) -> set[str]:
    words = term.split()
    return {words[0], words[-1]}
