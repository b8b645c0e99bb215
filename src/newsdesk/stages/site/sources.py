"""The pages about sources: one each, their directory, and their health."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from newsdesk import clock
from newsdesk.files import file_name
from newsdesk.records import Span
from newsdesk.render.views import Page, Period
from newsdesk.stages.clouds import cloud_path
from newsdesk.stages.shelf import Shelf
from newsdesk.stages.site import periods
from newsdesk.stages.site.publisher import Publisher, paged
from newsdesk.store import details
from newsdesk.store.sources import Fetch

LATEST_HEADLINES = 50
LATEST_EDITS = 30
EDITS_AMONG = 2_000
ROWS_PER_PAGE = 300
SECTION = "source "


def publish_sources(site: Publisher, shelf: Shelf, period: Period, fetches: list[Fetch]) -> None:
    known = {name.removeprefix(SECTION) for name in site.written if name.startswith(SECTION)}
    newest = {source: shelf.model.newest([source]) for source in known | site.changed_sources}
    days = {source: clock.local_day(time, shelf.zone) for source, time in newest.items() if time}
    health = {fetch.source: fetch for fetch in fetches}
    for source in days:
        cloud = cloud_path(source)
        values: dict[str, object] = {
            "title": shelf.sources[source].title,
            "status": health[source].status if source in health else None,
            "cloud": cloud if (site.stage.profile.output_dir / cloud).exists() else None,
        }
        own_period = periods.period_of(newest[source], shelf.zone, site.stage.chosen_days)
        build = partial(_source_page, shelf, source, own_period, site.span(own_period), values)
        site.section(
            SECTION + source,
            (values, own_period, shelf.sources[source]),
            source in site.changed_sources,
            build,
        )

    listed = [
        (source, source, shelf.sources[source].title) for source in sorted(days, key=str.lower)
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

    dates = {source: shelf.model.newest_dated([source]) for source in days}
    days = {
        source: clock.local_day(t, shelf.zone) if t else "undated" for source, t in dates.items()
    }
    rows = [(f.source, f.status, days.get(f.source), f.detail) for f in fetches]
    totals = Counter(fetch.status for fetch in fetches)
    table = partial(
        paged, "health.html", "health.html", rows, ROWS_PER_PAGE, totals=totals, period=period
    )
    site.section("health", (rows, period), False, table)


def _source_page(
    shelf: Shelf, source: str, period: Period, span: Span, values: dict[str, object]
) -> Iterator[Page]:
    listed = shelf.model.listed([source], span)
    ids = [document.document_id for document in listed]
    latest = {d.document_id: d for d in shelf.model.documents(ids[:LATEST_HEADLINES])}
    wordings = details.wordings(shelf.db, ids[:EDITS_AMONG])
    yield Page(
        f"sources/{file_name(source)}.html",
        "source.html",
        {
            **values,
            "source": source,
            "period": period,
            "total": len(ids),
            "items": shelf.headlines([latest[id_] for id_ in ids[:LATEST_HEADLINES]]),
            "per_day": periods.per_day(
                (d.published for d in listed if d.dated), period, shelf.zone
            ),
            "averages": details.title_averages(shelf.db, ids),
            "edits": [wordings[id_] for id_ in ids if id_ in wordings][:LATEST_EDITS],
        },
    )
