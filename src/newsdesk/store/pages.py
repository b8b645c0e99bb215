"""Which pages have been written, and from what."""

from collections import defaultdict
from typing import NamedTuple

from newsdesk.store.database import Database


class WrittenPage(NamedTuple):
    path: str
    inputs: str
    content: str


def written_pages(db: Database) -> dict[str, list[WrittenPage]]:
    """By section."""
    sections = defaultdict(list)
    for section, *page in db.rows("SELECT section, path, inputs, content FROM {pages}"):
        sections[section].append(WrittenPage(*page))
    return dict(sections)


def paths_of(db: Database, section: str) -> set[str]:
    return set(db.column("SELECT path FROM {pages} WHERE section = ?", section))


def save_section(db: Database, section: str, pages: list[WrittenPage]) -> None:
    with db.transaction():
        paths = [page.path for page in pages]
        db.execute("DELETE FROM {pages} WHERE section = ? OR path IN (?...)", section, paths)
        db.insert("pages", ("section", *WrittenPage._fields), [(section, *page) for page in pages])
