"""The words of each language that say nothing about a text's subject."""

import re
from functools import cache, lru_cache

from stop_words import LANGUAGE_MAPPING, get_stop_words

# The package's English list has over 1,300 entries, "world", "fire" and "bill" among them.
_ENGLISH = """
    a about above across after again against ago all almost along already also although always am
    amid among an and another any anyone anything are aren't around as at away back be because been
    before behind being below between beyond both but by can can't cannot could couldn't despite
    did didn't do does doesn't doing don't down during each either else even ever every few for
    from further get gets getting go goes going got had hadn't has hasn't have haven't having he
    he'd he'll her here hers herself him himself his how however i i'd i'll i'm i've if in inside
    instead into is isn't it its itself just least less let like made make makes many may me might
    more most mr mrs ms much must my myself near neither never new no nor not now of off often on
    once one only onto or other others our ours ourselves out over own per really said same say
    says shall she she'd she'll should shouldn't since so some something still such than that the
    their theirs them themselves then there these they they'd they'll they're they've this those
    though three through to too toward towards two under until up upon us very via vs was wasn't
    we we'd we'll we're we've were weren't what when where whether which while who whom whose why
    will with within without won't would wouldn't yet you you'd you'll you're you've your yours
    yourself
"""
# Common function words that the package lacks.
_ADDITIONS = {
    "de": "ab beim drei mehr immer neue neuen neuer neues sollen warum wegen zwei",
    "el": "από για τη της τους τις στα στις στους ένα μια είναι ότι μετά πως πώς ή μας σας",
    "ur": """کا کی کے کو نے سے میں پر تک اور یا کہ بھی ہی تو نہ نہیں ہے ہیں ہو ہوں تھا تھی تھے گا گی
        گے گیا گئی گئے یہ وہ اس ان جو جس جن کیا کیوں کیسے کر کرنے لیے ایک اب بعد ساتھ اپنے اپنی""",
}
# Words in the package's lists that are the very stuff of news: state, work, power, life.
_NEWS_WORDS = frozenset(
    {"estado", "estados", "trabajo", "poder", "état", "personnes", "valeur", "lavoro", "жизнь"}
)
_ALIASES = {"no": "nb", "nn": "nb", "iw": "he", "in": "id"}

LANGUAGES = tuple(sorted({*LANGUAGE_MAPPING, *_ADDITIONS}))


@lru_cache(maxsize=256)
def base_language(tag: str | None) -> str:
    """The language of a tag such as "pt-BR". With no tag it is English."""
    code = re.split("[-_]", (tag or "en").strip().lower())[0]
    return _ALIASES.get(code, code)


@cache
def stop_words(language: str | None) -> frozenset[str]:
    """Lower-case stop words: English for None, and none for a language without a list.

    "us" and "who" are among them, so look for acronyms before lowering a word's case.
    """
    code = base_language(language)
    if code == "en":
        return frozenset(_ENGLISH.split())
    listed = get_stop_words(code) if code in LANGUAGE_MAPPING else []
    added = _ADDITIONS.get(code, "").split()
    return frozenset(word.strip().lower() for word in [*listed, *added]) - _NEWS_WORDS
