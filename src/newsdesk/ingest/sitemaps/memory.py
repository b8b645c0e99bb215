"""What is remembered of a sitemap between polls. It holds digests, and never an address."""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from newsdesk.files import fingerprint
from newsdesk.ingest.links import link_key

MAX_SEEN = 500_000


class Part(NamedTuple):
    """One sitemap of an index, as it was last read."""

    listed: str | None = None  # the index's time for it
    etag: str | None = None
    last_modified: str | None = None
    digest: str | None = None


@dataclass
class Memory:
    is_first: bool = True
    newest: str = ""
    parts: dict[str, Part] = field(default_factory=dict)
    seen: list[str] = field(default_factory=list)  # addresses that need no request, oldest first

    @classmethod
    def load(cls, saved: str | None) -> "Memory":
        if not saved:
            return cls()
        newest, parts, seen = json.loads(saved)
        return cls(False, newest, {key: Part(*part) for key, part in parts.items()}, seen.split())

    def dump(self) -> str:
        return json.dumps([self.newest, self.parts, " ".join(self.seen[-MAX_SEEN:])])


class History(NamedTuple):
    """Asks the database about one source, which happens only if it is a sitemap."""

    memory: Callable[[], str | None] = lambda: None
    stored_links: Callable[[Sequence[str]], Collection[str]] = lambda _: ()


def digest_of(link: str) -> str:
    return fingerprint(link_key(link))[:12]
