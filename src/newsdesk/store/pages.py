"""Which pages have been written, and from what."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from newsdesk.store.database import Database


class WrittenPage(NamedTuple):
    path: str
    inputs: str
    content: str


def written_pages(db: Database) -> dict[str, list[WrittenPage]]:
    """By section."""
    sections = defaultdict(list)
    for section, *page in db.rows("SELECT section, path, inputs, content FROM {nd_pages}"):
        sections[section].append(WrittenPage(*page))
    return dict(sections)


def paths_of(db: Database, section: str) -> set[str]:
    return set(db.column("SELECT path FROM {nd_pages} WHERE section = ?", section))


def mark_unfinished(db: Database, section: str, paths: Iterable[str]) -> None:
    """Before writing, so that the run after a kill does not take the files for the old ones."""
    update = "(path) DO UPDATE SET section = excluded.section, inputs = '', content = ''"
    with db.transaction():
        rows = [(section, path, "", "") for path in paths]
        db.insert("nd_pages", ("section", *WrittenPage._fields), rows, update)


def save_section(db: Database, section: str, pages: list[WrittenPage]) -> None:
    with db.transaction():
        paths = [page.path for page in pages]
        db.execute("DELETE FROM {nd_pages} WHERE section = ? OR path IN (?...)", section, paths)
        db.insert(
            "nd_pages", ("section", *WrittenPage._fields), [(section, *page) for page in pages]
        )


def sections_named(db: Database, start: str) -> set[str]:
    """The rest of the name of each section whose name starts so."""
    sections = db.column(
        "SELECT DISTINCT section FROM {nd_pages} WHERE section LIKE ?", f"{start}%"
    )
    return {section.removeprefix(start) for section in sections}
