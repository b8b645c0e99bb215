"""Decide whether the text taken from a page is an article, or what stands in its place."""

import re

from lxml.html import HtmlElement

from newsdesk.ingest.articles import wording
from newsdesk.ingest.articles.metadata import Metadata
from newsdesk.ingest.articles.teasers import breaks_off, length_in_words

MIN_WORDS = 50
BRIEF_WORDS = 130  # below this, one sign of a wall or a video is enough
TEASER_WORDS = 250  # below this, a page that asks for payment is taken to hold back the rest
NOTICE_WORDS = 600  # no wall has more to say, except a list of advertising partners
_MAX_SHOWN = 60_000

_SHOWN_TEXT = "//body//text()[not(ancestor::noscript or ancestor::nav or ancestor::footer)]"
_PLAYER = re.compile("youtube|vimeo|dailymotion|brightcove|player|video")
_SENTENCE_END = re.compile(r"[.!?。！？।؟۔։።:\u0e00-\u0eff][\"'’”»)」]*$")


def refusal(text: str, page: HtmlElement, metadata: Metadata) -> str | None:
    """The outcome to record for this page, or None when the text is its article."""
    lines = _lowered(text).splitlines()
    words = length_in_words(text)
    is_long_article = metadata.is_article and words >= NOTICE_WORDS
    if not is_long_article and _share(lines, wording.CONSENT) > 0.5:
        return "consent_wall"
    if metadata.is_paid and words < metadata.stated_words / 2:
        return "paywall"
    if words >= NOTICE_WORDS:
        return "no_article" if _is_index(lines, page, metadata) else None

    if _is_teaser(text, words, page, metadata):
        return "paywall"
    if not metadata.is_article and words < TEASER_WORDS and _share(lines, wording.CONSENT) > 0.2:
        return "consent_wall"
    if metadata.is_video and words < TEASER_WORDS:
        return "video"
    if _is_notice(lines, words, metadata):
        return "no_article"
    if words < MIN_WORDS:
        if _has_player(page):
            return "video"
        return "consent_wall" if wording.CONSENT.search(_shown(page)) else "no_article"
    if words < BRIEF_WORDS and len(lines) <= 2 and _has_player(page):
        return "video"
    return "no_article" if _is_index(lines, page, metadata) else None


def _is_teaser(text: str, words: int, page: HtmlElement, metadata: Metadata) -> bool:
    """The shorter the text, the less it takes to show that the rest is held back."""
    is_cut = breaks_off(text)
    if metadata.is_paid and (is_cut or words < BRIEF_WORDS):
        return True
    if wording.PAYWALL.search(_lowered(text[-400:])):
        return True
    if words >= TEASER_WORDS and not is_cut:
        return False
    # The extractor drops most walls as boilerplate, so look at all that a reader would see.
    shown = _shown(page)
    if wording.PAYWALL.search(shown):
        return True
    if is_cut and MIN_WORDS <= words < BRIEF_WORDS:
        return True
    is_suspect = is_cut or metadata.is_paid or MIN_WORDS / 2 <= words < BRIEF_WORDS
    return is_suspect and wording.SUBSCRIPTION_OFFER.search(shown) is not None


def _lowered(text: str) -> str:
    return text[:_MAX_SHOWN].lower().replace("’", "'")


def _shown(page: HtmlElement) -> str:
    return _lowered(" ".join(" ".join(page.xpath(_SHOWN_TEXT)).split()))


def _share(lines: list[str], pattern: re.Pattern[str]) -> float:
    """How much of the text's opening is in paragraphs that have this wording."""
    opening = [line[:600] for line in lines[:8]]
    return sum(len(line) for line in opening if pattern.search(line)) / (
        sum(map(len, opening)) or 1
    )


def _is_notice(lines: list[str], words: int, metadata: Metadata) -> bool:
    """An error, a challenge or a login form, served as if it were the page."""
    if metadata.is_article and words >= BRIEF_WORDS:
        return False
    if wording.NOT_AN_ARTICLE.search(_lowered(metadata.title)):
        return True
    share = _share(lines, wording.NOT_AN_ARTICLE)
    return share > (0 if words < BRIEF_WORDS and not metadata.is_article else 0.3)


def _has_player(page: HtmlElement) -> bool:
    return page.find(".//video") is not None or any(
        _PLAYER.search(frame.get("src", "")) for frame in page.iter("iframe")
    )


def _is_index(lines: list[str], page: HtmlElement, metadata: Metadata) -> bool:
    """Headlines and blurbs of other pages."""
    if metadata.is_article:
        return False
    if metadata.is_listing:
        return True
    prose = sum(len(line) for line in lines if len(line) > 200 or _SENTENCE_END.search(line))
    if prose < 0.25 * sum(map(len, lines)) and not metadata.published:
        return True
    headlines = page.xpath("//h2[.//a or parent::a] | //h3[.//a or parent::a]")
    long_paragraphs = sum(len(line) > 300 for line in lines)
    return len(headlines) >= max(5, len(lines) / 2.5) and not (
        long_paragraphs or len(page.findall(".//article")) == 1
    )
