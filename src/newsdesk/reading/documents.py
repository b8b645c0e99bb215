"""Documents with everything that is known about them, for routing, search and pages."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo

from newsdesk import clock
from newsdesk.analysis.copies import is_discussion, reading_order
from newsdesk.analysis.outlet_names import outlet_name
from newsdesk.analysis.publishers import publisher_of
from newsdesk.analysis.quotes import own_words
from newsdesk.phrasing import lead
from newsdesk.query.nodes import Query
from newsdesk.records import Document, Searchable, Summary
from newsdesk.render.views import Headline
from newsdesk.store import findings
from newsdesk.store.desks import stored_desks
from newsdesk.store.model import Model
from newsdesk.store.summaries import summaries

MAX_OUTLET = 32  # characters
MAX_QUOTED = 20_000  # characters of a post in which to look for its own words

Copies = dict[int, list[Searchable]]


class DocumentReader:
    def __init__(self, model: Model, zone: tzinfo) -> None:
        self.model = model
        self.db = model.db
        self.zone = zone
        self.sources = defaultdict(findings.SourceSettings, findings.source_settings(self.db))
        self.fields = findings.stored_fields(self.db)

    def parse(self, text: str) -> Query:
        """A search, in which this project's own fields and desks are known."""
        from newsdesk.query.parser import Setting, parse_query

        desks = {desk.name: desk.match for desk in stored_desks(self.db)}
        now = datetime.fromisoformat(clock.now()).astimezone(self.zone)
        return parse_query(text, [field.name for field in self.fields], Setting(desks, now))

    def parse_rule(self, text: str, desks: Mapping[str, str], of_desk: str = "") -> Query:
        """A rule that stays, so it cannot count from now. `desks` has each desk's rule."""
        from newsdesk.query.parser import Setting, parse_query

        setting = Setting(desks, within=(of_desk,))
        return parse_query(text, [field.name for field in self.fields], setting)

    def searchables(self, documents: list[Document]) -> list[Searchable]:
        ids = [d.document_id for d in documents]
        found = {field.name: findings.findings_of(self.db, field, ids) for field in self.fields}
        summary_of = summaries(self.db, [d.canonical_id for d in documents])
        return [
            Searchable(
                document=d,
                day=clock.local_day(d.published, self.zone) if d.timely else "",
                summary=summary_of.get(d.canonical_id, Summary()),
                findings={name: of_field[d.document_id] for name, of_field in found.items()},
                categories=d.tags(),
                folders=self.sources[d.source].folders,
            )
            for d in documents
        ]

    def copies(self, canonical_ids: Iterable[int]) -> Copies:
        """Each document's copies, the one to read first."""
        return self.grouped(self.model.copies(canonical_ids))

    def grouped(self, documents: list[Document]) -> Copies:
        copies = defaultdict(list)
        for item in self.searchables(sorted(documents, key=reading_order)):
            copies[item.document.canonical_id].append(item)
        return dict(copies)

    def headline(self, item: Searchable) -> Headline:
        d = item.document
        text = own_words(d.text[:MAX_QUOTED]) if d.kind == "post" else d.text
        title = d.title or lead(text or d.text, 120) or d.link or ""
        opening = item.summary.text or (lead(text) if d.title else "")
        return Headline(
            document_id=d.document_id,
            canonical_id=d.canonical_id,
            title=title,
            link=d.link,
            discussion=d.comments_link if is_discussion(d) else None,
            source=d.source,
            outlet=d.publisher
            or self.outlet(d.source, d.comments_link if is_discussion(d) else d.link),
            publisher=publisher_of(d),
            published=d.published,
            dated=d.dated,
            day=item.day,
            language=d.language,
            lead="" if opening == title else opening,
            about=_about(d),
            summary_method=item.summary.method,
            item=d.item,
            page_day=self._page_day(item),
            priority=self.sources[d.source].priority,
        )

    def outlet(self, source: str, link: str | None = None) -> str:
        """The title that the user gave it, or else a clean one."""
        settings = self.sources[source]
        found = settings.title and outlet_name(settings.title, link)
        return settings.display_title or lead(found or source.replace("_", " "), MAX_OUTLET)

    def _page_day(self, item: Searchable) -> str | None:
        time = item.summary.page_published
        if not time or item.document.dated:
            return None
        # Midnight stands for a page that gives only the day, which no time zone should move.
        return time[:10] if time.endswith("T00:00:00Z") else clock.local_day(time, self.zone)

    def merged_headline(self, copies: list[Searchable]) -> Headline:
        """The copy to read, with the priority of any."""
        priority = any(self.sources[copy.document.source].priority for copy in copies)
        return self.headline(copies[0])._replace(priority=priority)

    def headlines(self, documents: list[Document]) -> list[Headline]:
        return [self.headline(item) for item in self.searchables(documents)]


def _about(document: Document) -> str:
    """What sets a post or a review apart from its neighbours in a list."""
    if document.kind == "news":
        return ""
    rating = None if document.rating is None else f"rated {document.rating:g}"
    return ", ".join(filter(None, [document.item, rating, document.author]))
