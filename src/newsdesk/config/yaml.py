"""YAML as values that know their line, so that every mistake can be pointed at."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from newsdesk.config.urls import is_address
from newsdesk.errors import NewsdeskError, did_you_mean

MAX_BYTES = 5_000_000
MAX_DEPTH = 20
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Node:
    """Scalars stay text until they are asked for, so a feed named `no` or `007` keeps its name."""

    file: Path
    line: int
    label: str
    value: "str | list[Node] | dict[str, Node] | None"

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, cause: str) -> NewsdeskError:
        """A value that `cause` quotes is left out if it is a URL, which may hold a token."""
        cause = re.sub(
            r'"[^"]*"',
            lambda quote: "a URL" if is_address(quote[0].strip('"*')) else quote[0],
            cause,
        )
        return NewsdeskError(f"{self.place}: {cause}")

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            raise self.error(f"{self.label} needs a text value.")
        return self.value.strip()

    def choice(self, choices: Collection[str]) -> str:
        if (value := self.text().lower()) not in choices:
            raise self.error(f'{self.label} is "{value}", but must be {" or ".join(choices)}.')
        return value

    def flag(self) -> bool:
        if (value := self.text().lower()) not in FLAGS:
            raise self.error(f'{self.label} is "{value}", but must be true or false.')
        return FLAGS[value]

    def items(self) -> "list[Node]":
        if not isinstance(self.value, list | None):
            raise self.error(f'{self.label} must be a list: start each item with "- ".')
        return self.value or []

    def mapping(self) -> "dict[str, Node]":
        if not isinstance(self.value, dict | None):
            raise self.error(f'{self.label} must be made of "key: value" lines.')
        return self.value or {}

    def fields(self, known: Collection[str]) -> "dict[str, Node]":
        """A mapping whose keys, in any letter case, are all known."""
        found: dict[str, Node] = {}
        for key, node in self.mapping().items():
            if key.lower() not in known:
                hint = did_you_mean(key, known) or f" Known keys: {', '.join(known)}."
                raise node.error(f'unknown key "{key}".{hint}')
            if found.setdefault(key.lower(), node) is not node:
                raise node.error(f'"{key}" is given twice.')
        return found


def read_yaml(path: Path) -> Node:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise NewsdeskError(f"{path}: the file is larger than {MAX_BYTES // 10**6} MB.")
        return _Builder(path, YAML(typ="safe").parse(path.read_bytes())).document()
    except OSError as error:
        raise NewsdeskError(f"{path}: {error.strerror}.") from None
    except YAMLError as error:
        raise NewsdeskError(_explain(path, error)) from None


def _explain(path: Path, error: Any) -> str:
    # The parser's own message quotes the line, which may hold a token.
    if mark := getattr(error, "problem_mark", None):
        return (
            f"{path}, line {mark.line + 1}: this is not valid YAML ({error.problem}). "
            "Indent with spaces, and quote values that hold special characters."
        )
    line = path.read_bytes()[: getattr(error, "position", 0)].count(b"\n") + 1
    return f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8."


class _Builder:
    def __init__(self, path: Path, stream: Iterator[Any]) -> None:
        self.path = path
        self.events = (
            e for e in stream if isinstance(e, events.NodeEvent | events.CollectionEndEvent)
        )
        self.anchors: dict[str, Node] = {}

    def document(self) -> Node:
        roots = [self.node(event, "the file", 0) for event in self.events]
        roots = [root for root in roots if root.value is not None]
        if len(roots) > 1:
            raise roots[1].error('a second YAML document starts here. Remove the "---" line.')
        return roots[0] if roots else Node(self.path, 1, "the file", None)

    def node(self, event: Any, label: str, depth: int) -> Node:
        node = Node(self.path, event.start_mark.line + 1, label, None)
        if depth > MAX_DEPTH:
            raise node.error(f"values are nested more than {MAX_DEPTH} deep.")
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise node.error(
                    f'"*{event.anchor}" is not defined. Quote a value that starts with *.'
                )
            return self.anchors[event.anchor]
        if isinstance(event, events.SequenceStartEvent):
            node = replace(
                node, value=[self.node(e, "this item", depth + 1) for e in self.children()]
            )
        elif isinstance(event, events.MappingStartEvent):
            node = replace(node, value=self.pairs(depth + 1))
        elif event.style or event.value not in ("", "~", "null"):
            node = replace(node, value=event.value)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), events.CollectionEndEvent):
            yield event

    def pairs(self, depth: int) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        for event in self.children():
            key = self.node(event, "a key", depth)
            if is_address(key.text()):
                raise key.error('a URL cannot be a key. Write it after "url: " or "deliver: ".')
            if key.text() in pairs:
                raise key.error(f'"{key.text()}" is given twice.')
            value = self.node(next(self.events), f'"{key.text()}"', depth)
            pairs[key.text()] = replace(value, line=key.line)
        merged = pairs.pop("<<").mapping() if "<<" in pairs else {}
        return merged | pairs
