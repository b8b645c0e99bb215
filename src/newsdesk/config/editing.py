"""Changing a user's YAML file. Only the changed value is rewritten, so all else keeps its bytes."""

import codecs
import io
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events

from newsdesk.config.yaml import Node, read_yaml
from newsdesk.errors import NewsdeskError

LOCK = Path("logs/config.lock")
MARKED = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
NULLS = ("", "~", "null")


@dataclass
class Span:
    """Where a value stands in the text. A mapping's children are its keys and values in turn."""

    event: Any
    start: int
    end: int
    children: list["Span"] = field(default_factory=list)

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    @property
    def is_collection(self) -> bool:
        return isinstance(self.event, events.CollectionStartEvent)

    def value_of(self, key: str) -> "Span | None":
        pairs = zip(self.children[::2], self.children[1::2], strict=False)
        return next((v for k, v in pairs if getattr(k.event, "value", "").strip() == key), None)


class Draft:
    """Each change is made to the text and to the `values` that the text must then give."""

    def __init__(self, text: str, values: dict[str, Any]) -> None:
        self.text, self.values = text, values
        self._newline = "\r\n" if "\r\n" in text else "\n"

    def put(self, keys: list[str], value: object) -> None:
        """Set the value under these keys, and make the mappings that lead to it."""
        holder = self.values
        for key in keys[:-1]:
            holder[key] = holder.get(key) or {}
            holder = holder[key]
        holder[keys[-1]] = value
        self._put(self._root(), keys, value, is_flow=False)

    def append(self, key: str, item: object) -> None:
        """Add to the list under a top-level key. A single text becomes the first item."""
        before, span = self.values.get(key) or [], self._root().value_of(key)
        if not (span and span.children):
            self.put([key], [*([before] if isinstance(before, str) else before), item])
            return
        self.values[key] = [*before, item]
        self._extend(span, [item])

    def remove(self, key: str, position: int) -> None:
        """Take an item from the list under a top-level key. Comments beside it stay."""
        span = self._root().value_of(key)
        if not (span and span.children):
            before = self.values[key]
            kept = [] if isinstance(before, str) else before[:position] + before[position + 1 :]
            self.put([key], kept)
            return
        del self.values[key][position]
        item = span.children[position]
        if span.is_flow:
            gap = r"((?:\s|#.*)*+),[ ]?"
            if comma := re.compile(gap).match(self.text, item.end):
                self._splice(item.start, comma.end(), comma[1])
                return
            self._splice(item.start, item.end, "")
            if position and (
                comma := re.compile(gap).match(self.text, span.children[position - 1].end)
            ):
                self._splice(comma.start(), comma.end(), comma[1])
        elif self.text[item.end : (line_end := self._line_end(item.end))].strip():
            self._splice(self._dash(item), self.text.index("#", item.end), "")
        else:
            line = self.text.rfind("\n", 0, self._dash(item))
            self._splice(line - len(self._newline) + 1, line_end, "")

    def _put(self, span: Span, keys: list[str], value: object, is_flow: bool) -> None:
        if keys and (child := span.value_of(keys[0])):
            self._put(child, keys[1:], value, span.is_flow)
            return
        for key in reversed(keys):
            value = {key: value}
        if span.children and keys:
            self._extend(span, value)
        elif is_flow or not value or (isinstance(value, list) and _is_text(span)):
            self._replace(span, json.dumps(value, ensure_ascii=False))
        elif isinstance(value, str):
            self._replace(span, _block({"k": value}).removeprefix("k: ").rstrip("\n"))
        else:
            self._fill(span, value)

    def _replace(self, span: Span, written: str) -> None:
        # Of a text in a block, only the line with its | or > can hold a comment.
        is_block = getattr(span.event, "style", None) in ("|", ">")
        comment = re.compile(r"[|>]\S*( +#[^\r\n]*)").match(self.text, span.start)
        space = " " if span.start == span.end else ""
        self._splice(
            span.start, span.end, space + written + (comment[1] if is_block and comment else "")
        )

    def _fill(self, empty: Span, value: object) -> None:
        """Put lines in the place of nothing, `[]` or `{}`."""
        before = self.text[: empty.start].rstrip(" ")
        inside = "".join(
            f" {c}" for c in re.findall(r"#[^\r\n]*", self.text[empty.start : empty.end])
        )
        self._splice(len(before), empty.end, inside)
        is_root = not re.search(r"(?m)^[^#\n]*:", before)
        indent = 0 if is_root else self._root().children[0].event.start_mark.column + 2
        self._add_lines(len(before), value, indent)

    def _extend(self, span: Span, entries: object) -> None:
        first, last = span.children[0], span.children[-1]
        if span.is_flow:
            self._splice(last.end, last.end, ", " + json.dumps(entries, ensure_ascii=False)[1:-1])
            return
        start = self._dash(first) if isinstance(entries, list) else first.start
        self._add_lines(last.end, entries, start - self.text.rfind("\n", 0, start) - 1)

    def _add_lines(self, after: int, value: object, indent: int) -> None:
        at = self._line_end(after)
        lines = "".join(self._newline + " " * indent + line for line in _block(value).splitlines())
        if not self.text[self.text.rfind("\n", 0, at) + 1 : at].strip():
            lines = lines.removeprefix(self._newline)
        self._splice(at, at, lines + ("" if self.text[at:] else self._newline))

    def _dash(self, item: Span) -> int:
        return [*re.finditer(r"(?m)^ *-(?=\s)", self.text[: item.start])][-1].end() - 1

    def _line_end(self, position: int) -> int:
        return position + len(re.split(r"[\r\n]", self.text[position:], maxsplit=1)[0])

    def _splice(self, start: int, end: int, written: str) -> None:
        self.text = self.text[:start] + written + self.text[end:]

    def _root(self) -> Span:
        end = len(self.text)
        opened = [Span(None, end, end)]
        for event in YAML(typ="safe", pure=True).parse(self.text):
            if isinstance(event, events.CollectionEndEvent):
                span = opened.pop()
                span.end = event.end_mark.index if span.is_flow else span.children[-1].end
            elif isinstance(event, events.NodeEvent):
                start, siblings = event.start_mark.index, opened[-1].children
                span = Span(
                    event, start, start + len(self.text[start : event.end_mark.index].rstrip())
                )
                if span.start == span.end and len(opened) > 1 and siblings:
                    # The parser puts a missing value at the next word. It belongs after its colon.
                    colon = re.compile(r" *:?").match(self.text, siblings[-1].end)
                    span.start = span.end = colon.end() if colon else start
                siblings.append(span)
                opened += [span] * span.is_collection
        return next(
            (root for root in opened[0].children if root.is_collection), Span(None, end, end)
        )


