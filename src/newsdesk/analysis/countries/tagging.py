"""The countries of a document, each with its evidence."""

import re
from collections.abc import Iterable, Set
from operator import attrgetter
from typing import NamedTuple

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.gazetteer import Kind, latin_gazetteer, words_of
from newsdesk.analysis.countries.mentions import Mention, Passage, fits_document
from newsdesk.analysis.prominence import prominence, tag_prominence, together
from newsdesk.analysis.stopwords import base_language
from newsdesk.records import Category, CountryTag

_PLACE_SCHEME = re.compile(r"(?<![a-z])(geo|places?|locations?|country|countries)\b", re.I)
# The New York Times's subjects, people, organisations and titles, and their like elsewhere.
_OTHER_SCHEME = re.compile(
    r"[/_:](m?des|per|org|ttl|(per|org)_all|people|person|author|profile|food|recipes?)\b", re.I
)
_QUALIFIED = re.compile(r"[^()]*\(([^()]+)\)")
_COUNTRY_KINDS = (Kind.NAME, Kind.ACRONYM)


class Mentions(NamedTuple):
    """Every naming of a country, repeats included, in the order of reading."""

    title: list[Mention]
    text: list[Mention]


def country_mentions(title: str, text: str, language: str | None = None) -> Mentions:
    """Where the title and the text name countries. Each offset counts from its own string."""
    return _read(title, text, base_language(language))[0]


def _read(title: str, text: str, language: str) -> tuple[Mentions, set[str]]:
    """The mentions, and the folded words of the whole document."""
    passages = Passage(title, language), Passage(text, language)
    vocabulary = {key for passage in passages for key in passage.keys}
    # Feeds often claim English wrongly, so the words must agree.
    english = language == "en" and not vocabulary.isdisjoint(usage.ENGLISH_MARKERS)
    found = [sorted(p.mentions(vocabulary, english), key=attrgetter("start")) for p in passages]
    people = {mention.words.lower() for part in found for mention in part if mention.is_person}
    in_title, in_text = ([m for m in part if m.words.lower() not in people] for part in found)
    return Mentions(in_title, in_text), vocabulary


def tag_countries(
    title: str, text: str, categories: Iterable[Category] = (), language: str | None = None
) -> list[CountryTag]:
    """One tag per country, ordered by code. A publisher's tag outranks the title and text."""
    language = base_language(language)
    mentions, vocabulary = _read(title, text, language)
    evidence: dict[str, tuple[str, str]] = {}
    for mention in (*mentions.title, *mentions.text):
        evidence.setdefault(mention.country, ("text", mention.words))
    in_text, categories = set(evidence), list(categories)
    vocabulary.update(word for category in categories for word in words_of(category.term))
    for category in reversed(categories):  # so that the publisher's first tag is the one kept
        if code := _category_country(category, language, vocabulary, in_text):
            evidence[code] = "tag", category.term

    def relevance(code: str, basis: str) -> float:
        offsets = [mention.start for mention in mentions.text if mention.country == code]
        named = prominence(any(m.country == code for m in mentions.title), offsets, text)
        return round(together(named, tag_prominence(len(categories)) if basis == "tag" else 0), 3)

    return [
        CountryTag(code, basis, words, relevance(code, basis))
        for code, (basis, words) in sorted(evidence.items())
    ]


def _category_country(
    category: Category, language: str, vocabulary: Set[str], in_text: Set[str]
) -> str | None:
    is_place = bool(_PLACE_SCHEME.search(category.scheme))
    if not is_place and _OTHER_SCHEME.search(category.scheme):
        return None
    # "Athens (Greece)" and "World/Europe/Greece" both end in the country.
    qualified = _QUALIFIED.fullmatch(category.term.strip())
    name = qualified[1] if qualified else re.split("[/>]", category.term.rstrip("/"))[-1].strip()
    if qualified and is_place and name == "Georgian Republic":  # the Times's "Georgia" is the state
        return "GE"
    key = words_of(name)
    if key[-1:] == ("news",):
        key = key[:-1]
    place = latin_gazetteer().places.get(key)
    if place is None or (place.kind is Kind.FOREIGN_CITY and not is_place):
        # Names in other languages: the whole category must be the name.
        found = Passage(name, language).mentions(vocabulary, english=language == "en")
        return next((mention.country for mention in found if mention.words == name), None)
    if is_place:
        return place.country if fits_document(key[0], set()) or place.country in in_text else None
    if place.kind not in _COUNTRY_KINDS or not fits_document(" ".join(key), vocabulary):
        return None
    doubtful = place.personal or name == "turkey"
    return None if doubtful and place.country not in in_text else place.country
