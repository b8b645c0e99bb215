"""The format of `kind: post`: a folder, an archive, an mbox or a single message."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from newsdesk.config.sources import Source
from newsdesk.ingest.messages.containers import RawMessage, raw_messages
from newsdesk.ingest.messages.entries import read_message
from newsdesk.ingest.tables.workbook import is_workbook
from newsdesk.phrasing import counted
from newsdesk.records import Skipped
from newsdesk.stages.load.batches import Batch, split_outcomes

MESSAGES_PER_PART = 1_000
BYTES_PER_PART = 4_000_000  # a part ends with the message that takes it past this
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".json")

Part = list[RawMessage | Skipped]


def holds_messages(source: Source, path: Path) -> bool:
    """Posts may also come as a table's rows."""
    is_table = source.columns or path.name.lower().removesuffix(".gz").endswith(TABLE_SUFFIXES)
    return source.kind == "post" and (path.is_dir() or not (is_table or is_workbook(path)))


class Messages(NamedTuple):
    path: Path
    encoding: str | None = None

    def parts(self) -> Iterator[Part]:
        part: Part = []
        size = 0
        for message in raw_messages(self.path):
            part.append(message)
            size += len(message.content) if isinstance(message, RawMessage) else 0
            if len(part) == MESSAGES_PER_PART or size >= BYTES_PER_PART:
                yield part
                part, size = [], 0
        if part:
            yield part

    def parse(self, part: Part) -> Batch:
        outcomes = [
            raw if isinstance(raw, Skipped) else read_message(raw, self.encoding) for raw in part
        ]
        posts, skipped = split_outcomes(outcomes)
        return Batch([entry for entry, _ in posts], [keys for _, keys in posts], skipped)

    def doubts(self, garbled: int) -> list[str]:
        if not garbled or self.encoding:
            return []
        return [
            f"has {counted(garbled, 'post')} with unreadable letters. For posts that declare no "
            "charset, give the collection an `encoding:`, such as latin-1."
        ]
