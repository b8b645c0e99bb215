"""Find place names in running text, and judge each by the words around it."""

import re
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from newsdesk.analysis.countries import usage
from newsdesk.analysis.countries.gazetteer import (
    WORD,
    Kind,
    Place,
    fold,
    is_latin,
    latin_gazetteer,
)
from newsdesk.analysis.countries.translations import translations_for
from newsdesk.analysis.stopwords import stop_words

_INSIDE_NAME = re.compile(r"\s+|[-‐‑–'’.\"׳״־]|\s[-–]\s")
_TOWNS = (Kind.CITY, Kind.FOREIGN_CITY)
_FOREIGN = (Kind.FOREIGN_NAME, Kind.FOREIGN_CITY)
_SENTENCE_END = re.compile(r"[.!?:|\n“\"«]")
_ORDINARY_ENDING = re.compile(r"(?:[ts]ion|ment|ity|ing|ies|ics|[ae]nce|nal|ial|ers|ors|ist|ed)$")
_SURNAME_ENDING = re.compile(r".{4}(?:[aio]|ez|[^i]son|berg|stein|sky)$")
_INITIAL = re.compile(r" [A-Z]\. [A-Z][a-z]")
_AGE = re.compile(r", \d\d?,| \(\d\d\)|,? [JS]r\b")
_CAPITALISES_NOUNS = ("de", "lb")


class Mention(NamedTuple):
    country: str
    words: str
    start: int  # of the words, in characters from the start of the passage
    is_person: bool = False  # the words are part of someone's name, as in "Michael Jordan"


def _may_be_proper(word: str) -> bool:
    # Georgian letters count as lower case, but have no capitals to start a name with.
    return word[0] == word[0].title()


def fits_document(name: str, vocabulary: Set[str]) -> bool:
    """Whether the document's other words let a name such as "georgia" be the country."""
    if name in usage.NEEDS_CUE:
        return not vocabulary.isdisjoint(usage.NEEDS_CUE[name])
    return vocabulary.isdisjoint(usage.SPOILED_BY.get(name, ()))


