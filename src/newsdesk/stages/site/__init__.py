"""The static pages. Only sections that something new touches are built again."""

from functools import partial
from pathlib import Path

from newsdesk import clock, render
from newsdesk.files import file_digest, write_if_changed
from newsdesk.stages.briefs import Briefs, possibly_missed
from newsdesk.stages.context import Stage
from newsdesk.stages.shelf import Shelf
from newsdesk.stages.site.briefing import front_pages
from newsdesk.stages.site.desks import DeskPages
from newsdesk.stages.site.items import publish_items
from newsdesk.stages.site.periods import bounds, period_of
from newsdesk.stages.site.publisher import Publisher, paged
from newsdesk.stages.site.sources import ROWS_PER_PAGE, publish_sources
from newsdesk.stages.site.stories import publish_stories
from newsdesk.store.desks import queued_on_desks, stored_desks
from newsdesk.store.retention import removed_so_far
from newsdesk.store.sources import latest_fetches, worst_first
from newsdesk.store.stories import grouping_notice
from newsdesk.store.story_lists import queued_stories

TEMPLATES = Path(render.__file__).with_name("templates")


def write_site(stage: Stage) -> None:
    profile = stage.profile
    desks = stored_desks(stage.db)
    shelf = Shelf(stage.model, profile.zone)
    templates = [file_digest(path) for path in sorted(TEMPLATES.iterdir())]
    priorities = sorted(name for name, source in shelf.sources.items() if source.priority)
    settings = (str(profile.output_dir), str(profile.zone), profile.site_url, templates, priorities)
    queue = stage.queue()
    with_news = set(stage.model.queued_sources(queue))
    newest = stage.model.newest(stage.model.front_sources())
    period = period_of(newest, shelf.zone, stage.chosen_days)
    now = min(newest or clock.now(), bounds(period, shelf.zone)[1])
    fetches = worst_first(latest_fetches(stage.db))

    write_if_changed(profile.output_dir / "style.css", (TEMPLATES / "style.css").read_bytes())
    site = Publisher(stage, desks, (settings, removed_so_far(stage.db)))
    publish_sources(site, shelf, period, with_news, fetches)
    stories = queued_stories(stage.db, queue.stage_id)
    publish_stories(site, shelf, period, stories)
    publish_items(site, shelf)
    listed = [(desk.name, desk.title, desk.match) for desk in desks]
    site.section(
        "desks",
        period,
        False,
        lambda: paged(
            "desks/index.html",
            "directory.html",
            listed,
            ROWS_PER_PAGE,
            title="Desks",
            period=period,
        ),
    )
    briefs = Briefs(shelf, now)
    caveats = {"missed": possibly_missed(fetches), "notice": grouping_notice(stage.db)}
    on_desks = queued_on_desks(stage.db, queue.stage_id)
    for desk in desks:
        DeskPages(site, briefs, desk, period).publish(caveats, on_desks, stories)
    front = partial(front_pages, briefs, desks, period, caveats)
    site.section("front", (period, caveats), len(queue) > 0, front)
    site.remove_the_rest()
    queue.clear()
