"""Tags documents with countries."""

from newsdesk.graph.results import keep_results
from newsdesk.graph.stage import Stage
from newsdesk.reading.documents import DocumentReader
from newsdesk.records import Document, Searchable


def tag_documents(stage: Stage) -> None:
    keep_results(
        stage, country_rows, "f_document_countries", prepare=with_summaries, notify=["desks"]
    )


def with_summaries(stage: Stage, documents: list[Document]) -> list[Searchable]:
    return DocumentReader(stage.model, stage.profile.zone).searchables(documents)


def country_rows(items: list[Searchable]) -> list[tuple[int, str, str, str]]:
    from newsdesk.analysis.countries.tagging import tag_countries

    return [
        (d.document_id, *tag)
        for d, item in ((item.document, item) for item in items)
        for tag in tag_countries(
            d.title, f"{d.text}\n{item.summary.text}", item.categories, d.language
        )
    ]
