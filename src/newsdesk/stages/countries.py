"""Tags documents with countries."""

from newsdesk.records import Document, Searchable
from newsdesk.stages.context import Stage
from newsdesk.stages.shelf import Shelf


def tag_documents(stage: Stage) -> None:
    stage.process(country_rows, "f_document_countries", prepare=with_summaries, notify=["desks"])


def with_summaries(stage: Stage, documents: list[Document]) -> list[Searchable]:
    return Shelf(stage.model, stage.profile.zone).searchables(documents)


def country_rows(items: list[Searchable]) -> list[tuple[int, str, str, str]]:
    from newsdesk.analysis.countries.tagging import tag_countries

    return [
        (d.document_id, *tag)
        for d, item in ((item.document, item) for item in items)
        for tag in tag_countries(
            d.title, f"{d.text}\n{item.summary.text}", item.categories, d.language
        )
    ]
