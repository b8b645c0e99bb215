"""YAML as values that know their line, so that every mistake can be pointed at."""

import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, MappingNode, SequenceNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import ReusedAnchorWarning, YAMLError

from newsdesk.config.urls import is_address
from newsdesk.errors import NewsdeskError, did_you_mean

MAX_BYTES = 5_000_000
MAX_DEPTH = 20
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep."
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
        documents = _compose(path.read_bytes())
    except OSError as error:
        raise NewsdeskError(f"{path}: {error.strerror}.") from None
    except YAMLError as error:
        raise NewsdeskError(_explain(path, error)) from None
    converted: dict[int, Node] = {}
    roots = [_convert(path, document, "the file", 0, converted) for document in documents]
    roots = [root for root in roots if root.value is not None]
    if len(roots) > 1:
        raise roots[1].error('a second YAML document starts here. Remove the "---" line.')
    return roots[0] if roots else Node(path, 1, "the file", None)


@lru_cache(maxsize=8)  # several tasks of a run read the same file
def _compose(content: bytes) -> list[Any]:
    yaml = YAML(typ="safe", pure=True)  # the C parser has no limit on depth, and would crash
    yaml.max_depth = MAX_DEPTH + 1
    with warnings.catch_warnings(action="ignore", category=ReusedAnchorWarning):
        return list(yaml.compose_all(content))


def _explain(path: Path, error: Any) -> str:
    # The parser's own message quotes the line, which may hold a token.
    if mark := getattr(error, "problem_mark", None):
        if isinstance(error, MaxDepthExceededError):
            return f"{path}, line {mark.line + 1}: {TOO_DEEP}"
        if alias := re.fullmatch("found undefined alias '(.*)'", error.problem):
            cause = f'"*{alias[1]}" is not defined. Quote a value that starts with *.'
            return str(Node(path, mark.line + 1, "", None).error(cause))
        return (
            f"{path}, line {mark.line + 1}: this is not valid YAML ({error.problem}). "
            "Indent with spaces, and quote values that hold special characters."
        )
    line = path.read_bytes()[: getattr(error, "position", 0)].count(b"\n") + 1
    return f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8."


def _convert(path: Path, parsed: Any, label: str, depth: int, converted: dict[int, Node]) -> Node:
    """An alias gets the node that is already `converted`, or aliases of aliases would multiply."""
    if id(parsed) in converted:
        return converted[id(parsed)]
    node = Node(path, parsed.start_mark.line + 1, label, None)
    if depth > MAX_DEPTH:
        raise node.error(TOO_DEEP)

    def child(parsed: Any, label: str) -> Node:
        return _convert(path, parsed, label, depth + 1, converted)

    if isinstance(parsed, SequenceNode):
        node = replace(node, value=[child(item, "this item") for item in parsed.value])
    elif isinstance(parsed, MappingNode):
        pairs: dict[str, Node] = {}
        for parsed_key, value in parsed.value:
            key = child(parsed_key, "a key")
            if is_address(name := key.text()):
                raise key.error('a URL cannot be a key. Write it after "url: " or "deliver: ".')
            if name in pairs:
                raise key.error(f'"{name}" is given twice.')
            pairs[name] = replace(child(value, f'"{name}"'), line=key.line)
        merged = pairs.pop("<<").mapping() if "<<" in pairs else {}
        node = replace(node, value=merged | pairs)
    elif parsed.style or parsed.value not in ("", "~", "null"):
        node = replace(node, value=parsed.value)
    converted[id(parsed)] = node
    return node
