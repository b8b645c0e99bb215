"""Sends each desk's new stories to its destinations, when they are due."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from newsdesk import clock
from newsdesk.analysis.ranking import has_clearly_grown
from newsdesk.config.desks import Desk, read_desks
from newsdesk.config.urls import environment, expand
from newsdesk.errors import NewsdeskError
from newsdesk.files import file_name, fingerprint
from newsdesk.graph.stage import Stage
from newsdesk.phrasing import counted
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader, possibly_missed
from newsdesk.records import Span
from newsdesk.render.views import Page, Story
from newsdesk.store import digests as store
from newsdesk.store.database import Database
from newsdesk.store.desks import routed, routed_in_stories, stored_desks
from newsdesk.store.figures import feed_health
from newsdesk.store.queue import log_position
from newsdesk.store.summaries import last_attempt_id

FIRST_DIGEST_DAYS = 1
LATE_DAYS = 7  # a document older than this when it arrives is an archive's, not news


class DigestItem(NamedTuple):
    story: Story
    is_update: bool
    link: str | None


def send_digests(stage: Stage) -> int:
    """Returns the number sent."""
    sent = 0
    db, now = stage.db, clock.now()
    desks = read_desks(stage.profile.config_dir)
    _follow_edits(db, desks)
    known = store.deliveries(db)
    applied = {desk.name for desk in stored_desks(db)}
    version_id = log_position(db, ("desks", "stories"))
    for desk in desks:
        for number, url in enumerate(desk.deliver, 1):
            key = (desk.name, fingerprint(url))
            whole = known.pop((*key, ""), store.Delivery(*key))
            apart = [known.pop(k) for k in list(known) if k[:2] == key]
            if desk.name not in applied or version_id is None:
                stage.warn(f"{desk.name}: the digest waits until desks and stories have run.")
                continue
            for delivery in (whole, *apart):
                if delivery.error or desk.schedule.is_due(
                    delivery.checked, now, stage.profile.zone
                ):
                    try:
                        sent += _send(stage, desk, number, delivery, apart, version_id)
                    except NewsdeskError as error:
                        store.save(db, _failed(stage, delivery, f"delivery {number}: {error}"))
                elif not delivery.checked:
                    store.save(db, delivery._replace(checked=now))
    for removed in known.values():
        if removed.checked:
            store.save(db, removed._replace(checked=None, error=None))
    return sent


def _follow_edits(db: Database, desks: Sequence[Desk]) -> None:
    """A new destination that replaces exactly one, of its desk or with its URL, is that one."""
    known = store.deliveries(db)
    listed = {(desk.name, fingerprint(url), "") for desk in desks for url in desk.deliver}
    gone = [
        old for key, old in known.items() if key not in listed and old.checked and not old.recipient
    ]
    for desk, destination, _ in sorted(listed - known.keys()):
        replaced = [old for old in gone if old.desk == desk or old.destination == destination]
        if len(replaced) == 1:
            [old] = replaced
            with db.transaction():
                for row in known.values():
                    if (row.desk, row.destination) == (old.desk, old.destination):
                        store.hand_over(db, row, row._replace(desk=desk, destination=destination))


def _failed(stage: Stage, delivery: store.Delivery, cause: str) -> store.Delivery:
    stage.warn(f"{delivery.desk}, {cause} The next run tries again.")
    return delivery._replace(checked=delivery.checked or clock.now(), error=cause)


def _send(
    stage: Stage,
    desk: Desk,
    number: int,
    delivery: store.Delivery,
    apart: Collection[store.Delivery],
    version_id: int,
) -> bool:
    """`apart` are the rows of the URL's recipients that have one of their own."""

    def is_included(recipient: str) -> bool:
        if delivery.recipient:
            return recipient == delivery.recipient
        return all(row.recipient != recipient for row in apart)

    url = expand(desk.deliver[number - 1], environment())
    was_sent = False
    newest = stage.model.newest()
    items = _news(stage, desk, delivery, newest) if newest else []
    if items:
        from newsdesk.render.delivery import deliver
        from newsdesk.render.pages import Renderer

        renderer = Renderer(stage.profile.zone, [])
        missed = possibly_missed(feed_health(stage.db))

        def render(ending: str, part: Sequence[DigestItem]) -> str:
            values = {"desk": desk, "items": part, "missed": part[0] is items[0] and missed}
            return renderer.render(Page("", f"digest.{ending}", values))

        def warn(text: str) -> None:
            stage.warn(f"{desk.name}, delivery {number}: {text}")

        title = f"{desk.title}: {counted(len(items), 'story', 'stories')}"
        for part, refused in deliver(url, is_included, title, items, render, warn=warn):
            sent = [
                (id_, item.story.outlets) for item in part for id_ in _canonical_ids(item.story)
            ]
            with stage.db.transaction():
                for recipient, cause in refused:
                    own = delivery._replace(recipient=recipient)
                    store.hand_over(
                        stage.db, delivery, _failed(stage, own, f"delivery {number}: {cause}")
                    )
                store.log_message(stage.db, delivery, sent)
            was_sent = True
    done = store.Delivery(*delivery.key, clock.now(), version_id, last_attempt_id(stage.db), newest)
    store.save(stage.db, done)
    return was_sent


def _news(stage: Stage, desk: Desk, delivery: store.Delivery, newest: str) -> list[DigestItem]:
    """What was sent is remembered by document, so it survives merges, `-f` and new rules."""
    if delivery.newest:
        since = clock.shifted(min(delivery.newest, newest), days=-LATE_DAYS)
    else:  # a first digest that keeps failing still starts where it would have
        waited = (
            clock.seconds_between(delivery.checked, clock.now())
            if delivery.error and delivery.checked
            else 0
        )
        since = clock.shifted(newest, days=-FIRST_DIGEST_DAYS, seconds=-waited)
    span = Span(since, clock.shifted(newest, seconds=1))
    if delivery.newest:
        touched = store.stories_touched(stage.db, delivery)
        routings = routed_in_stories(stage.db, desk.name, span, touched)
    else:
        routings = routed(stage.db, desk.name, span)
    arrived = store.arrived_since(stage.db, delivery, [r.document_id for r in routings])
    # A late summary may be what matches the rule. Older ones are a backlog being worked off.
    recently = clock.shifted(delivery.newest or newest, days=-FIRST_DIGEST_DAYS)
    recent_ids = [r.document_id for r in routings if r.published >= recently]
    arrived |= store.summarised_since(stage.db, delivery, recent_ids)
    stories = StoryReader(DocumentReader(stage.model, stage.profile.zone), newest).on_desk(routings)
    sent = store.outlets_when_sent(
        stage.db, delivery, [i for s in stories for i in _canonical_ids(s)]
    )
    items = []
    for story in stories:
        ids = _canonical_ids(story)
        outlets_then = max(sent.get(id_, 0) for id_ in ids)
        if (
            has_clearly_grown(outlets_then, story.outlets)
            if outlets_then
            else arrived.intersection(ids)
        ):
            items.append(
                DigestItem(story, outlets_then > 0, _link(stage.profile.site_url, desk, story))
            )
    return sorted(items, key=lambda item: item.story.is_mention)


def _canonical_ids(story: Story) -> list[int]:
    return [headline.canonical_id for headline in (story.headline, *story.others)]


def _link(site_url: str, desk: Desk, story: Story) -> str | None:
    if not site_url:
        return story.headline.link
    if story.others:
        return f"{site_url}stories/{story.story_id}.html"
    anchor = f"#s{story.story_id}" if story.story_id else ""
    return f"{site_url}desks/{file_name(desk.name)}.html{anchor}"