@contextmanager
def editing(path: Path, check: Callable[[Path], object]) -> Iterator[Draft]:
    """One editor at a time. The file is replaced in one step, once `check` has read the draft."""
    from filelock import FileLock

    try:
        with FileLock(LOCK):
            original = path.read_bytes() if path.exists() else b""
            if original:
                check(path)
            mark = next((mark for mark in MARKED if original.startswith(mark)), b"")
            encoding = MARKED.get(mark, "utf-8")
            text = original.removeprefix(mark).decode(encoding)
            draft = Draft(text, (_plain(read_yaml(path)) if original else None) or {})
            yield draft
            if draft.text != text:
                _save(path, mark + draft.text.encode(encoding), draft.values, check)
    except OSError as error:
        raise NewsdeskError(f"{path} cannot be changed: {error.strerror}.") from None


def spelling(mapping: dict[str, Any], key: str) -> str:
    """The key as the file has it, since letter case is free."""
    return next((written for written in mapping if written.lower() == key), key)


def _save(path: Path, content: bytes, values: object, check: Callable[[Path], object]) -> None:
    target = path.resolve()  # a link stays a link
    if target.exists():
        target.open("ab").close()  # a read-only file is not to be replaced either
    draft = target.with_name(f".{target.name}.draft")
    try:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)  # before it holds what may be secret
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not _gives(draft, values):
            raise NewsdeskError(
                f"{path} is written in a way, such as with an anchor, in which this cannot be "
                "changed alone. Change it in an editor."
            )
        try:
            check(draft)
        except NewsdeskError as error:
            raise NewsdeskError(str(error).replace(str(draft), str(path))) from None
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _gives(path: Path, values: Any) -> bool:
    def filled(sections: Any) -> object:
        return {key: value for key, value in sections.items() if value}

    try:
        return filled(_plain(read_yaml(path))) == filled(values)
    except NewsdeskError:
        return False


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    return list(map(_plain, node.value)) if isinstance(node.value, list) else node.value


def _is_text(span: Span) -> bool:
    return getattr(span.event, "value", "") not in NULLS


def _block(value: object) -> str:
    yaml, written = YAML(), io.StringIO()
    yaml.width = 1_000_000
    if isinstance(value, dict):  # lists are indented under their key, as in the shipped files
        yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(value, written)
    return written.getvalue()
