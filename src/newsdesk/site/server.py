"""The output folder plus live pages, on loopback."""

import mimetypes
import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.session import reading_documents
from newsdesk.render.pages import SEARCH_FORM, Renderer
from newsdesk.render.views import Page
from newsdesk.site.items import any_item_page, directory_page
from newsdesk.site.live import any_story_page, search_page
from newsdesk.store.desks import stored_desks
from newsdesk.store.items import has_items

HTML = "text/html; charset=utf-8"
POLICY = "default-src 'none'; style-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
FORM = (
    '<form action="/search" role="search"><input type="search" name="q" value="{}" accesskey="s" '
    'aria-label="Search all history" placeholder="Search all history">'
    "<button>Search</button></form>"
)

cached_renderer = lru_cache(maxsize=1)(Renderer)


class SiteServer(ThreadingHTTPServer):
    def __init__(self, profile: Profile, port: int) -> None:
        self.profile = profile
        # Fails early on a missing database, and spares the first search the loading of libraries.
        self.live(lambda reader: search_page(reader, "country:BR after:2200-01-01", 1))
        super().__init__(("127.0.0.1", port), Handler)

    def live(self, build: Callable[[DocumentReader], Page | None]) -> bytes | None:
        with reading_documents(self.profile) as reader:
            desks = tuple(stored_desks(reader.db))
            renderer = cached_renderer(reader.zone, desks, has_items=has_items(reader.db))
            page = build(reader)
        return renderer.dated(renderer.render(page).encode(), clock.now()) if page else None

    def file(self, path: str) -> bytes | None:
        root = self.profile.output_dir.resolve()
        try:
            file = (root / path).resolve()
            return file.read_bytes() if file.is_relative_to(root) else None
        except (OSError, ValueError):
            return None


class Handler(BaseHTTPRequestHandler):
    server: SiteServer
    timeout = 30

    def do_GET(self) -> None:
        # Another name means that a web page has pointed its own domain at this machine.
        if self.headers.get("Host", "").lower().partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, explain="Use 127.0.0.1 or localhost")
            return
        path, _, query = self.path.partition("?")
        path = unquote(path).lstrip("/")
        path += "index.html" if not path or path.endswith("/") else ""
        fields = dict(parse_qsl(query))
        try:
            body = self._body(path, fields)
        except NewsdeskError as error:
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, explain=str(error))
            return
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == "search" or path.endswith(".html"):
            form = FORM.format(escape(fields.get("q", "")))
            self._send(body.replace(SEARCH_FORM.encode(), form.encode(), 1), HTML)
        else:
            self._send(body, mimetypes.guess_type(path)[0] or "application/octet-stream")

    def _body(self, path: str, fields: dict[str, str]) -> bytes | None:
        if path == "search":
            page = fields.get("page", "")[:6]
            number = max(int(page), 1) if page.isdecimal() else 1
            text, order = fields.get("q", "").strip(), fields.get("order", "newest")
            return self.server.live(lambda reader: search_page(reader, text, number, order))
        if story := re.fullmatch(r"stories/(\d{1,15})\.html", path):
            return self.server.live(lambda reader: any_story_page(reader, int(story[1])))
        if index := re.fullmatch(r"items/index(?:\.(\d{1,6}))?\.html", path):
            return self.server.live(lambda reader: directory_page(reader, int(index[1] or 1)))
        if item := re.fullmatch(r"items/([\w-]+)\.html", path):
            return self.server.live(lambda reader: any_item_page(reader, item[1]))
        body = self.server.file(path)
        if body is None and path == "index.html":
            raise NewsdeskError(
                f"There are no pages yet. Run {self.server.profile.command('sayn run')}"
            )
        return body

    def _send(self, body: bytes, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object, **__: object) -> None:
        """Searches are the analyst's own business."""
