"""What a source's recent behaviour says about it, in words that tell the user what to do."""

from collections.abc import Sequence
from itertools import pairwise

from newsdesk import clock
from newsdesk.config.urls import is_reddit

RHYTHM_ENTRIES = 30
QUIET_FACTOR = 3  # times the longest recent pause
MIN_QUIET_DAYS = 3  # a weekend is not news
QUIET_DAYS_WITHOUT_RHYTHM = 90
GAP_NOTICE_DAYS = 3
GAP_WORDS = "entries may have been missed"
ADVICE = {
    401: "Check the credentials in its URL.",
    403: "The site refuses feed readers, or wants credentials.",
    404: "Find its new address with `newsdesk add SITE`.",
    410: "The publisher has withdrawn it: remove it from sources.yaml.",
}
IF_IT_LASTS = "Try again later. If it lasts, open the address in a browser to see if it has moved."


def quiet_notice(latest_dates: Sequence[str], now: str, advice: str | None = None) -> str | None:
    """Says so if a feed, given its latest dates, newest first, is unusually long silent."""
    if not latest_dates:
        return None
    pauses = [clock.seconds_between(b, a) / 86_400 for a, b in pairwise(latest_dates) if a != b]
    usual = QUIET_FACTOR * max(pauses) if len(pauses) >= 2 else QUIET_DAYS_WITHOUT_RHYTHM
    days = clock.seconds_between(latest_dates[0], now) / 86_400
    if days <= max(usual, MIN_QUIET_DAYS):
        return None
    advice = advice or "Check whether the site has a newer feed."
    return f"nothing new since {latest_dates[0][:10]}, which is unusual for it. {advice}"


def gap_notice(last_gap: str | None, now: str) -> str | None:
    if not last_gap or last_gap < clock.shifted(now, days=-GAP_NOTICE_DAYS):
        return None
    return f"{GAP_WORDS}: the poll of {last_gap} shared none with the one before. Run more often."


def with_advice(cause: str, http_status: int | None, url: str | None) -> str:
    if url and is_reddit(url):
        return (
            f"{cause} Reddit is reported to have withdrawn its public feeds: that may be the cause."
        )
    if http_status in ADVICE:
        return f"{cause} {ADVICE[http_status]}"
    has_advice = ". " in cause or "sources.yaml" in cause
    return cause if has_advice else f"{cause} {IF_IT_LASTS}"
