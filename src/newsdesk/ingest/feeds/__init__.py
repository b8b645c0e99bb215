"""RSS, Atom and JSON Feed: bytes in, clean entries out."""

from newsdesk.ingest.feeds.parse import parse_feed

__all__ = ["parse_feed"]
