"""The pages about sources: one each, and their directory."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from newsdesk import clock
from newsdesk.files import file_name
from newsdesk.reading.documents import DocumentReader
from newsdesk.records import Span
from newsdesk.render.views import Page, Period
from newsdesk.site import periods
from newsdesk.site.paths import cloud_path
from newsdesk.site.publisher import Publisher, paged
from newsdesk.store import figures, findings

LATEST_HEADLINES = 50
LATEST_EDITS = 30
EDITS_AMONG = 2_000
ROWS_PER_PAGE = 300
SECTION = "source "


def publish_sources(
    site: Publisher, reader: DocumentReader, period: Period, health: list[figures.SourceHealth]
) -> None:
    known = {name.removeprefix(SECTION) for name in site.written if name.startswith(SECTION)}
    newest = {source: reader.model.newest([source]) for source in known | site.changed_sources}
    days = {source: clock.local_day(time, reader.zone) for source, time in newest.items() if time}
    status_of = {row.source: row.status for row in health}
    all_time = cache(partial(findings.documents_by_source, reader.db))
    for source in days:
        cloud = cloud_path(source)
        values: dict[str, object] = {
            "title": reader.sources[source].display_title or reader.sources[source].title,
            "status": status_of.get(source),
            "cloud": cloud if (site.stage.profile.output_dir / cloud).exists() else None,
        }
        own_period = periods.period_of(newest[source], reader.zone, site.stage.chosen_days)
        build = partial(
            _source_page, reader, source, own_period, site.span(own_period), values, all_time
        )
        site.section(
            SECTION + source,
            (values, own_period, reader.sources[source]),
            source in site.changed_sources,
            build,
        )

    listed = [
        (source, source, reader.sources[source].display_title or reader.sources[source].title)
        for source in sorted(days, key=str.lower)
    ]
    directory = partial(
        paged,
        "sources/index.html",
        "directory.html",
        listed,
        ROWS_PER_PAGE,
        title="Sources",
        period=period,
    )
    site.section("sources", (listed, period), False, directory)


def _source_page(
    reader: DocumentReader,
    source: str,
    period: Period,
    span: Span,
    values: dict[str, object],
    all_time: Callable[[], dict[str, int]],
) -> Iterator[Page]:
    listed = reader.model.listed([source], span)
    ids = [document.document_id for document in listed]
    latest = {d.document_id: d for d in reader.model.documents(ids[:LATEST_HEADLINES])}
    wordings = findings.wordings(reader.db, ids[:EDITS_AMONG])
    yield Page(
        f"sources/{file_name(source)}.html",
        "source.html",
        {
            **values,
            "source": source,
            "period": period,
            "total": len(ids),
            "all_time": all_time().get(source, 0),
            "days": len(periods.days_of(period)),
            "items": reader.headlines([latest[id_] for id_ in ids[:LATEST_HEADLINES]]),
            "per_day": figures.source_days(reader.db, source, periods.days_of(period)),
            "averages": figures.title_averages(reader.db, source),
            "edits": [wordings[id_] for id_ in ids if id_ in wordings][:LATEST_EDITS],
        },
    )
