"""Keeps the search index current, and routes documents by asking it each desk's rule."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from newsdesk.config.desks import Desk, read_desks, read_mutes
from newsdesk.engines.local import batched
from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint
from newsdesk.graph.stage import BATCH_SIZE, Stage
from newsdesk.query.index import index_terms
from newsdesk.query.nodes import Query
from newsdesk.reading.documents import Copies, DocumentReader
from newsdesk.reading.matching import Hit, Matcher, Mute
from newsdesk.reading.warnings import warnings_about
from newsdesk.records import Field, Searchable
from newsdesk.store import desks as store
from newsdesk.store import findings, search

MODEL_PARAMETERS = ("sentence_model", "multilingual_model")


def route_documents(stage: Stage, fields: Sequence[Field]) -> None:
    db = stage.db
    with db.transaction():
        findings.save_fields(db, fields)
    reader = DocumentReader(stage.model, stage.profile.zone)
    router = Router(stage, reader)

    def start_over() -> None:
        search.reset_index(db)
        for desk in store.stored_desks(db):
            store.remove_desk(db, desk.name)

    def write(document_ids: list[int], rows: list[search.IndexRow]) -> None:
        search.reindex(db, document_ids, rows)
        router.route_again(document_ids)

    has_index = bool(db.columns("nd_search_index"))  # `newsdesk move` leaves it behind
    queue = stage.queue(str(reader.zone), reader.fields, reset=start_over, everything=not has_index)
    router.drop_changed_desks()
    stage.drain(
        queue,
        _index_rows,
        write,
        prepare=lambda _, documents: reader.searchables(documents),
        notify=["site"],
    )
    router.apply_new_rules()
    for rule, place in router.rules:  # only now does the index know every publisher
        for warning in warnings_about(rule, reader):
            stage.warn(f"{place}: {warning}")


class Router:
    """A desk whose rule cannot be decided, for want of a model, stays empty until it can."""

    def __init__(self, stage: Stage, reader: DocumentReader) -> None:
        self.stage, self.db, self.reader = stage, stage.db, reader
        self.desks = read_desks(stage.profile.config_dir)
        self.rules: list[tuple[Query, str]] = []  # each with its place
        self.matchers = {
            d.name: Matcher(self._parse(d.match, d.place, d.name), reader, stage.progress)
            for d in self.desks
        }
        self.mutes = [self._parse(*rule) for rule in read_mutes(stage.profile.config_dir)]
        self.mute = Mute(self.mutes, reader)
        self.mute.without_muted({})  # a mute that cannot be decided concerns every desk
        self.applied: list[Desk] = []
        self.failures: dict[str, str] = {}

    def drop_changed_desks(self) -> None:
        signatures = store.signatures(self.db)
        self.applied = [d for d in self.desks if signatures.get(d.name) == self._signature(d)]
        for name in signatures.keys() - {desk.name for desk in self.applied}:
            store.remove_desk(self.db, name)

    def route_again(self, document_ids: list[int]) -> None:
        if not (desks := [desk for desk in self.applied if desk.name not in self.failures]):
            return
        canonical_ids = findings.canonical_ids(self.db, document_ids)
        store.unroute(self.db, canonical_ids + document_ids)  # removed ones are in no log
        queries = [self.matchers[desk.name].for_index for desk in desks]
        found = search.matches_among(self.db, queries, canonical_ids)
        copies = self._copies([row[1] for candidates in found for row in candidates])
        for desk, candidates in zip(desks, found, strict=True):
            with self._alone(desk):
                self._route(desk, self.matchers[desk.name].hits(candidates, copies))

    def apply_new_rules(self) -> None:
        for position, desk in enumerate(self.desks):
            with self.db.transaction():
                if desk not in self.applied:
                    with self._alone(desk):
                        self._route_history(desk)
                error = self.failures.get(desk.name, "")
                signature = "" if error else self._signature(desk)
                store.save_desk(self.db, desk._replace(error=error), position, signature)
        store.save_mutes(self.db, [query.text for query in self.mutes])

    def _route_history(self, desk: Desk) -> None:
        matcher = self.matchers[desk.name]
        matcher.hits([], {})  # a missing model shows also where there is no document yet
        for batch in batched(matcher.candidates(), BATCH_SIZE):
            self.stage.progress(f"applying the rule of {desk.name} to all history")
            self._route(desk, matcher.hits(batch, self._copies([row[1] for row in batch])))

    def _copies(self, canonical_ids: list[int]) -> Copies:
        return self.mute.without_muted(self.reader.copies(canonical_ids))

    def _route(self, desk: Desk, hits: list[Hit]) -> None:
        routings = [
            store.Routing(
                desk.name, d.canonical_id, d.document_id, d.published, d.dated,
                hit.shown.day, hit.relevance, *hit.reason,
            )
            for hit in hits
            for d in [hit.shown.document]
        ]  # fmt: skip
        store.route(self.db, routings)

    def _signature(self, desk: Desk) -> str:
        """Changes with anything that decides what is on the desk."""
        matchers = [self.matchers[desk.name], *self.mute.matchers]
        models = [self.stage.profile.parameters.get(name) for name in MODEL_PARAMETERS]
        return fingerprint([(m.query.root, m.is_exact or models) for m in matchers])

    @contextmanager
    def _alone(self, desk: Desk) -> Iterator[None]:
        try:
            yield
        except NewsdeskError as error:
            self.failures[desk.name] = str(error)
            self.stage.warn(f"{desk.place}: the desk {desk.name} stays empty. {error}")
            store.remove_desk(self.db, desk.name)

    def _parse(self, rule: str, place: str, of_desk: str = "") -> Query:
        try:
            query = self.reader.parse_rule(rule, {d.name: d.match for d in self.desks}, of_desk)
        except NewsdeskError as error:
            raise NewsdeskError(f"{place}: {error}") from None
        self.rules.append((query, place))
        return query


def _index_rows(items: list[Searchable]) -> list[search.IndexRow]:
    return [
        search.IndexRow(
            item.document.published,
            item.document.document_id,
            item.document.canonical_id,
            item.day,
            item.document.dated,
            item.document.source,
            item.document.language or "und",
            *index_terms(item),
        )
        for item in items
    ]
