"""The output folder plus live pages, on loopback."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from html import escape
from pathlib import Path

from aiohttp import web

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.reading.session import reading_documents
from newsdesk.render.pages import SEARCH_TEXT, Renderer, as_served
from newsdesk.render.views import Page
from newsdesk.site.routes import LIVE_PAGES
from newsdesk.site.search import search_page
from newsdesk.site.visits import Download, LivePage, Visit
from newsdesk.store.desks import stored_desks
from newsdesk.store.items import has_items

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self' data:;"
    " form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
LOCAL_HOSTS = ("127.0.0.1", "localhost")
MAX_ADDRESS_BYTES = 100_000  # the longest query, in any script

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
cached_renderer = lru_cache(maxsize=1)(Renderer)


class Site:
    """Pages are made in threads, each from its own snapshot of the database."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        # Fails early on a missing database, and spares the first search the loading of libraries.
        self._answer(search_page, Visit({}, {"q": ["country:BR after:2200-01-01"]}))

    def serve(self, listener: socket.socket) -> None:
        app = web.Application(
            middlewares=[self._guard], handler_args={"max_line_size": MAX_ADDRESS_BYTES}
        )
        for route, build in LIVE_PAGES.items():
            app.router.add_get(f"/{route}", partial(self._live, build))
        app.router.add_get("/{path:.*}", self._file)
        # No access log: searches are the analyst's own business.
        web.run_app(app, sock=listener, print=None, access_log=None)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another name means that a web page has pointed its own domain at this machine.
        if request.host.lower().partition(":")[0] not in LOCAL_HOSTS:
            return web.Response(status=403, text="Use 127.0.0.1 or localhost.", headers=HEADERS)
        try:
            response = await handler(request)
        except web.HTTPNotFound:
            response = await self._problem(request, 404, "There is no such page", "")
        except NewsdeskError as error:
            response = await self._problem(request, 503, "This cannot be shown now", str(error))
        response.headers.update(HEADERS)
        return response

    async def _live(self, build: LivePage, request: web.Request) -> web.Response:
        fields = {name: request.query.getall(name) for name in request.query}
        answer = await asyncio.to_thread(self._answer, build, Visit(request.match_info, fields))
        if isinstance(answer, Download):
            saved = {"Content-Disposition": f'attachment; filename="{answer.file_name}"'}
            headers = {"Content-Type": answer.content_type, **(saved if answer.file_name else {})}
            return web.Response(body=answer.content, headers=headers)
        if answer is None:
            raise web.HTTPNotFound
        return self._html(request, answer)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        path = request.match_info["path"]
        path += "index.html" if not path or path.endswith("/") else ""
        if file := _file_within(self.profile.output_dir, path):
            if file.suffix == ".html":
                return self._html(request, await asyncio.to_thread(file.read_bytes))
            return web.FileResponse(file)
        if path == "index.html":
            raise NewsdeskError(f"There are no pages yet. Run {self.profile.command('sayn run')}.")
        raise web.HTTPNotFound

    async def _problem(
        self, request: web.Request, status: int, title: str, cause: str
    ) -> web.Response:
        values = {"title": title, "cause": cause, "period": None}
        page = Page(request.rel_url.raw_path.removeprefix("/"), "problem.html", values)
        try:
            body = await asyncio.to_thread(self._answer, lambda *_: page, Visit({}, {}))
        except NewsdeskError:  # without the database there are no desks to list
            body = _rendered(Renderer(self.profile.zone, []), page)
        assert isinstance(body, bytes)
        return self._html(request, body, status)

    def _answer(self, build: LivePage, visit: Visit) -> bytes | Download | None:
        with reading_documents(self.profile) as reader:
            desks = tuple(stored_desks(reader.db))
            renderer = cached_renderer(reader.zone, desks, has_items=has_items(reader.db))
            answer = build(reader, visit)
        return _rendered(renderer, answer) if isinstance(answer, Page) else answer

    def _html(self, request: web.Request, body: bytes, status: int = 200) -> web.Response:
        searched = request.query.get("q", "") if request.path == "/search" else ""
        body = as_served(body, may_write=False).replace(SEARCH_TEXT, escape(searched).encode(), 1)
        return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")


def _rendered(renderer: Renderer, page: Page) -> bytes:
    return renderer.dated(renderer.render(page).encode(), clock.now())


def _file_within(folder: Path, path: str) -> Path | None:
    try:
        file = (folder / path).resolve()
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, ValueError):
        return None
