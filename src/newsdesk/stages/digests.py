"""Sends each desk's new stories to its destinations, when they are due."""

from collections.abc import Collection, Sequence

from newsdesk import clock
from newsdesk.config.desks import Desk, read_desks
from newsdesk.config.urls import environment, expand
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.graph.stage import Stage
from newsdesk.reading.digests import next_digest
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import possibly_missed
from newsdesk.store import digests as store
from newsdesk.store.database import Database
from newsdesk.store.desks import stored_desks
from newsdesk.store.figures import feed_health
from newsdesk.store.queue import log_position
from newsdesk.store.stories import Backlog
from newsdesk.store.summaries import last_attempt_id


def send_digests(stage: Stage) -> int:
    """Returns the number sent."""
    sent = 0
    db, now = stage.db, clock.now()
    desks = read_desks(stage.profile.config_dir)
    _follow_edits(db, desks)
    known = store.deliveries(db)
    applied = {desk.name for desk in stored_desks(db) if not desk.error}
    version_id = None if Backlog(db) else log_position(db, ("desks", "stories"))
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
    reader = DocumentReader(stage.model, stage.profile.zone)
    if items := next_digest(reader, desk, delivery):
        from newsdesk.render.delivery import deliver
        from newsdesk.render.digest import Digest

        def warn(text: str) -> None:
            stage.warn(f"{desk.name}, delivery {number}: {text}")

        digest = Digest(
            desk, items, possibly_missed(feed_health(stage.db), reader), stage.profile.zone
        )
        for part, refused in deliver(url, is_included, digest.subject, items, digest.render, warn):
            sent = [
                store.Sent(
                    headline.canonical_id, d.outlets, d.development_id, int(not d.is_mention)
                )
                for item in part
                for d in (item.story, *item.story.related)
                for headline in d.headlines
            ]
            with stage.db.transaction():
                for recipient, cause in refused:
                    own = delivery._replace(recipient=recipient)
                    store.hand_over(
                        stage.db, delivery, _failed(stage, own, f"delivery {number}: {cause}")
                    )
                store.log_message(stage.db, delivery, sent)
            was_sent = True
    newest = stage.model.newest()
    done = store.Delivery(*delivery.key, clock.now(), version_id, last_attempt_id(stage.db), newest)
    store.save(stage.db, done)
    return was_sent
