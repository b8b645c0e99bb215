"""The title, description and date that a page gives itself."""

import re

from newsdesk.ingest.articles.metadata import read_metadata
from newsdesk.ingest.articles.page import parse_page
from newsdesk.ingest.text import plain_title
from newsdesk.records import Entry

MAX_ELEMENTS = 60_000
_SITE_NAME = re.compile(r" [|·•–—-] ")


def describe_page(body: bytes, charset: str | None) -> Entry:
    """Raises NoArticle for what is no web page."""
    page = parse_page(body, charset, MAX_ELEMENTS)

    def meta(*names: str) -> str:
        query = "//meta[@property=$name or @name=$name]/@content"
        texts = (plain_title(text) for name in names for text in page.xpath(query, name=name))
        return next(filter(None, texts), "")

    metadata = read_metadata(page)
    title = meta("og:title", "twitter:title") or plain_title(metadata.title)
    site = meta("og:site_name")
    headings = [plain_title(heading.text_content()) for heading in page.iter("h1")]
    headings = [heading for heading in headings if heading and heading != site]
    # The heading shows where the headline ends and the site's name begins.
    opening = (h for h in headings if title.startswith(h) and _SITE_NAME.match(title, len(h)))
    if heading := next((h for h in opening if 2 * len(h) > len(title) - 3 or site), ""):
        title = heading
    elif site:
        title = re.sub(rf"{_SITE_NAME.pattern}{re.escape(site)}$", "", title)
    if title in ("", site):
        title = next(iter(headings), title)
    text = meta("og:description", "description")
    return Entry(title=title, text=text, published=metadata.published)
