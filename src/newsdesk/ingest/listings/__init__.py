"""A web page that lists articles: bytes in, clean entries out."""

from newsdesk.ingest.listings.page import parse_listing

__all__ = ["parse_listing"]
