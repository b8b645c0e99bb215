"""How each kind of collection is read: cheaply cut into parts, which any process can parse."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from newsdesk.config.sources import Source
from newsdesk.engines.local import batched
from newsdesk.ingest.identity import identify
from newsdesk.records import Entry
from newsdesk.stages.load.batches import Batch, Format, split_outcomes

ROWS_PER_PART = 2_000


def format_of(source: Source, path: Path) -> Format:
    if source.kind == "post":
        from newsdesk.stages.load.posts import Messages, holds_messages

        if holds_messages(source, path):
            return Messages(path, source.encoding)
    if source.kind == "review":
        return ReviewTable(source, path)
    return NewsTable(source, path)


class NewsTable(NamedTuple):
    source: Source
    path: Path

    def parts(self) -> Iterator[Any]:
        from newsdesk.ingest.tables import table_rows

        rows = table_rows(self.path, self.source.columns, self.source.encoding)
        return batched(rows, ROWS_PER_PART)

    def parse(self, part: Any) -> Batch:
        from newsdesk.ingest.tables import table_entries

        source = self.source
        rows = table_entries(part, self.path, source.columns, source.dates, source.encoding)
        entries, skipped = split_outcomes(rows)
        return Batch(entries, self.keys(entries), skipped)

    def doubts(self, garbled: int) -> list[str]:
        from newsdesk.ingest.tables import column_advice
        from newsdesk.ingest.tables.lines import guessed_words
        from newsdesk.ingest.tables.workbook import is_workbook, sheet_advice

        advice = column_advice(self.path, self.source.columns, self.source.encoding)
        doubts = [advice] if advice else []
        if is_workbook(self.path):
            doubts += filter(None, [sheet_advice(self.path, self.source.columns)])
        elif not self.source.encoding and (words := guessed_words(self.path)):
            doubts.append(
                f'is not UTF-8, and was read as Windows-1252: "{" ".join(words)}". If that looks '
                "wrong, give the collection an `encoding:`, such as mac-roman for a file from a "
                "Mac."
            )
        return doubts

    def keys(self, entries: list[Entry]) -> Sequence[Any]:
        return identify(entries, rolling=False)


class ReviewTable(NewsTable):
    def keys(self, entries: list[Entry]) -> Sequence[Any]:
        from newsdesk.ingest.review_keys import review_keys

        return list(map(tuple, review_keys(entries)))  # plain tuples pass between processes faster
