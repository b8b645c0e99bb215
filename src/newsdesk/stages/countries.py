"""Tags documents with countries."""

from newsdesk.records import Searchable
from newsdesk.stages.context import Stage
from newsdesk.stages.shelf import Shelf
from newsdesk.store.results import ResultTable


def tag_documents(stage: Stage) -> None:
    table = ResultTable(stage.db, "f_document_countries")
    shelf = Shelf(stage.model, stage.profile.zone)
    queue = stage.queue(reset=table.reset)
    stage.drain(queue, country_rows, table.replace, prepare=shelf.searchables, notify=["desks"])


def country_rows(items: list[Searchable]) -> list[tuple[int, str, str, str]]:
    from newsdesk.analysis.countries.tagging import tag_countries

    return [
        (d.document_id, *tag)
        for d, item in ((item.document, item) for item in items)
        for tag in tag_countries(
            d.title, f"{d.text}\n{item.summary.text}", item.categories, d.language
        )
    ]
