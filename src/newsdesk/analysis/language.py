"""Which language a document is in."""

import re
from functools import cache
from typing import Any

from newsdesk.analysis.stopwords import LANGUAGES, base_language, stop_words

try:
    import pycld2
except ModuleNotFoundError:  # it has no wheel for Linux on ARM or for Intel Macs
    pycld2 = None

SAMPLE_CHARACTERS = 400
TELLING_CHARACTERS = 100  # in less, a name or two mislead the detector
# CLD2 refuses control characters and noncharacters, and addresses would pass for English.
_NOISE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe-\U0010ffff]|https?://\S+")
_LATIN_WORD = re.compile(r"[a-zà-ɏ]{2,}")
_NO_LANGUAGE = ("un", "xx", "zzp")  # unknown, a mere script, or a joke
_RELIABLE_PROBABILITY = 0.5


def language_of(title: str, text: str, declared: str | None = None) -> str:
    """An ISO 639 code. The source's word settles what the text leaves open, and else English."""
    sample = _NOISE.sub(" ", f"{title[:SAMPLE_CHARACTERS]} {text[:SAMPLE_CHARACTERS]}")
    is_short = len(sample) < TELLING_CHARACTERS
    # English is what feed software declares by default, so it counts for less.
    if is_short and declared not in (None, "en"):
        return str(declared)
    is_reliable, tags = _detect(sample)
    code = next((code for code in map(base_language, tags) if code not in _NO_LANGUAGE), "und")
    if code == "en" or (is_reliable and not is_short and code != "und"):
        return code
    if declared not in (None, "en"):
        return str(declared)
    return code if _is_borne_out(code, sample) else "en"


def _detect(sample: str) -> tuple[bool, list[str]]:
    """Whether the detector is sure, and its guesses, best first."""
    if pycld2:
        is_reliable, _, found = pycld2.detect(sample, isPlainText=True, bestEffort=True)
        return is_reliable, [tag for _, tag, _, _ in found]
    if not any(map(str.isalpha, sample)):
        return False, []
    tag, probability = _langid().classify(sample)
    return probability > _RELIABLE_PROBABILITY, [tag]


@cache
def _langid() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # Its three-letter codes are mostly close kin of larger languages, and would take their news.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


def _is_borne_out(code: str, sample: str) -> bool:
    """Whether a doubtful text's script, stop words or accents agree that it is not English."""
    words = _LATIN_WORD.findall(sample.lower())
    letters = "".join(words)
    if len(letters) < sum(map(str.isalpha, sample)) / 2:
        return True
    lead = sum((word in stop_words(code)) - (word in stop_words("en")) for word in words)
    return lead > 0 or (lead == 0 and code in LANGUAGES and not letters.isascii())
