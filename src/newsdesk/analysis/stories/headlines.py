"""What grouping reads in a document, and which headline speaks for a story."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

import regex

from newsdesk.analysis.copies import is_discussion, reading_order
from newsdesk.analysis.stopwords import base_language, stop_words
from newsdesk.phrasing import lead
from newsdesk.records import Document

MAX_LETTERS = 300  # of a title or a slug
MIN_SLUG_WORDS = 3
MAX_LABEL_WORDS = 4  # a title this short may be the name of a column

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー"
_WORD = regex.compile(rf"(?V1)([{_UNSPACED}]+)|([[\p{{L}}\p{{M}}\d]--[{_UNSPACED}]]+)")
_WIRE_PREFIX = regex.compile(r"^(?:(?:UPDATE|WRAPUP|RPT|REFILE|CORRECTED) ?\d*-)+")
_CALENDAR = regex.compile(
    r"\d+(?:st|nd|rd|th)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan(?:uary)?|feb(?:ruary)?"
    r"|march|april|may|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)


class HeadlineFeatures(NamedTuple):
    outlet: str
    published: str
    words: str  # distinct, and separated by spaces
    series: str  # the title less its dates, where it could be one of a recurring series
    sentence: str  # for the model, and empty where that does not know the language


def read_headline(document: Document) -> HeadlineFeatures:
    title = _WIRE_PREFIX.sub("", _title(document))
    slug = _slug(document.link_path or "")
    language = base_language(document.language)
    in_title = _content_words(title, language)
    content = dict.fromkeys(in_title + _content_words(slug, language))
    words = dict.fromkeys(map(_singular, content))
    undated = [word for word in in_title if not _CALENDAR.fullmatch(word)]
    may_recur = len(undated) < len(in_title) or len(undated) <= MAX_LABEL_WORDS
    return HeadlineFeatures(
        outlet=document.publisher or document.source,
        published=document.published,
        words=" ".join(words),
        series=" ".join(undated) if may_recur else "",
        # The model's time goes by the token, and the other words tell it little.
        sentence=" ".join(content) if language == "en" else "",
    )


def most_central(documents: Sequence[Document]) -> Document:
    """The document whose title shares most with the others'. Ties go to the earliest."""
    if len(documents) == 1:
        return documents[0]
    copies = sorted(documents, key=reading_order)
    articles = list({d.canonical_id: d for d in reversed(copies)}.values())
    words = {d: set(_content_words(_title(d), base_language(d.language))) for d in articles}
    uses = Counter(word for title in words.values() for word in title)

    def rank(d: Document) -> tuple[bool, bool, float, str, int]:
        shared = sum(uses[word] - 1 for word in words[d]) / math.sqrt(len(words[d]) or 1)
        return is_discussion(d), not d.title, -shared, d.published, d.document_id

    return min(articles, key=rank)


def _title(document: Document) -> str:
    title = document.title or lead(document.text, 120)
    return title.removesuffix(f" - {document.publisher}")[:MAX_LETTERS]


def _slug(path: str) -> str:
    """The words of the wordiest part of a link's path, unless that is a mere section name."""
    parts = (
        [word for word in regex.split(r"[-_+ ]", part.partition(".")[0]) if word.isalpha()]
        for part in unquote(path).split("/")
    )
    words = max(parts, key=len)
    return " ".join(words)[:MAX_LETTERS] if len(words) >= MIN_SLUG_WORDS else ""


def _content_words(text: str, language: str) -> list[str]:
    """Scripts that have no spaces give each pair of neighbouring characters."""
    words: list[str] = []
    ignored = stop_words(language)
    for unspaced, word in _WORD.findall(unicodedata.normalize("NFKC", text).lower()):
        if unspaced:
            words += map("".join, pairwise(unspaced))
        elif word not in ignored and (len(word) > 1 or word.isdigit()):
            words.append(word)
    return words


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
