"""Which sentence model reads a text."""

from newsdesk.analysis.stopwords import base_language, stop_words

ENGLISH, MULTILINGUAL = "sentence_model", "multilingual_model"  # the project's parameters
# Those that the default multilingual model was taught, besides English.
_TAUGHT = """ar bg ca cs da de el es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn
mr ms my nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"""
_UNDERSTOOD = "af be uz"  # not taught, but it groups their headlines far better than words do
LANGUAGES = frozenset([*_TAUGHT.split(), *_UNDERSTOOD.split()])
TITLE_CASED = ("id", "ms", "tr")  # as English does, these capitalise most words of a headline


def model_for(text: str, language: str | None) -> str:
    """ENGLISH or MULTILINGUAL, or nothing for a language that neither knows."""
    code = base_language(language)
    if code == "en" or (code not in TITLE_CASED and _is_mostly_names(text, code)):
        return ENGLISH
    return MULTILINGUAL if code in LANGUAGES else ""


def _is_mostly_names(text: str, language: str) -> bool:
    """Such as "Armani Privé: Couture", which passes for French and is not worth a download."""
    if len(stop_words(language).intersection(text.split())) > 1:
        return False  # a sentence, though German gives each noun a capital
    initials = [letters[0] for word in text.split() if (letters := [*filter(str.isalpha, word)])]
    capitals = sum(letter.isupper() for letter in initials)
    is_latin = all(letter < "ɐ" for letter in text if letter.isalpha())
    return is_latin and 3 * capitals > 2 * len(initials) and not text.isupper()
