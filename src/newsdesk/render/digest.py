"""A digest's subject, and its body as a mail or as plain text."""

from collections.abc import Sequence
from datetime import tzinfo

from newsdesk.config.desks import Desk
from newsdesk.controls import without_controls
from newsdesk.phrasing import lead
from newsdesk.render.pages import Renderer
from newsdesk.render.views import DigestItem, Missed, Page

SUBJECT_LENGTH = 90  # of the headline in it


class Digest:
    def __init__(
        self, desk: Desk, items: Sequence[DigestItem], missed: Missed, zone: tzinfo
    ) -> None:
        self.desk, self.items, self.missed = desk, items, missed
        self._renderer = Renderer(zone, [])

    @property
    def subject(self) -> str:
        top = lead(without_controls(self.items[0].story.headline.title), SUBJECT_LENGTH)
        more = f" (and {len(self.items) - 1:,} more)" if len(self.items) > 1 else ""
        return f"{self.desk.title}: {top}{more}"

    def render(self, ending: str, part: Sequence[DigestItem]) -> str:
        """One message, as "html" or "txt". Only the first says what may be missing."""
        values = {
            "desk": self.desk,
            "items": part,
            "missed": part[0] is self.items[0] and self.missed,
        }
        return self._renderer.render(Page("", f"digest.{ending}", values))
