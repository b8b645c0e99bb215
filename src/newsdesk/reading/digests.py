"""What a desk's next digest holds for one destination."""

from collections.abc import Mapping

from newsdesk import clock
from newsdesk.analysis.stories.turns import turns_in
from newsdesk.config.desks import Desk
from newsdesk.files import file_name
from newsdesk.reading.cards import card_of
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader
from newsdesk.records import Span
from newsdesk.render.views import DigestItem, Story
from newsdesk.store import digests as store
from newsdesk.store.database import Database
from newsdesk.store.desks import Routing, routed, routed_in_stories
from newsdesk.store.story_lists import places

FIRST_DIGEST_DAYS = 1
LATE_DAYS = 7  # a document older than this when it arrives is an archive's, not news
MAX_RELATED = 8  # developments under one headline. More of them get an item of their own


def next_digest(reader: DocumentReader, desk: Desk, delivery: store.Delivery) -> list[DigestItem]:
    """Each story that has a matching development which was not sent, the most important first.

    What was sent is remembered by development, so it survives merges, `-f` and new rules.
    """
    db = reader.db
    if not (newest := reader.model.newest()):
        return []
    routings = _routings(db, desk, delivery, newest)
    arrived = _arrived(db, delivery, routings, newest)
    stories = StoryReader(reader, newest).matched_developments(routings)
    everything = places(db, [story[0].story_id for story in stories if story[0].story_id])
    sent = store.sent_developments(db, delivery, [id_ for _, id_ in everything.values()])
    sent_stories = {story_id for story_id, id_ in everything.values() if id_ in sent}
    loose = [story[0].headline.canonical_id for story in stories if not story[0].story_id]
    arrived -= store.sent_documents(db, delivery, loose)

    items = []
    for developments in stories:
        is_update = developments[0].story_id in sent_stories
        new = [
            d
            for d in developments
            if not _was_sent(d, sent)
            and (not is_update or d.is_report or turns_in(d.headline.title).reported)
            and any(h.why is not None and h.canonical_id in arrived for h in d.headlines)
        ]
        new.sort(key=lambda development: -development.importance)
        for start in range(0, len(new), MAX_RELATED + 1):
            card = card_of(new[start : start + MAX_RELATED + 1])
            items.append(DigestItem(card, is_update, _link(db.profile.site_url, desk, card)))
    items.sort(
        key=lambda i: (i.story.is_mention, not i.story.headline.priority, -i.story.importance)
    )
    return [i._replace(is_brief=n >= desk.limit or i.story.is_mention) for n, i in enumerate(items)]


def _was_sent(development: Story, sent: Mapping[int, bool]) -> bool:
    """One that went out as a mere mention goes out again when it becomes a subject."""
    was_subject = sent.get(development.development_id or 0)
    return was_subject is not None and (was_subject or development.is_mention)


def _routings(db: Database, desk: Desk, delivery: store.Delivery, newest: str) -> list[Routing]:
    before = clock.shifted(newest, seconds=1)
    if delivery.newest:
        span = Span(clock.shifted(min(delivery.newest, newest), days=-LATE_DAYS), before)
        return routed_in_stories(db, desk.name, span, store.stories_touched(db, delivery))
    since = clock.shifted(newest, days=-FIRST_DIGEST_DAYS)
    if delivery.error and delivery.checked:  # one that keeps failing starts where it would have
        since = clock.shifted(since, seconds=-clock.seconds_between(delivery.checked, clock.now()))
    return routed(db, desk.name, Span(since, before))


def _arrived(
    db: Database, delivery: store.Delivery, routings: list[Routing], newest: str
) -> set[int]:
    """A late summary may be what matches the rule. Older ones are a backlog being worked off."""
    recently = clock.shifted(delivery.newest or newest, days=-FIRST_DIGEST_DAYS)
    recent_ids = [r.document_id for r in routings if r.published >= recently]
    arrived = store.arrived_since(db, delivery, [r.document_id for r in routings])
    return arrived | store.summarised_since(db, delivery, recent_ids)


def _link(site_url: str, desk: Desk, story: Story) -> str | None:
    if not site_url:
        return story.headline.link
    if story.has_page:
        return f"{site_url}stories/{story.story_id}.html"
    anchor = f"#s{story.story_id}" if story.story_id else ""
    return f"{site_url}desks/{file_name(desk.name)}.html{anchor}"
