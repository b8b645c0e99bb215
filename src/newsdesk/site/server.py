"""The output folder plus live pages, on loopback."""

import asyncio
import re
import socket
import threading
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache, partial
from html import escape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from aiohttp import web

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.session import reading_documents
from newsdesk.reading.warming import warm_models
from newsdesk.render.pages import SEARCH_TEXT, Renderer, as_served
from newsdesk.render.views import Page
from newsdesk.site.access import LOCAL_HOSTS, host_name, is_direct, is_same_origin
from newsdesk.site.changes import Changes
from newsdesk.site.forms import FORMS, Form, overview_page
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
READ_ONLY = (
    "Changes are made on the machine that runs `newsdesk serve`, and never through a proxy."
    " Where site_url is set, the forms are on the port that --edit-port names."
)
MAX_ADDRESS_BYTES = 100_000  # the longest query, in any script

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
cached_renderer = lru_cache(maxsize=1)(Renderer)


class Site:
    """Pages are made in threads, each from its own snapshot of the database."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.changes = Changes(profile)
        self._forms_port: int | None = None
        self._public = urlsplit(profile.site_url)
        # Fails early on a missing database, and spares the first search the loading of libraries.
        self._answer(search_page, Visit({}, {"q": ["country:BR after:2200-01-01"]}))

    def serve(self, listeners: list[socket.socket], forms_port: int | None) -> None:
        self._forms_port, mount = forms_port, self._mount()
        threading.Thread(target=warm_models, args=[self.profile], daemon=True).start()
        app = web.Application(
            middlewares=[self._guard], handler_args={"max_line_size": MAX_ADDRESS_BYTES}
        )
        for route, build in LIVE_PAGES.items():
            app.router.add_get(mount + route, partial(self._live, build))
        pages: dict[str, LivePage] = {route: form.page for route, form in FORMS.items()}
        pages |= {"edit/index.html": overview_page, "edit/change": self._change_page}
        for route, build in pages.items():
            app.router.add_get(mount + route, partial(self._editor, partial(self._live, build)))
        for route, form in FORMS.items():
            app.router.add_post(mount + route, partial(self._editor, partial(self._save, form)))
        app.router.add_get(mount + "{path:.*}", self._file)
        # No access log: searches are the analyst's own business.
        web.run_app(app, sock=listeners, print=None, access_log=None)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another name means that a web page has pointed its own domain at this machine.
        if host_name(request) not in (*LOCAL_HOSTS, self._public.hostname):
            return web.Response(
                status=403, text="Use 127.0.0.1 or localhost, or set site_url.", headers=HEADERS
            )
        try:
            response = await handler(request)
        except web.HTTPNotFound:
            response = await self._problem(request, 404, "There is no such page", "")
        except web.HTTPForbidden as error:
            response = await self._problem(request, 403, "Nothing was changed", error.text or "")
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

    async def _editor(self, handler: Handler, request: web.Request) -> web.StreamResponse:
        if not is_direct(request, self._forms_port):
            raise web.HTTPForbidden(text=READ_ONLY)
        if request.method == "POST" and not is_same_origin(request):
            raise web.HTTPForbidden(text="The form was not sent from one of these pages.")
        return await handler(request)

    async def _save(self, form: Form, request: web.Request) -> web.Response:
        try:
            posted = await request.post()
        except (ValueError, LookupError):
            raise web.HTTPBadRequest(text="The form cannot be read.") from None
        visit = Visit({}, {name: [text] for name, text in posted.items() if isinstance(text, str)})
        try:
            change = await asyncio.to_thread(form.save, self.profile, visit)
        except NewsdeskError as error:
            refused = partial(_with_refusal, form, self.profile.advice(str(error)))
            body = await asyncio.to_thread(self._answer, refused, visit)
            assert isinstance(body, bytes)
            return self._html(request, body, 422)
        await asyncio.to_thread(self.changes.apply, change)
        return web.Response(status=303, headers={"Location": f"change?key={change.key}"})

    def _change_page(self, _: DocumentReader, visit: Visit) -> Page | None:
        if not (change := self.changes.by_key.get(visit.text("key"))):
            return None
        change = replace(change)  # the page shows one state, though the run goes on
        has_result = bool(_file_within(self.profile.output_dir, unquote(change.link)))
        values = {"change": change, "has_result": has_result, "period": None}
        return Page("edit/change", "change.html", values)

    def _mount(self) -> str:
        """A pattern for the path of site_url, which a proxy may pass on or take off."""
        path = unquote(self._public.path).lstrip("/")
        own = {route.partition("/")[0] for route in (*LIVE_PAGES, *FORMS)} | {"sources"}
        first = path.partition("/")[0]
        if not path or first in own or (self.profile.output_dir / first).is_dir():
            return "/"
        return f"/{{mount:(?:{re.escape(path)})?}}"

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
        page = Page(_own_path(request), "problem.html", values)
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
        searched = request.query.get("q", "") if _own_path(request) == "search" else ""
        body = as_served(body, is_direct(request, self._forms_port)).replace(
            SEARCH_TEXT, escape(searched).encode(), 1
        )
        return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")


def _own_path(request: web.Request) -> str:
    depth = request.match_info.get("mount", "").count("/")
    return request.rel_url.raw_path.split("/", depth + 1)[-1]


def _with_refusal(form: Form, refusal: str, reader: DocumentReader, visit: Visit) -> Page:
    page = form.page(reader, visit)
    return page._replace(values={**page.values, "refusal": refusal})


def _rendered(renderer: Renderer, page: Page) -> bytes:
    return renderer.dated(renderer.render(page).encode(), clock.now())


def _file_within(folder: Path, path: str) -> Path | None:
    try:
        file = (folder / path).resolve()
        return file if file.is_relative_to(folder.resolve()) and file.is_file() else None
    except (OSError, ValueError):
        return None
