"""Summarise an article in two or three of its own sentences."""

import math
import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from newsdesk.analysis.sentences import split_sentences
from newsdesk.analysis.stopwords import base_language, stop_words

MAX_LENGTH = 600
MAX_TEXT = 50_000  # characters read; news says what matters well before that

_CANDIDATES = 30
_SHORTLIST = 10
_LONGEST_CAPTION = 400
_SHORT_PAIR = 260  # two sentences with fewer characters than this get a third
_POSITION_DECAY = 0.3
_TITLE_WEIGHT = 1.0
_LENGTH_COST = 0.8
_QUOTE_COST = 0.85
_DANGLING_COST = 0.6
_REPEAT_WORTH = 0.5  # of a term that an earlier sentence of the summary has
_STEM = 6  # letters

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_IDEOGRAPHS = re.compile(f"[{_CJK}]+")
_WORD = re.compile(rf"(?:[^\W{_CJK}]|[\u0900-\u0963\u0966-\u0dff])+")
_FINISHED = re.compile(r"(?:[.!?。！？।॥؟۔։።][\"'’”“»«)\]」』） ]*|[\u0e00-\u0eff])\Z")
_DATELINE = re.compile(
    r"(?:[A-Z][\w.,'/ -]{0,40})?\((?:CNN|[A-Z][\w ]{1,24})\) ?(?:--|[-–—]) +"
    r"|(?:[A-Z][\w.,' -]{0,40})?\([A-Z]{2,5}\)(?=[A-Z\"])"
    r"|[A-Z]{3}[A-Z. ]{0,25}(?:, [\w. ]{2,20})? (?:--|[–—]) +"
)
_BYLINE = re.compile(r"(?:By|Von|Par|Por|Door) [A-Z][\w.'-]+(?: [A-Z][\w.'-]*)+(?:[,|]| and |\W*$)")
_PICTURE_CREDIT = re.compile(
    r"\((?:\w+ )?(?:photo|image|credit|foto)\b[^()]*\)\Z|getty images\W*\Z|\b(?:photo|foto)\w*:",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"^\W*(?:(?:photo|image|picture|video|credit|caption|source|related|read more|read also|watch"
    r"|see also|editor.s note|updated?|published|foto|bild|lire aussi|lesen sie auch) ?[:|]"
    r"|(?:sign up|subscribe|follow us|click here|share this|read more|continue reading|file photo"
    r"|image (?:caption|copyright)|file -|abonnez-vous|abonnieren sie|suscríbete|copyright \d)\b"
    r"|(?:additional )?reporting by|(?:last updated|published|posted|updated) (?:on |at )?\w* ?\d)"
    r"|appeared first on|first appeared on|erschien zuerst auf|est apparu en premier|©"
    r"|all rights reserved|getty images|\((?:ap )?(?:photo|image|credit|foto)\b|\bphoto(?:graph)?:"
    r"|(?:our|unseren|notre|nuestra) (?:\w+ ){0,2}newsletter|your inbox|we use cookies"
    r"|contributed to this (?:report|story)|your browser|affiliate links|https?://"
    r"|, (?:left|right|center|centre), |\((?:left|right|pictured|l|r)\)",
    re.IGNORECASE,
)
# First words that lean on the sentence before.
_LEANING = {
    "en": """he she it they his her its their this that these those but and also however so yet
        still then meanwhile instead both such there i we now later another""",
    "de": "er sie es dies diese dieser dieses aber doch und auch dabei damit deshalb außerdem",
    "es": "él ella ellos ellas esto eso pero y además también",
    "fr": "il elle ils elles cela ce cette ces mais et",
    "it": "lui lei loro questo questa ma e inoltre",
    "nl": "hij zij ze dit dat deze maar en ook",
    "pt": "ele ela eles elas isso isto mas e além",
    "ru": "он она оно они это этот эта но и а однако также",
}
_QUOTE_MARKS = '"“”„«»「」'


class _Sentence(NamedTuple):
    place: int
    text: str
    terms: frozenset[str]
    leans: bool


