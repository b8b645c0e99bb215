"""The article in a web page, or the reason why there is none."""

from newsdesk.ingest.articles.page import Article, NoArticle, read_article
from newsdesk.ingest.articles.teasers import is_whole_article

__all__ = ["Article", "NoArticle", "is_whole_article", "read_article"]
