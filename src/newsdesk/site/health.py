"""The Health page. It is written by every run, also by one that fails before any task."""

from collections import Counter
from contextlib import suppress

from newsdesk import clock
from newsdesk.config.sources import read_sources
from newsdesk.errors import NewsdeskError
from newsdesk.files import write_if_changed
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.runs import OVERDUE_HOURS, run_history, run_problems
from newsdesk.reading.session import reading
from newsdesk.render.pages import Renderer
from newsdesk.render.views import Page
from newsdesk.site.visits import Visit
from newsdesk.store.database import Database
from newsdesk.store.desks import stored_desks
from newsdesk.store.digests import deliveries
from newsdesk.store.figures import feed_health
from newsdesk.store.items import has_items
from newsdesk.store.pages import sections_named


def write_health(db: Database, problems: list[str]) -> None:
    renderer = Renderer(db.profile.zone, stored_desks(db), db.profile.site_url, has_items(db))
    text = renderer.dated(renderer.render(_page(db, problems)).encode(), clock.now())
    write_if_changed(db.profile.output_dir / "health.html", text)


def report_failed_run(db: Database) -> None:
    """Whatever made the run fail may keep this from being written too."""
    with suppress(NewsdeskError, OSError), db.explained():
        if (db.profile.output_dir / "health.html").exists():
            write_health(db, _problems(db))


def live_health_page(reader: DocumentReader, _: Visit) -> Page:
    with reading(reader.db.profile) as db:  # whether a run is alive cannot be told from a snapshot
        return _page(reader.db, _problems(db))


def _problems(db: Database) -> list[str]:
    problems = run_problems(db, db.profile, run_history(db, 2), OVERDUE_HOURS)
    try:
        read_sources(db.profile.config_dir)
    except NewsdeskError as error:
        problems.append(f"No source can be read until this is corrected: {error}")
    return problems


def _page(db: Database, problems: list[str]) -> Page:
    rows = feed_health(db)
    undelivered = (d for d in deliveries(db).values() if d.error)
    values = {
        "rows": rows,
        "with_page": sections_named(db, "source "),
        "totals": Counter(row.status for row in rows),
        "problems": [
            *problems,
            *(f"The digest of {d.desk} was not sent, {d.error}" for d in undelivered),
        ],
        "period": None,
    }
    return Page("health.html", "health.html", values)
