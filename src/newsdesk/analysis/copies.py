"""Which copy of a document a person should read."""

from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import urlsplit

from newsdesk.records import Document


def is_discussion(document: Document) -> bool:
    """Whether this is a post on Reddit or a site like it, rather than the article itself."""
    if (document.external_id or "").startswith("t3_"):
        return True
    if not (document.link and document.comments_link):
        return False
    return urlsplit(document.link).hostname != urlsplit(document.comments_link).hostname


def reading_order(document: Document) -> tuple[bool, bool, int]:
    """Sorts the publisher's own copy first, then an aggregator's, then a discussion."""
    return is_discussion(document), document.publisher is not None, document.document_id


def by_article(documents: Iterable[Document]) -> dict[int, list[Document]]:
    """The copies of each canonical document, the one to read first."""
    copies = defaultdict(list)
    for document in sorted(documents, key=reading_order):
        copies[document.canonical_id].append(document)
    return dict(copies)
