"""Tags documents with countries."""

from newsdesk.graph.results import keep_results
from newsdesk.graph.stage import Stage
from newsdesk.records import Document, Summary
from newsdesk.store.summaries import summaries


def tag_documents(stage: Stage) -> None:
    keep_results(
        stage, country_rows, "f_document_countries", prepare=with_summaries, notify=["desks"]
    )


def with_summaries(stage: Stage, documents: list[Document]) -> list[tuple[Document, str]]:
    summary_of = summaries(stage.db, [d.canonical_id for d in documents])
    return [(d, summary_of.get(d.canonical_id, Summary()).text) for d in documents]


def country_rows(documents: list[tuple[Document, str]]) -> list[tuple[object, ...]]:
    from newsdesk.analysis.countries.tagging import tag_countries

    return [
        (d.document_id, *tag)
        for d, summary in documents
        for tag in tag_countries(d.title, f"{d.text}\n{summary}".strip(), d.tags(), d.language)
    ]
