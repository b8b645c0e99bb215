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
from newsdesk.store.desks import stored_desks
from newsdesk.store.retention import removed_so_far
from newsdesk.store.sources import latest_fetches, worst_first
from newsdesk.store.stories import grouping_notice
from newsdesk.store.story_lists import stories_in

TEMPLATES = Path(render.__file__).with_name("templates")


def write_site(stage: Stage) -> None:
    db, profile = stage.db, stage.profile
    shelf = Shelf(stage.model, profile.zone)
    queue = stage.queue()
    newest = stage.model.newest(stage.model.front_sources())
    period = period_of(newest, shelf.zone, stage.chosen_days)
    now = min(newest or clock.now(), bounds(period, shelf.zone)[1])
    fetches = worst_first(latest_fetches(db))
    caveats = {"missed": possibly_missed(fetches), "notice": grouping_notice(db)}

    write_if_changed(profile.output_dir / "style.css", (TEMPLATES / "style.css").read_bytes())
    site = Publisher(stage, queue, stored_desks(db), _settings(stage, shelf))
    publish_sources(site, shelf, period, fetches)
    publish_items(site, shelf)
    briefs = Briefs(shelf, now)
    desks = [DeskPages(site, briefs, desk, period) for desk in site.desks]
    for desk in desks:
        desk.publish(caveats)
    listed = [(desk.name, desk.title, desk.match) for desk in site.desks]
    directory = partial(paged, "desks/index.html", "directory.html", listed, ROWS_PER_PAGE)
    site.section("desks", period, False, partial(directory, title="Desks", period=period))
    stories = stories_in(stage.model, site.span(period))
    publish_stories(site, shelf, stories)
    front = partial(front_pages, briefs, stories, desks, period, caveats)
    site.section("front", (period, caveats), len(queue) > 0, front)
    site.remove_the_rest()
    queue.clear()


def _settings(stage: Stage, shelf: Shelf) -> object:
    """Whatever changes every page."""
    profile = stage.profile
    templates = [file_digest(path) for path in sorted(TEMPLATES.iterdir())]
    priorities = sorted(name for name, source in shelf.sources.items() if source.priority)
    places = str(profile.output_dir), profile.site_url
    times = str(profile.zone), stage.chosen_days
    return places, times, templates, priorities, removed_so_far(stage.db)
