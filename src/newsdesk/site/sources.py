"""The pages about sources: one each, their directory, and their health."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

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
    for source in days:
        cloud = cloud_path(source)
        values: dict[str, object] = {
            "title": reader.sources[source].display_title or reader.sources[source].title,
            "status": status_of.get(source),
            "cloud": cloud if (site.stage.profile.output_dir / cloud).exists() else None,
        }
        own_period = periods.period_of(newest[source], reader.zone, site.stage.chosen_days)
        build = partial(_source_page, reader, source, own_period, site.span(own_period), values)
        site.section(
            SECTION + source,
            (values, own_period, reader.sources[source]),
            source in site.changed_sources,
            build,
        )

    listed = [
        (source, source, reader.sources[source].title) for source in sorted(days, key=str.lower)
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

    rows = [(r.source, r.status, r.source in days, r.last_published, r.detail) for r in health]
    totals = Counter(status_of.values())
    table = partial(
        paged, "health.html", "health.html", rows, ROWS_PER_PAGE, totals=totals, period=period
    )
    site.section("health", (rows, period), False, table)


def _source_page(
    reader: DocumentReader, source: str, period: Period, span: Span, values: dict[str, object]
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
            "items": reader.headlines([latest[id_] for id_ in ids[:LATEST_HEADLINES]]),
            "per_day": figures.source_days(reader.db, source, periods.days_of(period)),
            "averages": figures.title_averages(reader.db, source),
            "edits": [wordings[id_] for id_ in ids if id_ in wordings][:LATEST_EDITS],
        },
    )
