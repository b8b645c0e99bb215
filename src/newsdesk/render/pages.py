"""Fills the templates. Everything is escaped, and only http(s) links become links."""

import re
from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from heapq import nlargest
from pathlib import Path
from urllib.parse import quote
from uuid import NAMESPACE_URL, uuid5

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from newsdesk.config.desks import Desk
from newsdesk.controls import without_controls
from newsdesk.files import file_name, unique_file_name
from newsdesk.phrasing import counted
from newsdesk.records import SUBJECT
from newsdesk.render.views import Headline, Missed, Page, Period, Story

TEMPLATES = Path(__file__).with_name("templates")
# Escaping keeps outside text from imitating these.
MADE = "<!--made-->"
SEARCH_TEXT = b"<searched>"
_ONLY_WHERE = re.compile(rb"<!--(live|write) (.*?)-->|<!--static-->.*?<!--/static-->", re.DOTALL)
LEAD_LABELS = {"extractive": "Summary", "bart": "Model-written summary"}
RELATED_SHOWN, RELATED_ON_A_DESK = 3, 15
NOT_XML = re.compile("[\ufffe\uffff]")


class Renderer:
    def __init__(
        self, zone: tzinfo, desks: Sequence[Desk], site_url: str = "", has_items: bool = False
    ) -> None:
        self.zone = zone
        self._environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=lambda name: not (name or "").endswith(".txt"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=lambda value: without_controls(value) if type(value) is str else value,
        )
        self._environment.globals.update(
            desks=desks, site_url=site_url, has_items=has_items, counted=counted
        )
        self._environment.tests.update(mention=lambda headline: headline.relevance < SUBJECT)
        self._environment.filters.update(
            web=lambda link: link if link and link.startswith(("http://", "https://")) else "",
            slug=lambda name: quote(file_name(name)),
            item_slug=lambda name: quote(unique_file_name(name)),
            desk_query=lambda name: f'desk:"{name}"' if re.search(r"\W", name) else f"desk:{name}",
            time=self.time,
            when=self.when,
            lead_label=lambda headline: LEAD_LABELS.get(headline.summary_method, ""),
            local_day=lambda time: f"{self._local(time):%Y-%m-%d}",
            hour=lambda time: f"{self._local(time):%H:%M}",
            day=lambda day: long_day(day) if day else "Undated",
            full_day=lambda day: f"{date.fromisoformat(day):%d %b %Y}".lstrip("0"),
            short_day=lambda day: f"{date.fromisoformat(day):%d %b}".lstrip("0"),
            period=period_in_words,
            languages=languages_in_words,
            with_code=with_code,
            telling=most_telling,
            missed=missed_in_words,
            urn=lambda name: uuid5(NAMESPACE_URL, f"newsdesk:{name}").urn,
        )

    def render(self, page: Page) -> str:
        """The page, with `MADE` still standing in for the time."""
        template = self._environment.get_template(page.template)
        root = "../" * page.path.count("/")
        return NOT_XML.sub("", template.render(root=root, path=page.path, **page.values))

    def dated(self, text: bytes, now: str) -> bytes:
        made = f"{self._local(now):%d %b %Y, %H:%M %Z}".lstrip("0")
        return text.replace(MADE.encode(), made.encode())

    def when(self, headline: Headline) -> str:
        if headline.page_day:
            return long_day(headline.page_day)
        time = self.time(headline.published)
        return time if headline.dated else f"undated, arrived {time}"

    def time(self, time: str) -> str:
        return f"{self._local(time):%d %b %H:%M}".lstrip("0")

    def _local(self, time: str) -> datetime:
        return datetime.fromisoformat(time).astimezone(self.zone)


def as_served(page: bytes, may_write: bool) -> bytes:
    """A page holds what needs the server inside comments, so that it also opens from disk."""

    def shown(part: re.Match[bytes]) -> bytes:
        return part[2] if part[1] == b"live" or (part[1] and may_write) else b""

    return _ONLY_WHERE.sub(shown, page)


def long_day(day: str) -> str:
    when = date.fromisoformat(day)
    return f"{when:%A} {when.day} {when:%B %Y}"


def with_code(text: str) -> Markup:
    """Advice quotes a command between backticks."""
    parts = without_controls(text).split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if n % 2 else part for n, part in enumerate(parts)
    )


def languages_in_words(codes: Sequence[str]) -> str:
    from babel import Locale

    *some, last = sorted(Locale("en").languages.get(code, code) for code in codes)
    return f"Told in {', '.join(some)} and {last}"


def most_telling(card: Story) -> list[Story]:
    """The few of its other developments that a card has room for, the latest first."""
    is_on_desk = card.headline.why is not None
    reports = [d for d in card.related if (d.is_report or is_on_desk) and not d.is_mention]
    chosen = nlargest(
        RELATED_ON_A_DESK if is_on_desk else RELATED_SHOWN,
        reports,
        key=lambda development: development.importance,
    )
    return sorted(chosen, key=lambda development: development.began, reverse=True)


def missed_in_words(missed: Missed) -> str:
    def some(names: list[str]) -> str:
        names = list(dict.fromkeys(names))  # an outlet may have several feeds
        return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")

    labels = ("Failing", "Unusually quiet", "Gaps between polls")
    return " ".join(
        f"{label}: {some(names)}." for label, names in zip(labels, missed, strict=True) if names
    )


def period_in_words(period: Period) -> str:
    first, last = map(date.fromisoformat, period)
    if first == last:
        return long_day(period.last_day)
    start = f"{first.day} {first:%B %Y}".removesuffix(f" {last.year}").removesuffix(f" {last:%B}")
    return f"{start} to {last.day} {last:%B %Y}"
