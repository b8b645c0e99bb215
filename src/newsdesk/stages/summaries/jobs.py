"""What there is to summarise of an article: the feed's own text, or else its page."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from newsdesk.analysis.copies import by_article, is_discussion
from newsdesk.files import fingerprint
from newsdesk.ingest.articles import is_whole_article
from newsdesk.records import Document
from newsdesk.store.model import Model


class Article(NamedTuple):
    canonical_id: int
    copy_ids: list[int]
    document: Document  # the copy to read
    feed_text: str | None  # a fingerprint of its text, where that is the whole article


def jobs_for(model: Model, canonical_ids: Iterable[int]) -> Iterator[Article]:
    for canonical_id, copies in by_article(model.copies(canonical_ids)).items():
        whole = next((d for d in copies if _carries_article(d)), None)
        ids = [copy.document_id for copy in copies]
        yield Article(canonical_id, ids, whole or copies[0], whole and fingerprint(whole.text))


def _carries_article(document: Document) -> bool:
    is_comment = is_discussion(document) and document.link != document.comments_link
    return not is_comment and is_whole_article(document.text)
