"""The tree of a parsed query. It speaks of tokens only, so any full-text engine can run it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Column = Literal["words", "title", "fields"]  # "words" is the title and the body
MAX_DISTANCE = 50  # words between the sides of a NEAR


@dataclass(frozen=True)
class Term:
    """Matches where the column holds any one of the token sequences."""

    column: Column
    alternatives: tuple[tuple[str, ...], ...]
    prefix: bool  # the last token of a sequence need only start a token
    field: str  # the field asked about; empty for plain words
    label: str  # how evidence names it
    marks: tuple[tuple[str, ...], ...] = ()  # the column must also hold one token of each group

    @cached_property
    def needles(self) -> list[str]:
        """Each alternative as it stands in a string of tokens that has a space at either end."""
        end = "" if self.prefix else " "
        return [f" {' '.join(tokens)}{end}" for tokens in self.alternatives]

    def occurs_in(self, tokens: str) -> bool:
        """Whether it matches a string of space-separated tokens."""
        return any(map(f" {tokens} ".__contains__, self.needles))


@dataclass(frozen=True)
class Near:
    """Matches where one text holds both, in either order, with few words between them."""

    left: Term
    right: Term
    distance: int
    field = ""

    @property
    def column(self) -> Column:
        return "title" if "title" in (self.left.column, self.right.column) else "words"

    @property
    def marks(self) -> tuple[tuple[str, ...], ...]:
        return self.left.marks + self.right.marks

    @property
    def label(self) -> str:
        return f"{self.left.label} NEAR/{self.distance} {self.right.label}"


@dataclass(frozen=True)
class And:
    children: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    children: tuple["Node", ...]


@dataclass(frozen=True)
class Not:
    child: "Node"


Leaf = Term | Near
Node = Leaf | And | Or | Not


class Query(NamedTuple):
    text: str
    root: Node
    sources: tuple[str, ...] = ()  # the whole names given to `source:`, as typed
    folders: tuple[str, ...] = ()  # and to `folder:`
    doubts: tuple[str, ...] = ()  # where it may not mean what was meant
