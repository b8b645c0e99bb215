"""The names of countries in one language, from CLDR. Each language is loaded when first met."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import regex
from babel import Locale, localedata
from babel.core import get_global

from newsdesk.analysis.countries import local_usage, usage
from newsdesk.analysis.countries.gazetteer import (
    Kind,
    Place,
    capital_spellings,
    fold,
    is_latin,
    words_of,
)
from newsdesk.analysis.countries.grammar import grammar_of
from newsdesk.analysis.countries.names import countries

# Where CLDR has another code than the detector, or a language has two scripts.
_LOCALES = {
    "zh": ("zh", "zh_Hant"),
    "sr": ("sr", "sr_Latn"),
    "uz": ("uz", "uz_Cyrl"),
    "ku": ("ku", "ckb"),
    "nb": ("nb", "nn"),
    "tl": ("fil",),
    "jw": ("jv",),
    "bh": ("bho", "hi"),
}
_SCRIPTS = """Cyrl Grek Armn Geor Hebr Arab Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai
    Laoo Khmr Mymr Tibt Ethi Hang Hira Kana Hani"""
_SCRIPT = regex.compile("|".join(rf"(?P<{name}>\p{{{name}}})" for name in _SCRIPTS.split()))
_UNSPACED = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Thai}\p{Laoo}\p{Khmr}\p{Mymr}\p{Tibt}]")
# A name neither starts nor ends within a syllable, or within a run of katakana: タイ, タイム.
_EDGE = (
    r"(?<![เ-ไເ-ໄ\u17d2\u1039])(?![\p{M}ะาำະາຳ]|.[\u103a\u0e4c])(?:(?<![ァ-ヺー])|(?![ァ-ヺー]))"
)
_SHORTEST_CAPITAL = {"Hani": 2, "Hang": 3, "Cyrl": 3, "Kana": 3, "Thai": 6, "Laoo": 6}
_SHORTEST_CAPITAL_ELSEWHERE = 4  # GeoNames' shorter spellings are mostly other words too


class Translation:
    """One language's names, found in any of their grammatical forms."""

    def __init__(self, language: str) -> None:
        self._grammar = grammar_of(language)
        self._keeps_accents = language == "vi"  # its tones are all that tells Mỹ from My
        ordinary = local_usage.ORDINARY_WORDS.get(language, "").split()
        self.ordinary = frozenset(map(fold, ordinary))
        entries = list(_names_in(language))
        self.scripts = {_script_of(name[0]) for name, _ in entries}
        entries += _capitals_in(self.scripts)

        self._names: defaultdict[str, list[tuple[tuple[str, ...], str, Place]]] = defaultdict(list)
        self._stems: defaultdict[str, set[str]] = defaultdict(set)
        self._unspaced: dict[str, str] = {}
        for name, place in entries:
            if name in ordinary and name.lower() == name.upper():
                continue
            if _UNSPACED.search(name):
                self._unspaced.setdefault(name, str(place.country))
            elif key := words_of(name):
                # With an ending or beside another name, an ordinary word is hardly the country.
                is_ordinary = name in ordinary
                guarded = place._replace(personal=place.personal or is_ordinary)
                self._names[key[0]].append((key, name, guarded))
                for word in () if is_ordinary else key:
                    for stem in self._grammar.stems(word):
                        self._stems[stem].add(word)
        longest_first = sorted(self._unspaced, key=len, reverse=True)
        names = "|".join(map(regex.escape, longest_first))
        self._pattern = regex.compile(f"{local_usage.UNSPACED_LOOKALIKES}|({names})")
        self._edge = regex.compile(_EDGE)
        self._readings = lru_cache(maxsize=20_000)(self._words_behind)

    def matches(
        self, words: Sequence[str], keys: Sequence[str], start: int
    ) -> Iterator[tuple[int, Place]]:
        """The end and the place of each name that starts at a word."""
        for first in self._readings(keys[start]):
            for key, name, place in self._names.get(first, ()):
                end = start + len(key)
                if end > len(keys) or (self._keeps_accents and not name.startswith(words[start])):
                    continue
                # A short capital with another ending is too often a person, except after "in".
                is_bent = len(first) <= _SHORTEST_CAPITAL_ELSEWHERE and first not in keys[start]
                follows_in = start > 0 and keys[start - 1] in ("в", "у")
                if place.kind is Kind.FOREIGN_CITY and is_bent and not follows_in:
                    continue
                if all(key[n] in self._readings(keys[start + n]) for n in range(1, len(key))):
                    yield end, place

    def find_unspaced(self, text: str) -> Iterator[tuple[str, str, int]]:
        """The country, the words and the offset of each name in a script without spaces."""
        for match in self._pattern.finditer(text) if self._unspaced else ():
            if match[1] and all(self._edge.match(text, edge) for edge in match.span()):
                yield self._unspaced[match[1]], match[1], match.start()

    def _words_behind(self, written: str) -> tuple[str, ...]:
        """The words of names that this may be a form of, the least changed first."""
        found = []
        for word in self._grammar.without_particles(written):
            found.append(word)
            for cut in range(len(word) - 1, 1, -1):
                if word[cut:] in self._grammar.endings:
                    found += sorted(self._stems.get(word[:cut], ()))
        return tuple(dict.fromkeys(found))


_translation = cache(Translation)


def translations_for(text: str, language: str) -> list[Translation]:
    """The text's own language, and the main language of each script that is foreign to it."""
    found = [] if language == "en" else [_translation(language)]
    if not text.isascii():
        present = set(map(_script_of, set(text)))
        for script in filter(present.__contains__, _SCRIPTS.split()):
            if not any(script in translation.scripts for translation in found):
                main = get_global("likely_subtags")[f"und_{script}"].partition("_")[0]
                found.append(_translation(main))
    return found


@lru_cache(maxsize=2**14)
def _script_of(character: str) -> str | None:
    match = _SCRIPT.match(character)
    return match.lastgroup if match else None


def _names_in(language: str) -> Iterator[tuple[str, Place]]:
    everyday = local_usage.EVERYDAY_NAMES.get(language)
    names = [(entry[:2], entry[3:]) for entry in everyday.split(", ")] if everyday else []
    for locale in _LOCALES.get(language, (language,)):
        if locale.replace("_", "").isalpha() and localedata.exists(locale):
            names += Locale.parse(locale).territories.items()
    for code, written in names:
        if code in countries():
            # "Myanmar (Burma)" is two names, but "Congo (Republic)" is one.
            name, _, other = written.replace("（", " (").rstrip(")）").partition(" (")
            for one in filter(None, (name, other if code == "MM" else "")):
                kind = Kind.ACRONYM if one.isupper() and len(one) > 1 else Kind.FOREIGN_NAME
                yield one, Place(code, kind, one in usage.PERSONAL_NAMES)


def _capitals_in(scripts: set[str | None]) -> Iterator[tuple[str, Place]]:
    for name, code, is_large in capital_spellings():
        script = None if is_latin(name) else _script_of(name[0])
        shortest = _SHORTEST_CAPITAL.get(script or "", _SHORTEST_CAPITAL_ELSEWHERE)
        if not is_large and script not in _SHORTEST_CAPITAL and not name[0].isupper():
            shortest += 1  # four letters are likelier a word than a small capital: Dili, Doha
        if script and script in scripts and len(name) >= shortest:
            yield name, Place(code, Kind.FOREIGN_CITY)
