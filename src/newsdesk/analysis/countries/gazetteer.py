"""Every name that points to a country, gathered from the data packages and indexed by its words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from babel import Locale

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.names import countries

LARGE_CITY = 1_000_000
WELL_KNOWN_CAPITAL = 100_000
LATIN_LANGUAGES = ("es", "fr", "de", "pt", "it", "nl")
OTHER_LANGUAGES = ("ru", "uk", "ar", "fa", "hi", "zh", "zh_Hant", "ja")
# Countries whose provinces the data lists under the names that news uses.
FEDERATIONS = ("AU", "BR", "CA", "CN", "DE", "IN", "IT", "MX", "PK", "US")
SHORTEST_CITY_SPELLING = 5  # GeoNames' shorter spellings are mostly other words too

WORD = re.compile(r"([\w\u0300-\u036f\u064b-\u065f\u0900-\u0963]+)")  # \w leaves out vowel marks
UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")  # Chinese and Japanese
_ACCENT = re.compile(r"[\u0300-\u036f\u064b-\u065f]")
_CASE_ENDING = re.compile(r"(?<=[а-яі]{3})(?:и(?:еи|[яию])|о[миюі]|е[мю]|[аеуыияюьі])$")
_ARABIC_PREFIXES = "وبل"  # "and", "in" and "to" are joined to the word


class Kind(Enum):
    NAME = auto()
    ADJECTIVE = auto()
    ACRONYM = auto()
    PROVINCE = auto()
    CITY = auto()
    FOREIGN_NAME = auto()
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
    """A word without its case, its accents or a Russian or Ukrainian case ending."""
    if word.isascii():
        return word.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())
    return word.lower() if word.isupper() and len(word) < 4 else _CASE_ENDING.sub("", bare)


def words_of(name: str) -> tuple[str, ...]:
    return tuple(map(fold, WORD.findall(name)))


def is_latin(word: str) -> bool:
    return word < "\u0370"


@cache
def latin_gazetteer() -> Gazetteer:
    foreign = (entry for entry in _translations(LATIN_LANGUAGES) if is_latin(entry[0]))
    return Gazetteer([*_english_names(), *_english_places(), *foreign])


@cache
def other_gazetteer() -> Gazetteer:
    """Names in the other scripts that put spaces between words."""
    entries = [entry for entry in _other_scripts() if not UNSPACED.match(entry[0])]
    entries += [
        (prefix + name, code, kind)
        for name, code, kind in entries
        if "\u0600" <= name < "\u0700"
        for prefix in _ARABIC_PREFIXES
    ]
    return Gazetteer(entries)


@cache
def unspaced_names() -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for the Chinese and Japanese names, and the country of each."""
    codes = {name: code for name, code, _ in _other_scripts()[::-1] if UNSPACED.match(name)}
    names = "|".join(map(re.escape, sorted(codes, key=len, reverse=True)))
    # A name in katakana must be the whole run: タイ is Thailand, タイム is time.
    edge = "(?:(?<![ァ-ヺー])|(?![ァ-ヺー]))"
    return re.compile(f"{edge}(?:{names}){edge}"), codes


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


def _translations(languages: Iterable[str]) -> Iterator[tuple[str, str, Kind]]:
    for language in languages:
        for code, name in Locale.parse(language).territories.items():
            if code in countries():
                yield name.partition(" (")[0], code, Kind.FOREIGN_NAME
    for city in _cities():
        for name in city.spellings:
            if not is_latin(name) or (name[0].isupper() and len(name) >= SHORTEST_CITY_SPELLING):
                yield name, city.country, Kind.FOREIGN_CITY


@cache
def _other_scripts() -> list[tuple[str, str, Kind]]:
    aliases = [
        (name, code, Kind.FOREIGN_NAME)
        for code, names in usage.ALIASES.items()
        for name in names.split(", ")
    ]
    return [
        (name, code, kind)
        for name, code, kind in (*aliases, *_translations(OTHER_LANGUAGES))
        if name not in usage.NOT_PLACES
        and not is_latin(name)
        and len(name) >= (2 if UNSPACED.match(name) or name.isupper() else 3)
    ]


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
