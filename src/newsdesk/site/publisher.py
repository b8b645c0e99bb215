"""Writes the pages whose content changed, and removes those that are no longer wanted."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha1
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from newsdesk import clock
from newsdesk.config.desks import Desk
from newsdesk.files import fingerprint, write_if_changed
from newsdesk.graph.stage import Stage
from newsdesk.records import Span
from newsdesk.render.views import Page, Pager, Period
from newsdesk.site.periods import span_of
from newsdesk.store import pages as store
from newsdesk.store.findings import queued_canonical_ids
from newsdesk.store.items import has_items
from newsdesk.store.queue import Queue
from newsdesk.store.story_lists import queued_stories

if TYPE_CHECKING:
    from newsdesk.render.pages import Renderer

PAGE_SIZE = 40  # stories


class Publisher:
    """A section is the pages that are built together, such as one desk's."""

    def __init__(self, stage: Stage, queue: Queue, desks: Sequence[Desk], settings: object) -> None:
        self.changed_sources = stage.model.queued_sources(queue)
        self.changed_stories = queued_stories(stage.db, queue.stage_id)
        self.changed_documents = queued_canonical_ids(stage.db, queue.stage_id)
        self.stage = stage
        self.desks = desks
        self._has_items = has_items(stage.db)
        self.settings = fingerprint(desks, self._has_items, settings)
        self.written = store.written_pages(stage.db)
        self._unclaimed = set(self.written)
        folders = {
            page.path.rpartition("/")[0] for pages in self.written.values() for page in pages
        }
        self._on_disk = {
            path for folder in folders for path in _listed(stage.profile.output_dir, folder)
        }

    @cached_property
    def renderer(self) -> "Renderer":
        from newsdesk.render.pages import Renderer

        return Renderer(
            self.stage.profile.zone, self.desks, self.stage.profile.site_url, self._has_items
        )

    def span(self, period: Period) -> Span:
        return span_of(period, self.stage.profile.zone, self.stage.chosen_days)

    def section(
        self, name: str, inputs: object, has_news: bool, build: Callable[[], Iterable[Page]]
    ) -> None:
        """Build the section if it has news, if its other `inputs` changed or if a page is gone."""
        self._unclaimed.discard(name)
        before = self.written.get(name, [])
        inputs_now = fingerprint(self.settings, inputs)
        is_current = all(p.inputs == inputs_now and p.path in self._on_disk for p in before)
        if has_news or self.stage.full_load or not (before and is_current):
            self._write(name, inputs_now, build())
            self.stage.progress(name)

    def remove_the_rest(self) -> None:
        for name in sorted(self._unclaimed):
            self.section(name, None, True, list)

    def _write(self, section: str, inputs: str, built: Iterable[Page]) -> None:
        db, output = self.stage.db, self.stage.profile.output_dir
        before = self.written.get(section, [])
        intact = {(page.path, page.content) for page in before if page.path in self._on_disk}
        pages, changed = [], {}
        for page in built:
            text = self.renderer.render(page).encode()
            pages.append(store.WrittenPage(page.path, inputs, sha1(text).hexdigest()))
            if self.stage.full_load or (page.path, pages[-1].content) not in intact:
                changed[page.path] = text
        if changed:
            store.mark_unfinished(db, section, changed)
        for path, text in changed.items():
            write_if_changed(output / path, self.renderer.dated(text, clock.now()))
        # A merged story's page has passed to another section.
        for path in store.paths_of(db, section) - {page.path for page in pages}:
            (output / path).unlink(missing_ok=True)
        if changed or set(pages) != set(before):
            store.save_section(db, section, pages)


def _listed(output: Path, folder: str) -> list[str]:
    """One listing is far quicker than asking after each of thousands of pages."""
    _, _, names = next(os.walk(output / folder), ("", [], []))
    return [posixpath.join(folder, name) for name in names]


def paged(
    path: str,
    template: str,
    items: Sequence[object],
    size: int,
    neighbours: tuple[str | None, str | None] = (None, None),
    /,
    **values: object,
) -> Iterator[Page]:
    """`NAME.html`, `NAME.2.html` and so on, each with its share, between their `neighbours`."""
    stem = path.removesuffix(".html")
    paths = [path, *(f"{stem}.{n + 1}.html" for n in range(1, -(-len(items) // size)))]
    links = [neighbours[0], *(quote(path.rpartition("/")[2]) for path in paths), neighbours[1]]
    for n, page_path in enumerate(paths):
        pager = Pager(links[n], links[n + 2], f"Page {n + 1} of {len(paths)}")
        yield Page(
            page_path,
            template,
            values | {"items": items[n * size : (n + 1) * size], "pager": pager},
        )
