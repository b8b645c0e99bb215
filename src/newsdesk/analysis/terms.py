"""The most frequent meaningful words in a set of texts."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from zlib import crc32

import regex

from newsdesk.analysis.stopwords import LANGUAGES, base_language, stop_words

MAX_WORD_LENGTH = 40
# An undeclared language is present when this many of its stop words make up this share of words.
_MIN_TELLING_WORDS = 3
_MIN_TELLING_SHARE = 0.025

# Unlike `re`, `regex` knows scripts, and keeps Indic and Arabic vowel signs inside a word.
_LETTER = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]"
_PART = rf"{_LETTER}[{_LETTER}\p{{M}}\u200c\u200d]*"
_WORD = regex.compile(
    r"[\p{Han}--[的了是]]+|\p{Katakana}[\p{Katakana}ー]+"
    r"|\p{Lu}(?:\.\p{Lu})+\b\.?"  # U.S.
    rf"|{_PART}(?:(?:['&-]|\.(?=[a-z]{{2}})){_PART})*",  # O'Neill, AT&T, Amazon.com
    regex.VERSION1,
)
_CLITIC = regex.compile(r"^(?:[cdjlmnst]|qu|[dn]ell|[ads]?all|sull|un)'(?=..)|'s$", regex.I)
_QUANTITY = regex.compile(r"\d+(?:st|nd|rd|th|s|k|m|bn|am|pm)|\P{L}+")
_HAN_PHRASE = regex.compile(r"\p{Han}{4,}")
_ADDRESS = regex.compile(r"://|^www\.")


def top_terms(
    texts: Iterable[tuple[str, str | None]],
    extra_stop_words: Collection[str] = (),
    limit: int = 100,
) -> dict[str, int]:
    """Count the words of (text, declared language) pairs: commonest first, in usual spelling."""
    by_language = defaultdict(list)
    for text, language in texts:
        # In a text of capitals, capitals do not mark an acronym.
        shouted = text.isupper() and text.isascii() and text.count(" ") > 2
        by_language[base_language(language)].append(text.title() if shouted else text)

    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    unwanted = {fold(word) for word in _count_words(list(extra_stop_words))}
    for declared, group in by_language.items():
        for language, words in _words_by_language(group, declared):
            stops = folded_stop_words(language) | folded_stop_words("en")
            for word, count in words.items():
                term = fold(word)
                if term not in unwanted and is_meaningful(word, term in stops):
                    spellings[term][word] += count

    # A checksum breaks ties: the alphabet would leave a small feed only its words from A to L.
    commonest = sorted(
        spellings, key=lambda term: (-spellings[term].total(), crc32(term.encode()), term)
    )[:limit]
    return {usual_spelling(spellings[term]): spellings[term].total() for term in commonest}


def _words_by_language(texts: list[str], declared: str) -> Iterator[tuple[str, Counter[str]]]:
    """Word counts for each language in the texts, so that German "war" spares English "war"."""
    words = _count_words(texts)
    languages = _languages_in(words, declared)
    if len(languages) == 1:
        yield languages[0], words
        return
    groups = defaultdict(list)
    for text in texts:
        terms = {fold(word) for chunk in text.split() for word in words_in(chunk)}
        hits = [len(terms & folded_stop_words(language)) for language in languages]
        groups[languages[hits.index(max(hits))]].append(text)
    for language, group in groups.items():
        yield language, _count_words(group)


def _languages_in(words: Counter[str], declared: str) -> list[str]:
    """The declared language and any that stop words give away, the most evident first."""
    terms: Counter[str] = Counter()
    for word, count in words.items():
        terms[fold(word)] += count

    def evidence(stops: Collection[str]) -> int:
        return sum(terms[term] for term in stops)

    seen = {code: folded_stop_words(code).intersection(terms) for code in {*LANGUAGES, declared}}
    ranked = sorted(seen, key=lambda code: (-evidence(seen[code]), code != declared, code))
    enough = _MIN_TELLING_SHARE * terms.total()
    languages, explained = [], seen["en"] | seen[declared]
    for code in ranked:
        telling = {term for term in seen[code] - explained if len(term) > 1 or not term.isascii()}
        if code in (declared, "en") or (
            len(telling) >= _MIN_TELLING_WORDS and evidence(telling) >= enough
        ):
            languages.append(code)
            explained |= telling
    return languages


def _count_words(texts: list[str]) -> Counter[str]:
    # Splitting at spaces is quick, and leaves few distinct chunks for the slow pattern.
    words: Counter[str] = Counter()
    for chunk, count in Counter(chain.from_iterable(map(str.split, texts))).items():
        for word in words_in(chunk):
            words[word] += count
    return _split_han_phrases(words)


def _split_han_phrases(words: Counter[str]) -> Counter[str]:
    """No spaces mark Chinese words, but most are two characters: take the commonest pairs first."""
    phrases = {word: words.pop(word) for word in list(filter(_HAN_PHRASE.fullmatch, words))}
    seen = words.copy()
    for phrase, count in phrases.items():
        for first, second in pairwise(phrase):
            seen[first + second] += count
    for phrase, count in phrases.items():
        pairs = [first + second for first, second in pairwise(phrase)]
        used: set[int] = set()
        for _, start in sorted((-seen[pair], start) for start, pair in enumerate(pairs)):
            if used.isdisjoint((start, start + 1)):
                used.update((start, start + 1))
                words[pairs[start]] += count
    return words


@lru_cache(maxsize=2**14)
def words_in(text: str) -> tuple[str, ...]:
    if text.isascii() and text.isalpha():
        return (text,)
    if _ADDRESS.search(text):
        return ()
    words = _WORD.findall(unicodedata.normalize("NFC", text).replace("’", "'"))
    return tuple(_CLITIC.sub("", word) if "'" in word else word for word in words)


def fold(word: str) -> str:
    return word.replace("İ", "i").replace(".", "").casefold()


@cache
def folded_stop_words(language: str) -> frozenset[str]:
    return frozenset(map(fold, stop_words(language)))


def is_meaningful(word: str, is_stop_word: bool) -> bool:
    if not 1 < len(word) <= MAX_WORD_LENGTH:
        return False
    if is_stop_word:  # unless it is an acronym: US, WHO, U.N.
        return word.isupper() and len(word.replace(".", "")) <= 3
    return word.isalpha() or not _QUANTITY.fullmatch(word)


def usual_spelling(spellings: Counter[str]) -> str:
    """The commonest spelling. In a tie, lower case wins."""
    return max(spellings, key=lambda word: (spellings[word], word))
