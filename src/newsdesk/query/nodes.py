"""The tree of a parsed query. It speaks of tokens only, so any full-text engine can run it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Column = Literal["words", "title", "fields"]  # "words" is the title and the body


@dataclass(frozen=True)
class Term:
    """Matches where the column holds any one of the token sequences."""

    column: Column
    alternatives: tuple[tuple[str, ...], ...]
    prefix: bool  # the last token of a sequence need only start a token
    field: str  # the field asked about; empty for plain words
    label: str  # how evidence names it

    @cached_property
    def needles(self) -> list[str]:
        """Each alternative as it stands in a string of tokens that has a space at either end."""
        end = "" if self.prefix else " "
        return [f" {' '.join(tokens)}{end}" for tokens in self.alternatives]

    def occurs_in(self, tokens: str) -> bool:
        """Whether it matches a string of space-separated tokens."""
        return any(map(f" {tokens} ".__contains__, self.needles))


@dataclass(frozen=True)
class And:
    children: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    children: tuple["Node", ...]


@dataclass(frozen=True)
class Not:
    child: "Node"


Node = Term | And | Or | Not


class Query(NamedTuple):
    text: str
    root: Node
    sources: tuple[str, ...]  # the whole names given to `source:`, as typed
