"""The countries of a document, each with its evidence."""

import re
from collections.abc import Iterable, Set

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.gazetteer import Kind, latin_gazetteer, words_of
from newsdesk.analysis.countries.mentions import Passage, fits_document
from newsdesk.analysis.stopwords import base_language
from newsdesk.records import Category, CountryTag

_PLACE_SCHEME = re.compile(r"(?<![a-z])(geo|places?|locations?|country|countries)\b", re.I)
# The New York Times's subjects, people, organisations and titles, and their like elsewhere.
_OTHER_SCHEME = re.compile(
    r"[/_:](m?des|per|org|ttl|(per|org)_all|people|person|author|profile|food|recipes?)\b", re.I
)
_QUALIFIED = re.compile(r"[^()]*\(([^()]+)\)")
_COUNTRY_KINDS = (Kind.NAME, Kind.ACRONYM, Kind.FOREIGN_NAME)


def tag_countries(
    title: str, text: str, categories: Iterable[Category] = (), language: str | None = None
) -> list[CountryTag]:
    """One tag per country, ordered by code. A publisher's tag outranks the title and text."""
    passages = [Passage(part) for part in (title, text) if part]
    vocabulary = {key for passage in passages for key in passage.keys}
    # Feeds often claim English wrongly, so the words must agree.
    english = base_language(language) == "en" and not vocabulary.isdisjoint(usage.ENGLISH_MARKERS)
    mentions = [found for passage in passages for found in passage.mentions(vocabulary, english)]
    people = {mention.words.lower() for mention in mentions if mention.is_person}

    tags: dict[str, CountryTag] = {}
    for country, words, _ in mentions:
        if words.lower() not in people:
            tags.setdefault(country, CountryTag(country, "text", words))
    in_text, categories = set(tags), list(categories)
    vocabulary.update(word for category in categories for word in words_of(category.term))
    for category in reversed(categories):  # so that the publisher's first tag is the one kept
        if code := _category_country(category, vocabulary, in_text):
            tags[code] = CountryTag(code, "tag", category.term)
    return sorted(tags.values())


def _category_country(category: Category, vocabulary: Set[str], in_text: Set[str]) -> str | None:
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
    if place is None:
        # Names in other scripts: the whole category must be the name.
        found = Passage(name).mentions(vocabulary, english=True)
        return next((mention.country for mention in found if mention.words == name), None)
    if is_place:
        return place.country if fits_document(key[0], set()) or place.country in in_text else None
    if place.kind not in _COUNTRY_KINDS or not fits_document(" ".join(key), vocabulary):
        return None
    doubtful = place.personal or name == "turkey"
    return None if doubtful and place.country not in in_text else place.country
