"""The static pages. Only sections that something new touches are built again."""

from functools import partial

from newsdesk import clock
from newsdesk.files import file_digest, write_if_changed
from newsdesk.graph.stage import Stage
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.stories import StoryReader, possibly_missed
from newsdesk.render.pages import TEMPLATES
from newsdesk.site.desks import DeskPages
from newsdesk.site.front import FRONT_STORIES, front_pages
from newsdesk.site.health import write_health
from newsdesk.site.items import publish_items
from newsdesk.site.periods import bounds, period_of
from newsdesk.site.publisher import Publisher, paged
from newsdesk.site.sources import ROWS_PER_PAGE, publish_sources
from newsdesk.site.stories import publish_stories
from newsdesk.store.desks import stored_desks, stored_mutes
from newsdesk.store.figures import feed_health
from newsdesk.store.retention import removed_so_far
from newsdesk.store.stories import grouping_notice
from newsdesk.store.story_lists import stories_in


def write_site(stage: Stage) -> None:
    db, profile = stage.db, stage.profile
    reader = DocumentReader(stage.model, profile.zone)
    queue = stage.queue()
    newest = stage.model.newest(stage.model.front_sources())
    period = period_of(newest, reader.zone, stage.chosen_days)
    now = min(newest or clock.now(), bounds(period, reader.zone)[1])
    health = feed_health(db)
    caveats = {"missed": possibly_missed(health, reader), "notice": grouping_notice(db)}

    write_if_changed(profile.output_dir / "style.css", (TEMPLATES / "style.css").read_bytes())
    site = Publisher(stage, queue, stored_desks(db), _settings(stage, reader))
    publish_sources(site, reader, period, health)
    publish_items(site, reader)
    story_reader = StoryReader(reader, now)
    desks = [DeskPages(site, story_reader, desk, period) for desk in site.desks]
    for desk in desks:
        desk.publish(caveats)
    listed = [(desk.name, desk.title, desk.match) for desk in site.desks]
    directory = partial(paged, "desks/index.html", "directory.html", listed, ROWS_PER_PAGE)
    site.section("desks", period, False, partial(directory, title="Desks", period=period))
    stories = stories_in(stage.model, site.span(period), FRONT_STORIES)
    publish_stories(site, reader, stories)
    front = partial(front_pages, story_reader, stories, desks, period, caveats)
    site.section("front", (period, caveats), len(queue) > 0, front)
    site.remove_the_rest()
    write_health(db, [])
    queue.clear()


def _settings(stage: Stage, reader: DocumentReader) -> object:
    """Whatever changes every page."""
    profile = stage.profile
    templates = [file_digest(path) for path in sorted(TEMPLATES.iterdir())]
    listed = reader.sources.items()
    chosen = sorted(
        (n, s.priority, s.display_title or "") for n, s in listed if s.priority or s.display_title
    )
    places = str(profile.output_dir), profile.site_url
    times = profile.language, str(profile.zone), stage.chosen_days
    return (
        stage.models_read,
        stored_mutes(stage.db),
        places,
        times,
        templates,
        chosen,
        removed_so_far(stage.db),
    )
