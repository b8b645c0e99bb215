"""Which stored source a configured source is, so that its history survives edits of the config."""

from collections.abc import Callable, Sequence
from itertools import count

from newsdesk.config.sources import Source
from newsdesk.files import fingerprint
from newsdesk.records import SourceState


def recognise(sources: Sequence[Source], stored: Sequence[SourceState]) -> list[SourceState]:
    """The state of each configured source under its present name."""
    matches = _match(sources, stored)
    new_ids = count(max((state.source_id for state in stored), default=0) + 1)
    given = {source.name.lower() for source in sources if source.named}
    taken = given | {state.name.lower() for state in stored}
    states = []
    for source, state in zip(sources, matches, strict=True):
        name = source.name
        if not source.named:
            unique = f"{name}_{source.locator[:6]}"
            if state and state.name in (name, unique) and state.name.lower() not in given:
                name = state.name
            elif name.lower() in taken:
                name = unique
            taken.add(name.lower())
        if state and state.locator == source.locator:
            states.append(state._replace(name=name))
        else:  # what was learnt about the old address says nothing about the new one
            source_id = state.source_id if state else next(new_ids)
            states.append(SourceState(source_id, name, source.is_feed, source.locator))
    return states


def _match(sources: Sequence[Source], stored: Sequence[SourceState]) -> list[SourceState | None]:
    rules: list[tuple[Callable[[Source], object], Callable[[SourceState], object]]] = [
        (lambda new: (new.name, new.locator), lambda old: (old.name, old.locator)),
        (lambda new: new.locator, lambda old: old.locator),
        (lambda new: new.locator, lambda old: fingerprint(old.moved_to)),
        (lambda new: new.named and new.name.lower(), lambda old: old.name.lower()),
    ]
    matches: list[SourceState | None] = [None] * len(sources)
    for key_of_new, key_of_old in rules:
        claimed = {state.source_id for state in matches if state}
        free = {(s.is_feed, key_of_old(s)): s for s in stored if s.source_id not in claimed}
        for n, source in enumerate(sources):
            matches[n] = matches[n] or free.pop((source.is_feed, key_of_new(source)), None)
    return matches
