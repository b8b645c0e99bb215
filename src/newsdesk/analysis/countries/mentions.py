"""Find place names in running text, and judge each by the words around it."""

import re
from collections.abc import Iterator, Set
from functools import cached_property
from typing import NamedTuple

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.gazetteer import (
    UNSPACED,
    WORD,
    Kind,
    Place,
    fold,
    is_latin,
    latin_gazetteer,
    other_gazetteer,
    unspaced_names,
)
from newsdesk.analysis.stopwords import stop_words

_INSIDE_NAME = re.compile(r"\s+|[-‐‑–'’.]")
_TOWNS = (Kind.CITY, Kind.FOREIGN_CITY)
_FOREIGN = (Kind.FOREIGN_NAME, Kind.FOREIGN_CITY)


class Mention(NamedTuple):
    country: str
    words: str
    is_person: bool = False  # the words are part of someone's name, as in "Michael Jordan"


def fits_document(name: str, vocabulary: Set[str]) -> bool:
    """Whether the document's other words let a name such as "georgia" be the country."""
    if name in usage.NEEDS_CUE:
        return not vocabulary.isdisjoint(usage.NEEDS_CUE[name])
    return vocabulary.isdisjoint(usage.SPOILED_BY.get(name, ()))


class Passage:
    """A title or a text, as words and the gap before each."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = WORD.split(text)
        self.gaps, self.words = parts[::2], parts[1::2]
        self.keys = list(map(fold, self.words))

    def mentions(self, vocabulary: Set[str], english: bool) -> Iterator[Mention]:
        province_end = None
        for start, end, place in self._longest_matches():
            if place.kind is Kind.PROVINCE:
                province_end = end
            elif (
                start == province_end
                and self.gaps[start] == " "
                and self.keys[start] in usage.SPOILED_BY
            ):
                continue  # a state's produce, as in "Minnesota Turkey Farms"
            if place.country is None or (english and place.kind in _FOREIGN and self._latin(start)):
                continue
            if end - start == 1 and not fits_document(self.keys[start], vocabulary):
                continue
            if self._is_place(start, end, place):
                yield Mention(place.country, self._as_written(start, end))
            elif place.personal and not self._all_capitalised:
                yield Mention(place.country, self._as_written(start, end), is_person=True)
        if not self.text.isascii() and UNSPACED.search(self.text):
            pattern, codes = unspaced_names()
            yield from (Mention(codes[name], name) for name in pattern.findall(self.text))

    def _longest_matches(self) -> Iterator[tuple[int, int, Place]]:
        latin, covered = latin_gazetteer().most_words, 0
        for start, key in enumerate(self.keys):
            could_start = key in latin or not is_latin(key)
            if could_start and start >= covered and (match := self._match_at(start)):
                covered, place = match
                yield start, covered, place

    def _match_at(self, start: int) -> tuple[int, Place] | None:
        if start >= len(self.words) or self.words[start][0].islower():
            return None
        gazetteer = latin_gazetteer() if self._latin(start) else other_gazetteer()
        longest = min(start + gazetteer.most_words.get(self.keys[start], 0), len(self.keys))
        for end in range(longest, start, -1):
            place = gazetteer.places.get(tuple(self.keys[start:end]))
            if place and all(map(self._continues_name, range(start + 1, end))):
                return end, place
        return None

    def _latin(self, index: int) -> bool:
        return is_latin(self.keys[index])

    def _continues_name(self, index: int) -> bool:
        after_initial = self.gaps[index] == ". " and len(self.words[index - 1]) <= 2
        return after_initial or bool(_INSIDE_NAME.fullmatch(self.gaps[index]))

    def _is_place(self, start: int, end: int, place: Place) -> bool:
        if place.kind is Kind.ACRONYM:
            return all(map(str.isupper, self.words[start:end])) and not self._is_pronoun(start)
        if (place.kind in _TOWNS or place.personal) and self._is_namesake(end, place):
            return False
        if not place.personal and place.kind not in (*_TOWNS, Kind.PROVINCE):
            return True
        before = self._could_be_name(start - 1, self.gaps[start])
        after = self._could_be_name(end, self.gaps[end]) and self.keys[end] not in usage.CIVIC_WORDS
        if not self._all_capitalised:
            is_long_name = end - start > 1 and place.kind not in _FOREIGN
            return is_long_name or not (before or after)
        # Capitals say nothing here. "Jordan Votes" is told from "Jordan Peele" by the verb's s.
        if place.personal:
            return not before and (not after or self.keys[end].endswith("s"))
        return place.kind is not Kind.FOREIGN_CITY or not self._latin(start)

    def _is_pronoun(self, index: int) -> bool:
        return (
            self.keys[index] == "us"
            and index > 0
            and self.keys[index - 1] in usage.BEFORE_PRONOUN
            and self._shouts
        )

    def _is_namesake(self, end: int, place: Place) -> bool:
        """As in "Paris, Texas" and "London, Ontario"."""
        match = self._match_at(end) if self.gaps[end] == ", " else None
        if match is None:
            return False
        after = match[1]
        if self.keys[end] == "georgia":
            return place.country not in ("GE", "US")
        is_state = after.kind is Kind.PROVINCE and after.country in ("US", "CA")
        return is_state and after.country != place.country

    def _could_be_name(self, index: int, gap: str) -> bool:
        return (
            gap == " "
            and 0 <= index < len(self.words)
            and self.words[index][0].isupper()
            and self.keys[index] not in stop_words("en")
            and len(self.words[index]) > 2
        )

    def _as_written(self, start: int, end: int) -> str:
        rest = "".join(self.gaps[index] + self.words[index] for index in range(start + 1, end))
        closing_stop = "." if "." in rest and self.words[end - 1].isupper() else ""
        return self.words[start] + rest + (closing_stop if self.gaps[end][:1] == "." else "")

    @cached_property
    def _shouts(self) -> bool:
        return self.text.isupper()

    @cached_property
    def _all_capitalised(self) -> bool:
        """Title Case or ALL CAPS, where only small words are in lower case."""
        small = stop_words("en")
        return not any(len(w) > 3 and w.islower() and w not in small for w in self.words)
