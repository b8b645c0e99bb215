"""An outlet's name as a reader would say it, from the title that its feed gives itself."""

import re
from functools import lru_cache

from newsdesk.analysis.publishers import is_name_of, site_of

MAX_NAME_WORDS = 6
_SEPARATOR = re.compile(r"\s+[-–—|/>»·]+\s*|\s*[|»]\s*|\s*:\s+")
_TECHNICAL = re.compile(r"\b(?:rss|atom|xml|feeds?)\b", re.IGNORECASE)
_SECTION = re.compile(
    r"(?:(?:top|latest|breaking|all|home|front|page|news|stories|headlines|articles|world|and"
    r"|international|business|politics|sport|tech|technology|science|culture)\b\W*)*",
    re.IGNORECASE,
)


def outlet_name(feed_title: str, link: str | None) -> str | None:
    """None if neither the title nor the site of one of its articles says anything."""
    site = site_of(link)
    return _outlet_name(feed_title, site and f"https://{site}") or site


@lru_cache(maxsize=2**12)
def _outlet_name(feed_title: str, home: str | None) -> str | None:
    parts = [_TECHNICAL.sub("", part).split() for part in _SEPARATOR.split(feed_title)]
    for words in parts:
        for length in range(min(len(words), MAX_NAME_WORDS), 0, -1):
            if is_name_of(name := " ".join(words[:length]), home):
                return name
    # One word that is not the site's name is a section, such as "Asia".
    names = (" ".join(words) for words in parts if len(words) > 1 or not home)
    return next((name for name in names if not _SECTION.fullmatch(name)), None)
