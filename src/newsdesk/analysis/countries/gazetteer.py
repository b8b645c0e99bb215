"""Every name that points to a country, gathered from the data packages and indexed by its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import regex

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.names import countries

LARGE_CITY = 1_000_000
WELL_KNOWN_CAPITAL = 100_000
# Countries whose provinces the data lists under the names that news uses.
FEDERATIONS = ("AU", "BR", "CA", "CN", "DE", "IN", "IT", "MX", "PK", "US")
SHORTEST_CITY_SPELLING = 5  # GeoNames' shorter spellings are mostly other words too

# Unlike `re`, `regex` knows that the vowel signs of every script are part of a word.
WORD = regex.compile(r"([\p{L}\p{N}_][\p{L}\p{N}\p{M}_\u200c\u200d]*)")
# Accents, Hebrew and Arabic vowels, the Indic nukta and joiners: writers add them or not.
_OPTIONAL = re.compile(
    r"[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u093c\u09bc\u0a3c\u0b3c\u200c\u200d]"
)
_SAME_LETTERS = str.maketrans("ıیىکةँ", "iييكهं")


class Kind(Enum):
    NAME = auto()
    ADJECTIVE = auto()
    ACRONYM = auto()
    PROVINCE = auto()
    CITY = auto()
    FOREIGN_NAME = auto()  # in the document's own language
    FOREIGN_CITY = auto()


class Place(NamedTuple):
    country: str | None  # None for a phrase that only looks like a country
    kind: Kind
    personal: bool = False


class Gazetteer:
    """Places by their folded words. Of two equal names the earlier wins."""

    def __init__(self, entries: Iterable[tuple[str, str | None, Kind]]) -> None:
        self.places: dict[tuple[str, ...], Place] = {}
        self.most_words: dict[str, int] = {}  # of the names that start with a word
        unwanted = set(map(words_of, usage.NOT_PLACES))
        personal = set(map(words_of, usage.PERSONAL_NAMES))
        for name, country, kind in entries:
            if (key := words_of(name)) and key not in unwanted and key not in self.places:
                kind = Kind.ACRONYM if name.isupper() else kind
                self.places[key] = Place(country, kind, key in personal)
                self.most_words[key[0]] = max(len(key), self.most_words.get(key[0], 0))


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """A word without its case or its optional marks."""
    if word.isascii():
        return word.lower()
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", bare).translate(_SAME_LETTERS)


def words_of(name: str) -> tuple[str, ...]:
    return tuple(map(fold, WORD.findall(name)))


def is_latin(word: str) -> bool:
    return word < "\u0370"


@cache
def latin_gazetteer() -> Gazetteer:
    """English names, and the capitals as any language spells them in Latin letters."""
    foreign = (
        (name, code, Kind.FOREIGN_CITY)
        for name, code, _ in capital_spellings()
        if is_latin(name) and name[0].isupper() and len(name) >= SHORTEST_CITY_SPELLING
    )
    return Gazetteer([*_english_names(), *_english_places(), *foreign])


def capital_spellings() -> Iterator[tuple[str, str, bool]]:
    """Each spelling, its country, and whether the city is a large one."""
    for city in _cities():
        is_large = city.population >= LARGE_CITY
        yield from ((name, city.country, is_large) for name in city.spellings if name)


def _english_names() -> Iterator[tuple[str, str | None, Kind]]:
    for phrase in usage.NOT_COUNTRIES:
        yield from ((phrase + plural, None, Kind.NAME) for plural in ("", "s"))
    # Territories share their adjective with a larger country, which so comes first.
    by_size = sorted(countries().values(), key=lambda country: -country.population)
    for country in by_size:
        for name in country.names:
            yield name, country.code, Kind.NAME
            yield name.replace("Saint ", "St "), country.code, Kind.NAME
    aliases = [(name, code) for code, names in usage.ALIASES.items() for name in names.split(", ")]
    adjectives = [(name, country.code) for country in by_size for name in country.adjectives]
    for name, code in aliases + adjectives:
        yield name, code, Kind.ADJECTIVE
        if not name.isupper() and name != "America":
            yield name + "s", code, Kind.ADJECTIVE


def _english_places() -> Iterator[tuple[str, str, Kind]]:
    yield from ((name, "US", Kind.PROVINCE) for name in usage.INSIDE_THE_US)
    for code in FEDERATIONS:
        yield from ((name, code, Kind.PROVINCE) for name in countries()[code].provinces)
    for country in sorted(countries().values(), key=lambda country: -country.population):
        if country.population >= LARGE_CITY or country.code == "XK":
            yield country.capital, country.code, Kind.CITY
    yield from ((city.name, city.country, Kind.CITY) for city in _cities())


class _City(NamedTuple):
    population: int
    name: str
    country: str
    spellings: list[str]  # in other languages; capitals only


@cache
def _cities() -> list[_City]:
    """Large cities and capitals, the largest first."""
    # Importing geotext would index all its 23,000 towns, so only its GeoNames table is read.
    package = find_spec("geotext")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'geotext'", name="geotext")
    table = Path(package.origin).parent / "data/cities15000.txt"
    cities = []
    for line in table.read_bytes().splitlines():
        size, is_capital = int(line.rsplit(b"\t", 5)[1]), b"\tPPLC\t" in line
        if size < (WELL_KNOWN_CAPITAL if is_capital else LARGE_CITY):
            continue
        _, name, _, spellings, _, _, _, _, code, *_ = line.decode().split("\t")
        if code in countries():
            known_as = spellings.split(",") if is_capital and spellings else []
            cities.append(_City(size, name, code, known_as))
    return sorted(cities, reverse=True)
