"""A request as the live pages see it, and what they can answer besides a page."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from newsdesk.reading.documents import DocumentReader
from newsdesk.render.views import Page


class Visit(NamedTuple):
    parts: Mapping[str, str]  # the named parts of the route
    fields: Mapping[str, list[str]]  # of the query string

    def text(self, name: str, default: str = "") -> str:
        return self.fields.get(name, [default])[0].strip()

    def page_number(self) -> int:
        given = self.parts.get("page") or self.text("page")[:6]
        return max(int(given), 1) if given.isdecimal() else 1


class Download(NamedTuple):
    content: bytes
    content_type: str
    file_name: str | None = None  # under which a browser saves it, instead of showing it


#: None means that there is no such page.
LivePage = Callable[[DocumentReader, Visit], Page | Download | None]
