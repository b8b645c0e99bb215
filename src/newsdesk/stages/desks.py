"""Keeps the search index current, and routes documents by asking it each desk's rule."""

from collections.abc import Sequence

from newsdesk.config.desks import Desk, read_desks
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import BATCH_SIZE, Stage
from newsdesk.query.index import index_terms
from newsdesk.query.nodes import Query
from newsdesk.reading.documents import DocumentReader, explain_matches
from newsdesk.reading.search import unknown_sources
from newsdesk.records import Field, Searchable
from newsdesk.store import desks as store
from newsdesk.store import findings, search

Rules = dict[str, Query]


def route_documents(stage: Stage, fields: Sequence[Field]) -> None:
    db = stage.db
    with db.transaction():
        findings.save_fields(db, fields)
    desks = read_desks(stage.profile.config_dir)
    reader = DocumentReader(stage.model, stage.profile.zone)
    rules = {desk.name: _parse(stage, desk, reader) for desk in desks}

    def start_over() -> None:
        search.reset_index(db)
        for desk in store.stored_desks(db):
            store.remove_desk(db, desk.name)

    has_index = bool(db.columns("nd_search_index"))  # `newsdesk move` leaves it behind
    queue = stage.queue(str(reader.zone), reader.fields, reset=start_over, everything=not has_index)
    applied: Rules = {}
    for desk in store.stored_desks(db):
        if desk.name in rules and rules[desk.name].text == desk.match:
            applied[desk.name] = rules[desk.name]
        else:
            store.remove_desk(db, desk.name)

    def write(document_ids: list[int], rows: list[search.IndexRow]) -> None:
        search.reindex(db, document_ids, rows)
        if applied:
            canonical_ids = findings.canonical_ids(db, document_ids)
            store.unroute(db, canonical_ids + document_ids)  # removed ones are in no log
            _route(reader, applied, search.matches_among(db, list(applied.values()), canonical_ids))

    stage.drain(
        queue,
        _index_rows,
        write,
        prepare=lambda _, documents: reader.searchables(documents),
        notify=["site"],
    )

    for position, desk in enumerate(desks):
        with db.transaction():
            if desk.name not in applied:
                stage.progress(f"applying the rule of {desk.name} to all history")
                _route_history(reader, desk.name, rules[desk.name])
            store.save_desk(db, desk._replace(match=rules[desk.name].text), position)


def _parse(stage: Stage, desk: Desk, reader: DocumentReader) -> Query:
    try:
        query = reader.parse(desk.match)
    except NewsdeskError as error:
        raise NewsdeskError(f"{desk.place}: {error}") from None
    for warning in unknown_sources(query, reader):
        stage.warn(f"{desk.place}: {warning}")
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
            *index_terms(item),
        )
        for item in items
    ]


def _route_history(reader: DocumentReader, name: str, rule: Query) -> None:
    for matches in search.matches(reader.db, rule, BATCH_SIZE):
        _route(reader, {name: rule}, [[match[:2] for match in matches]])


def _route(reader: DocumentReader, rules: Rules, matches: list[list[tuple[int, int]]]) -> None:
    copies = reader.copies(canonical_id for found in matches for _, canonical_id in found)
    routings = [
        store.Routing(
            name, d.canonical_id, hit.evidence, d.document_id, d.published, d.dated, hit.shown.day
        )
        for (name, rule), found in zip(rules.items(), matches, strict=True)
        for hit in explain_matches(rule, found, copies)
        for d in [hit.shown.document]
    ]
    store.route(reader.db, routings)
