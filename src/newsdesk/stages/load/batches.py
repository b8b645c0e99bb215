"""A file's parsed parts, and what a format must offer to give them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from newsdesk.records import Entry, Skipped

Read = TypeVar("Read")


class Batch(NamedTuple):
    """A parsed part, with the keys of each entry."""

    entries: list[Entry]
    keys: Sequence[Any]
    skipped: list[Skipped]
    known: int = 0  # rows left out because they are certainly unchanged


class Format(Protocol):
    def parts(self) -> Iterator[Any]: ...

    def parse(self, part: Any) -> Batch: ...

    def doubts(self, garbled: int) -> list[str]:
        """Sentences to follow the file's name. `garbled` of its posts hold U+FFFD."""


def split_outcomes(outcomes: Iterable[Read | Skipped]) -> tuple[list[Read], list[Skipped]]:
    rows = list(outcomes)
    skipped = [row for row in rows if isinstance(row, Skipped)]
    return [row for row in rows if not isinstance(row, Skipped)], skipped
