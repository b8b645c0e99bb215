"""The usual spellings of a name that came from another alphabet.

Only known equivalents count. A name that merely looks alike is another name: Iran, Iraq.
"""

import re
import unicodedata

from newsdesk.query.tokens import tokenise

MAX_SPELLINGS = 48

_SAME_NAME = [
    line.split()
    for line in """
    mohammed mohammad muhammad mohamed mohamad muhammed
    gaddafi qaddafi gadhafi kadhafi qadhafi gadafi khadafy
    hezbollah hizbollah hizbullah hezbullah hizballah
    hussein husain hussain husayn
    osama usama
    ahmed ahmad
    mahmoud mahmud
    yusuf yousef youssef yousuf
    abdullah abdallah
    khamenei khamanei
    soleimani suleimani sulaimani
    araghchi araqchi
    qaeda qaida
    houthi huthi
    houthis huthis
    sisi sissi
    sharaa shara
    taliban taleban
    quran koran
    mecca makkah
    tehran teheran
    isfahan esfahan
    kyiv kiev
    kharkiv kharkov
    odesa odessa
    lviv lvov
    donbas donbass
    luhansk lugansk
    mykolaiv nikolaev mykolayiv
    zaporizhzhia zaporizhzhya zaporizhia zaporozhye
    chornobyl chernobyl
    lukashenko lukashenka
    alexander aleksandr alexandr aleksander
    yevgeny evgeny yevgeniy evgeniy evgeni
    yulia yuliya
    uyghur uighur uygur
    uyghurs uighurs uygurs
    """.strip().splitlines()
]
# Each pattern, and all the ways to write what it matches.
_SAME_SOUND = [
    (re.compile(pattern), ways.split())
    for pattern, ways in (
        (r"(?<=...)sk(?:yy|yi|yj|iy|ij|ii|y|i)$", "sky skyy skiy skyi ski skyj skij skii"),
        (r"(?<=..(?:ln|hn|tr|ol|al|or|il))(?:yy|yi|iy|ii|ij|y)$", "y yi iy yy ii ij"),
        (r"(?:(?<=^serg)|(?<=^andr)|(?<=^alex)|(?<=^aleks)|(?<=^matv))e[iyj]$", "ei ey ej"),
        (r"(?<=^ale)(?:x|ks)(?=e[iyj]$)", "x ks"),
        (r"(?:(?<=^dmitr)|(?<=^yur)|(?<=^valer))(?:iy|ii|y|i)$", "y i iy ii"),
        (r"(?<=..[aeiou])y?ev$", "ev yev"),
    )
]
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SPELLED_UMLAUT = re.compile(r"(?<=[^aeiouqg][ou])e(?=[^aeiou]+e[rl]$)")  # Mueller, Schroeder


def spellings(name: str) -> list[tuple[str, ...]]:
    """As sequences of tokens, the typed one first."""
    with_umlauts_spelled = unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)
    found: list[tuple[str, ...]] = []
    for tokens in (tokenise(name), tokenise(with_umlauts_spelled)):
        forms: list[tuple[str, ...]] = [()]
        for token in tokens:
            forms = [(*form, way) for form in forms for way in _ways(token)][:MAX_SPELLINGS]
        found += forms
    return list(dict.fromkeys(found))


def _ways(word: str) -> list[str]:
    if listed := next((names for names in _SAME_NAME if word in names), None):
        return list(dict.fromkeys([word, *listed]))
    forms = [word, _SPELLED_UMLAUT.sub("", word)]
    for pattern, ways in _SAME_SOUND:
        forms += [pattern.sub(way, form) for form in forms for way in ways]
    return list(dict.fromkeys(forms))