class Passage:
    """A title or a text, as words and the gap before each."""

    def __init__(self, text: str, language: str = "en") -> None:
        self.text, self.language = text, language
        self.translations = translations_for(text, language)
        parts = WORD.split(text)
        self.gaps, self.words = parts[::2], parts[1::2]
        self.keys = list(map(fold, self.words))

    def mentions(self, vocabulary: Set[str], english: bool) -> Iterator[Mention]:
        """Every place where the passage names a country, repeats included."""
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
            words, offset = self._as_written(start, end), self._offsets[start]
            if self._is_place(start, end, place):
                yield Mention(place.country, words, offset)
            elif place.personal and not self._all_capitalised:
                yield Mention(place.country, words, offset, is_person=True)
        for translation in self.translations:
            yield from (Mention(*found) for found in translation.find_unspaced(self.text))

    def _longest_matches(self) -> Iterator[tuple[int, int, Place]]:
        latin, covered = latin_gazetteer().most_words, 0
        for start, key in enumerate(self.keys):
            could_start = key in latin or self.translations
            if could_start and start >= covered and (match := self._match_at(start)):
                covered, place = match
                yield start, covered, place

    def _match_at(self, start: int) -> tuple[int, Place] | None:
        if start >= len(self.words) or not _may_be_proper(self.words[start]):
            return None
        matches = list(self._english_matches(start))
        for translation in self.translations:
            matches += translation.matches(self.words, self.keys, start)
        whole = (m for m in matches if all(map(self._continues_name, range(start + 1, m[0]))))
        return max(whole, key=lambda m: (m[0], m[1].kind is not Kind.FOREIGN_CITY), default=None)

    def _english_matches(self, start: int) -> Iterator[tuple[int, Place]]:
        gazetteer = latin_gazetteer()
        longest = min(start + gazetteer.most_words.get(self.keys[start], 0), len(self.keys))
        for end in range(longest, start, -1):
            if place := gazetteer.places.get(tuple(self.keys[start:end])):
                yield end, place

    def _latin(self, index: int) -> bool:
        return is_latin(self.keys[index])

    def _continues_name(self, index: int) -> bool:
        after_initial = self.gaps[index] == ". " and len(self.words[index - 1]) <= 2
        return after_initial or bool(_INSIDE_NAME.fullmatch(self.gaps[index]))

    def _is_place(self, start: int, end: int, place: Place) -> bool:
        if place.kind is Kind.ACRONYM:
            return all(map(str.isupper, self.words[start:end])) and not self._is_pronoun(start)
        if self._is_ordinary_word(start, end) or self._is_in_other_name(start, end, place):
            return False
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

    def _is_ordinary_word(self, start: int, end: int) -> bool:
        """Turkish "Mali" is also "financial": only a capital within a sentence tells them apart."""
        if end - start > 1 or all(self.keys[start] not in t.ordinary for t in self.translations):
            return False
        return start == 0 or self._all_capitalised or bool(_SENTENCE_END.search(self.gaps[start]))

    def _is_in_other_name(self, start: int, end: int, place: Place) -> bool:
        """Whether the name is only part of a local feature's or a person's."""
        if place.kind not in (Kind.NAME, Kind.ADJECTIVE, Kind.FOREIGN_NAME):
            return False
        if self._is_local_feature(start, end):
            return True
        if place.kind is Kind.NAME and self._is_town_of_that_name(start, end, place):
            return True
        return end - start == 1 and place.kind is not Kind.ADJECTIVE and self._is_person(start)

    def _is_local_feature(self, start: int, end: int) -> bool:
        before, after = self._capitalised_before(start), self._capitalised_at(end)
        if after in usage.LOCAL_FEATURES:
            return True
        if after and " ".join(self.keys[end : end + 2]) in usage.LOCAL_BODIES:
            return True
        is_common = before in usage.BEFORE_FEATURE or after in usage.COMMON_FEATURES
        return is_common and not self._all_capitalised and self.language not in _CAPITALISES_NOUNS

    def _is_town_of_that_name(self, start: int, end: int, place: Place) -> bool:
        """As "in Lebanon, Ohio", but not "in Mexico, Texas and Arizona"."""
        if start == 0 or self.keys[start - 1] not in ("in", "near", "outside"):
            return False
        return self._is_namesake(end, place) and {"and", "or"}.isdisjoint(self.keys[end : end + 4])

    def _is_person(self, index: int) -> bool:
        if index and self.keys[index - 1] in usage.HONORIFICS and self.gaps[index] in (" ", ". "):
            return self.words[index - 1].istitle()
        if self.language in _CAPITALISES_NOUNS:
            return False
        is_given_name = self.keys[index] in usage.GIVEN_NAMES
        surname = index + 1
        if is_given_name and _INITIAL.match(self.text, self._end_of(index)):
            return True
        if not self._could_be_surname(surname):
            return self._could_be_name(index - 1, self.gaps[index]) and self._has_role(index - 1)
        if self._all_capitalised:
            return is_given_name and bool(_SURNAME_ENDING.search(self.keys[surname]))
        if self.gaps[surname + 1] == "-" and self._capitalised_at(surname + 1, "-"):
            surname += 1
        if self._has_role(index) or _AGE.match(self.text, self._end_of(surname)):
            return True
        return is_given_name and not self._qualifies_next(surname)

    def _has_role(self, index: int) -> bool:
        """As in "actor Cuba Gooding". In Title Case a verb would pass for a name."""
        follows_role = index > 0 and self.gaps[index] == " " and self.keys[index - 1] in usage.ROLES
        return follows_role and not self._all_capitalised

    def _qualifies_next(self, index: int) -> bool:
        """A person's name ends its phrase. "Israel Hamas war" and "Kenya Red Cross" go on."""
        following = index + 1
        if self.gaps[following] != " " or following == len(self.words):
            return self.gaps[following] == "-"
        key = self.keys[following]
        if self.words[following][0].isupper():
            return not _SURNAME_ENDING.search(key) or self._match_at(following) is not None
        return key in usage.EVENTS or key.removesuffix("s") in usage.EVENTS

    def _could_be_surname(self, index: int) -> bool:
        if not self._could_be_name(index, self.gaps[index]):
            return False
        key = self.keys[index]
        return (
            not self.words[index].isupper()
            and usage.INSTITUTIONS.isdisjoint((key, key.removesuffix("s")))
            and not _ORDINARY_ENDING.search(key)
            and key not in self.words  # in lower case too, so it is an ordinary word
            and self._match_at(index) is None
        )

    def _capitalised_at(self, index: int, gap: str = " ") -> str:
        """The word's key, if it follows such a gap and has a capital."""
        exists = index < len(self.words) and self.gaps[index] == gap
        return self.keys[index] if exists and self.words[index][0].isupper() else ""

    def _capitalised_before(self, index: int) -> str:
        exists = index > 0 and self.gaps[index] == " "
        return self.keys[index - 1] if exists and self.words[index - 1][0].isupper() else ""

    def _end_of(self, index: int) -> int:
        return self._offsets[index] + len(self.words[index])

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
    def _offsets(self) -> list[int]:
        parts = (part for pair in zip(self.gaps, self.words, strict=False) for part in pair)
        return list(accumulate(map(len, parts)))[::2]

    @cached_property
    def _shouts(self) -> bool:
        return self.text.isupper()

    @cached_property
    def _all_capitalised(self) -> bool:
        """Title Case or ALL CAPS, where only small words are in lower case."""
        small = stop_words("en")
        return not any(len(w) > 3 and w.islower() and w not in small for w in self.words)
