"""What pages and digests show, as plain values."""

from collections.abc import Mapping
from typing import NamedTuple

from newsdesk.records import SUBJECT, Reason


class Headline(NamedTuple):
    document_id: int
    canonical_id: int
    title: str
    link: str | None
    discussion: str | None
    source: str
    outlet: str  # as shown
    publisher: str | None  # as counted
    published: str
    dated: bool  # or else `published` is only the time of arrival
    day: str  # on which it was news, and empty if that is unknown
    language: str | None
    lead: str  # the summary where there is one
    about: str  # a post's author, or a review's item and rating
    summary_method: str | None
    page_day: str | None  # what its page says, where the feed gave no date
    priority: bool
    item: str | None  # what a review is about
    why: Reason | None = None  # where it matched a rule or a search
    relevance: float = 1


class Period(NamedTuple):
    """Days in the project's time zone, both included."""

    first_day: str
    last_day: str


class Page(NamedTuple):
    path: str
    template: str
    values: Mapping[str, object]


class Pager(NamedTuple):
    previous: str | None  # a link
    next: str | None
    label: str
    next_label: str = "Next"


class Story(NamedTuple):
    """One development of a story. As a card, it also lists the story's other developments."""

    story_id: int | None  # None for a document in no story, such as a review
    development_id: int | None
    headline: Headline
    others: list[Headline]  # the rest of the development's documents, oldest first
    outlets: int
    coverage: str  # in words
    importance: float
    day: str  # on a desk, of its latest match
    began: str  # the time of its first report
    is_report: bool  # and not only explainers or galleries
    related: tuple["Story", ...] = ()  # the latest first
    has_page: bool = False  # the story has more than one document
    languages: tuple[str, ...] = ()  # of the whole story

    @property
    def headlines(self) -> list[Headline]:
        return [self.headline, *self.others]

    @property
    def is_mention(self) -> bool:
        return self.headline.relevance < SUBJECT

    @property
    def explained(self) -> Headline:
        """Whose text stands under the headline: its own, unless only another has a summary."""
        newest_first = (self.headline, *reversed(self.others))
        readable = (h for h in newest_first if h.language == self.headline.language)
        return next((h for h in readable if h.summary_method), self.headline)


class Missed(NamedTuple):
    """The names of the sources whose news may be incomplete."""

    failing: list[str]
    stale: list[str]
    gaps: list[str]


class DigestItem(NamedTuple):
    story: Story  # with only the developments that are sent
    is_update: bool
    link: str | None
    is_brief: bool = False
