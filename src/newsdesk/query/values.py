"""One word, phrase or field value, as it was typed."""

from typing import NamedTuple


class BadValueError(Exception):
    """The cause alone: the parser knows the place."""


class Value(NamedTuple):
    field: str  # empty for plain words
    text: str
    quoted: bool
    prefix: bool

    @property
    def label(self) -> str:
        text = " ".join(self.text.split())
        shown = f'"{text}"' if " " in text or self.field in ("", "title") else text
        return f"{self.field}{':' if self.field else ''}{shown}{'*' if self.prefix else ''}"
