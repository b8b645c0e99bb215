"""Split titles and prose into sentences, by rules that need no trained model."""

import re
from functools import cache

from newsdesk.analysis.stopwords import base_language

# English ones apply everywhere, because English names turn up in every language.
_ABBREVIATIONS = {
    "en": """mr mrs ms mx dr prof st mt ft jr sr sen rep gov gen lt col sgt capt cmdr adm maj cpl
        pvt rev hon pres supt det insp inc corp co ltd bros dept univ ave blvd rd vs v approx est
        jan feb aug sept sep oct nov dec ala ariz calif colo conn fla ga kan ky md mich minn neb
        nev okla tenn va vt wis wyo ph.d""",
    "de": "hr fr bzw ca nr str mio mrd tsd vgl ggf evtl inkl sog bspw abs dipl ing geb okt dez",
    "es": "sra srta dra dña ud uds lic ing gral pdte av avda núm pág art aprox ee uu ee.uu",
    "fr": "mm mme mlle me mgr pr ste av bd env cf art janv févr avr juil déc",
    "it": "sig dott avv ing on mons art pag ca",
    "nl": "dhr mevr drs ir ing bijv ca nr mln mld blz",
    "pl": "np tzw tys mln mld ul im ks inż godz ok proc m.in",
    "pt": "sra dra eng av dep pág art aprox",
    "ru": "г гг ул им тыс руб долл проф акад св см стр",
    "sv": "ca kl nr t.ex bl.a",
    "tr": "doç av sn vb bkz",
    "uk": "р м вул ім тис проф св",
}
_BEFORE_A_NUMBER = {"no", "nos", "vol", "ep", "pt", "op", "art", "fig", "pp", "mar", "apr", "jul"}
# These write "3. Oktober" for the third of October.
_DOTTED_ORDINALS = {"cs", "da", "de", "et", "fi", "hr", "hu", "nb", "sk", "sl", "sr", "tr"}
# After "U.S." a capital proves nothing, but in prose these words open a sentence.
_OPENER = re.compile(r"(?:The|He|She|It|They|We|But|This|That|However|In),? [a-z]")

_CLOSERS = "\"'’”»)\\]」』）"
_STOP = re.compile(
    rf"(?<![.?!])(?P<spaced>[.?!]++)[{_CLOSERS}]*+(?: »)?\s++"
    rf"|[。！？।॥؟۔։።]++(?![」』])[{_CLOSERS}]*+\s*+"
    r"|\n\s*\n"
)
_LAST_WORD = re.compile(r"[\w.]*\Z")
_LONGEST_ABBREVIATION = 16
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """The text's sentences, without the space between them. A blank line also ends one."""
    sentences, start = [], 0
    for stop in _STOP.finditer(text):
        if _ends_sentence(stop, base_language(language)):
            sentences.append(text[start : stop.end()].strip())
            start = stop.end()
    sentences.append(text[start:].strip())
    return [sentence for sentence in sentences if sentence]


def _ends_sentence(stop: re.Match[str], language: str) -> bool:
    text, marks = stop.string, stop["spaced"]
    if not marks or stop[0].count("\n") > 1:
        return True
    following = text[stop.end() : stop.end() + 1]
    if following.islower() or marks.endswith(".."):
        return False
    if marks != ".":
        return True
    before = text[max(0, stop.start() - _LONGEST_ABBREVIATION) : stop.start()]
    word = _LAST_WORD.findall(before)[0].lower()
    if word in _abbreviations(language):
        return False
    if word.isdigit():
        is_ordinal = language in _DOTTED_ORDINALS and len(word) <= 3
        return not (is_ordinal or word == before)  # "1. Buy milk" opens a list
    if word in _BEFORE_A_NUMBER:
        return not following.isdigit()
    if _INITIALS.fullmatch(word):
        return bool(_OPENER.match(text, stop.end()))
    if len(word) == 1:  # an initial, unless it is the end of "isn't"
        return before[-2:-1] in ("'", "’")
    return not before.endswith(" ")  # a dot of ". . ."


@cache
def _abbreviations(language: str) -> frozenset[str]:
    return frozenset(f"{_ABBREVIATIONS['en']} {_ABBREVIATIONS.get(language, '')}".split())
