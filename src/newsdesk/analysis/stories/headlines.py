"""What grouping reads in a document, and which headline speaks for a story."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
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
LEAD_LETTERS = 240
MIN_LEAD_WORDS = 5  # fewer are a byline or "Comments"
MAX_LABEL_WORDS = 4  # a title this short may be the name of a column

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー"
_WORD = regex.compile(rf"(?V1)([{_UNSPACED}]+)|([[\p{{L}}\p{{M}}\d]--[{_UNSPACED}]]+)")
_ASCII_WORD = re.compile(r"[a-z\d]+")
_WIRE_PREFIX = re.compile(r"^(?:(?:UPDATE|WRAPUP|RPT|REFILE|CORRECTED) ?\d*-)+")
_URL = re.compile(r"https?://\S+")
_DIGIT = re.compile(r"\d")
_NUMBERED = re.compile(r"\w+ ?[#№] ?\d+")
_VERSION = re.compile(
    r"\b(?:v?\d[\d._:/+-]*(?:[abtz]|rc|alpha|beta|dev|post|pre)?[\d.:]*z?"
    r"|version|released?|build|patch|hotfix|update|alpha|beta|rc\d*|stable|nightly|final)\b"
    r"|[年月日]",
    re.IGNORECASE,
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\b(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}),? \d{{4}}\b", re.IGNORECASE)
_CALENDAR = re.compile(
    r"\d+(?:st|nd|rd|th)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan(?:uary)?|feb(?:ruary)?"
    r"|march|april|may|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)


class HeadlineFeatures(NamedTuple):
    outlet: str
    published: str
    language: str
    title: str  # empty where it says nothing, as a version number or a date
    lead: str
    words: str  # distinct, and separated by spaces
    lead_words: str  # those that the lead adds
    series: str  # the title less its dates, where it could be one of a recurring series
    sentence: str  # the words as written, since the English model's time goes by the token


@dataclass(slots=True, eq=False)
class Headline:
    """Each vector is float16, and empty until it is needed."""

    document_id: int
    features: HeadlineFeatures
    static: bytes = b""
    english: bytes = b""
    multilingual: bytes = b""


def read_headline(document: Document) -> HeadlineFeatures:
    title = _WIRE_PREFIX.sub("", _title(document))
    language = base_language(document.language)
    about = document.publisher or document.source, document.published, language
    if _is_only_a_number(title, language):
        return HeadlineFeatures(*about, "", "", "", "", "", "")
    in_title = _content_words(title, language)
    told = _DATE.sub(" ", title) if _DIGIT.search(title) else title  # sharing a date means nothing
    in_slug = _content_words(_slug(document.link_path or ""), language)
    content = dict.fromkeys(
        (in_title if told == title else _content_words(told, language)) + in_slug
    )
    words = dict.fromkeys(map(_singular, content))
    opening = lead(_URL.sub("", document.text[: 4 * LEAD_LETTERS]), LEAD_LETTERS)
    in_lead = words_of(opening, language)
    if len(in_lead) < MIN_LEAD_WORDS or not document.title or is_discussion(document):
        opening, in_lead = "", []
    undated = [word for word in in_title if not _CALENDAR.fullmatch(word)]
    may_recur = len(undated) < len(in_title) or len(undated) <= MAX_LABEL_WORDS
    return HeadlineFeatures(
        *about,
        title=title,
        lead=opening,
        words=" ".join(words),
        lead_words=" ".join(word for word in in_lead if word not in words),
        series=" ".join(undated) if may_recur else "",
        sentence=" ".join(content),
    )


def words_of(text: str, language: str) -> list[str]:
    """The distinct words that grouping compares."""
    return list(dict.fromkeys(map(_singular, _content_words(text, language))))


def _is_only_a_number(title: str, language: str) -> bool:
    """Such as "v2.1.0-rc1", "Release 4.2", "Quote #17" or "Monday, March 2"."""
    if not _DIGIT.search(title):
        return False
    if _NUMBERED.fullmatch(title):
        return True
    words = _content_words(_VERSION.sub(" ", title), language)
    return all(_CALENDAR.fullmatch(word) or word in _month_names(language) for word in words)


@cache
def _month_names(language: str) -> frozenset[str]:
    """Months and weekdays, in full and abbreviated."""
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return frozenset()
    return frozenset(
        name.lower().rstrip(".")
        for names in (locale.months, locale.days)
        for width in ("wide", "abbreviated")
        for name in names["format"][width].values()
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
    if not path:
        return ""
    parts = (
        [word for word in re.split(r"[-_+ ]", part.partition(".")[0]) if word.isalpha()]
        for part in unquote(path).split("/")
    )
    words = max(parts, key=len)
    return " ".join(words)[:MAX_LETTERS] if len(words) >= MIN_SLUG_WORDS else ""


def _content_words(text: str, language: str) -> list[str]:
    """Scripts that have no spaces give each pair of neighbouring characters."""
    ignored = stop_words(language)
    if text.replace("’", "").isascii():  # the same result, three times as fast
        found = _ASCII_WORD.findall(text.lower())
        return [word for word in found if word not in ignored and (len(word) > 1 or word.isdigit())]
    words: list[str] = []
    for unspaced, word in _WORD.findall(unicodedata.normalize("NFKC", text).lower()):
        if unspaced:
            words += map("".join, pairwise(unspaced))
        elif word not in ignored and (len(word) > 1 or word.isdigit()):
            words.append(word)
    return words


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