def summarise(text: str, title: str = "", language: str | None = None) -> str:
    """Two or three of the text's sentences in their order, in at most MAX_LENGTH characters.

    It is one sentence where no two fit, cut short if need be, and empty if the text has no prose.
    """
    title_terms = _terms(title, language)
    sentences = _prose(text[:MAX_TEXT], title, language)
    if not sentences:
        return ""
    weights = _term_weights(sentences, title_terms)
    candidates = [s for s in sentences[:_CANDIDATES] if not _is_half_quotation(s.text)]
    candidates.sort(key=lambda sentence: -_worth((sentence._replace(leans=False),), weights))
    shortlist = sorted(candidates[:_SHORTLIST]) or sentences[:2]
    chosen = _best(shortlist, 2, weights)
    if chosen and len(_joined(chosen)) < _SHORT_PAIR:
        chosen = _best(shortlist, 3, weights) or chosen
    return _joined(chosen) if chosen else _cut(shortlist[0].text)


def _prose(text: str, title: str, language: str | None) -> list[_Sentence]:
    """The sentences that belong to the story. Unfinished lines count only if there is no other."""
    leaning = _LEANING.get(base_language(language), "").split()
    seen = {_letters(title), ""}
    sentences = []
    for line in text.splitlines():
        line = " ".join(line.split()).strip("| ").removeprefix("- ")  # table and list marks
        is_caption = len(line) < _LONGEST_CAPTION and _PICTURE_CREDIT.search(line)
        if is_caption or _letters(line) in seen:
            continue
        if dateline := _DATELINE.match(line):
            line = line[dateline.end() :]
        for sentence in split_sentences(line, language):
            letters = _letters(sentence)
            if letters not in seen and not (_BYLINE.match(sentence) or _FURNITURE.search(sentence)):
                seen.add(letters)
                sentences.append(sentence)
    finished = [s for s in sentences if _FINISHED.search(s[-8:])]
    full = [s for s in finished if len(s.encode(errors="replace")) >= 35]
    return [
        _Sentence(place, sentence, _terms(sentence, language), _first_word(sentence) in leaning)
        for place, sentence in enumerate(full or finished or sentences)
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _first_word(sentence: str) -> str:
    word = _WORD.search(sentence)
    return word[0].lower() if word else ""


def _terms(text: str, language: str | None) -> frozenset[str]:
    """The starts of content words, as a stemmer for any language, and pairs of ideographs."""
    ignored = stop_words(language)
    words = [w[:_STEM] for w in _WORD.findall(text.lower()) if len(w) > 1 and w not in ignored]
    pairs = [run[n : n + 2] for run in _IDEOGRAPHS.findall(text) for n in range(len(run) - 1)]
    return frozenset(words + pairs)


def _term_weights(sentences: list[_Sentence], title_terms: frozenset[str]) -> dict[str, float]:
    counts = Counter(term for sentence in sentences for term in sentence.terms)
    return {
        term: math.log1p(count) + _TITLE_WEIGHT * (term in title_terms)
        for term, count in counts.items()
    }


def _is_half_quotation(sentence: str) -> bool:
    return sum(map(sentence.count, _QUOTE_MARKS)) % 2 == 1


def _best(
    shortlist: list[_Sentence], size: int, weights: dict[str, float]
) -> tuple[_Sentence, ...]:
    fitting = [
        group for group in combinations(shortlist, size) if len(_joined(group)) <= MAX_LENGTH
    ]
    return max(fitting, key=lambda group: (not group[0].leans, _worth(group, weights)), default=())


def _worth(group: tuple[_Sentence, ...], weights: dict[str, float]) -> float:
    """How much of the article's subject these sentences cover for their length. Early is better."""
    covered: set[str] = set()
    total, previous = 0.0, -1
    for sentence in group:
        gain = math.fsum(
            weights[t] * (_REPEAT_WORTH if t in covered else 1) for t in sentence.terms
        )
        if sentence.text[0] in _QUOTE_MARKS or sentence.text.endswith("?"):
            gain *= _QUOTE_COST
        if sentence.leans and sentence.place != previous + 1:
            gain *= _DANGLING_COST
        total += gain / math.pow(1 + sentence.place, _POSITION_DECAY)
        covered |= sentence.terms
        previous = sentence.place
    return total / math.pow(sum(len(sentence.text) for sentence in group), _LENGTH_COST)


def _joined(group: tuple[_Sentence, ...]) -> str:
    return "".join(s.text if s.text[-1] in "。！？" else s.text + " " for s in group).rstrip()


def _cut(sentence: str) -> str:
    if len(sentence) <= MAX_LENGTH:
        return sentence
    space = sentence.rfind(" ", MAX_LENGTH // 2, MAX_LENGTH)
    return sentence[: space if space > 0 else MAX_LENGTH - 1] + "…"
