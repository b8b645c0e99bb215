"""Real parts for tests and benchmarks: a project on disk, and publishers on loopback."""

import hashlib
import io
import json
import os
import sqlite3
import subprocess
import sys
import tarfile
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.sax.saxutils import escape

from click.testing import CliRunner
from lxml import html

from newsdesk import clock
from newsdesk.cli import main
from newsdesk.models.download import ENGLISH_MODEL, MULTILINGUAL_MODEL

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
# A child starts from its parent's peak memory, so a small process in between does the measuring.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


class Project:
    def __init__(self, folder, profile="prod", exists=False):
        self.folder = folder
        self.profile = profile
        self.env = dict(os.environ)
        self.output = folder / "output" / profile
        if not exists:
            assert CliRunner().invoke(main, ["init", str(folder)]).exit_code == 0
            self.sources()  # the shipped feeds are live, and no test may reach them

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))

    def sources(self, *feeds, collections=()):
        self.write("config/sources.yaml", json.dumps({"feeds": feeds, "collections": collections}))

    def without_sentence_model(self):
        self.edit("project.yaml", ENGLISH_MODEL, "none")
        self.edit("project.yaml", MULTILINGUAL_MODEL, "none")
        return self

    def desks(self, **desks):
        self.write("config/desks.yaml", json.dumps({"desks": desks}))

    def search(self, query):
        return json.loads(self.newsdesk("search", query, "--json"))

    @contextmanager
    def serving(self):
        command = [BIN / "newsdesk", "serve", "-p", self.profile, "--port", "0"]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                yield server.stdout.readline().split()[1]
            finally:
                server.terminate()

    def stamps(self):
        files = (path for path in self.output.rglob("*") if path.is_file())
        return {p.relative_to(self.output).as_posix(): p.stat().st_mtime_ns for p in files}

    def page(self, path):
        return html.parse(self.output / path).getroot()

    def command(self, program, *args, status=0, **options):
        done = subprocess.run(
            [BIN / program, *args],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            **options,
        )
        done.output = done.stdout + done.stderr
        assert "Traceback" not in done.output, done.output
        assert status is None or done.returncode == status, done.output
        return done

    def sayn(self, *args, **options):
        return self.command("sayn", "run", "-p", self.profile, *args, **options).output

    def peak_megabytes(self, *args):
        """Of the largest process of a `sayn run`."""
        command = (BIN / "sayn", "run", "-p", self.profile, *args)
        return int(self.command("python", "-c", PEAK, *command).stdout.split()[-1])

    def start_sayn(self, *args):
        command = [BIN / "sayn", "run", "-p", self.profile, *args]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=subprocess.DEVNULL)

    def load(self, **options):
        return self.sayn("-t", "+dim_documents", "+dim_feed_health", **options)

    def newsdesk(self, command, *args, **options):
        return self.command("newsdesk", command, "-p", self.profile, *args, **options).stdout

    def connect(self):
        return sqlite3.connect(self.folder / f"{self.profile}.db", isolation_level=None)

    def rows(self, sql, *values):
        with closing(self.connect()) as db:
            return db.execute(sql, values).fetchall()

    def column(self, sql, *values):
        return [row[0] for row in self.rows(sql, *values)]

    def count(self, table):
        return self.column(f"SELECT COUNT(*) FROM {table}")[0]

    def health(self):
        return {
            name: rest
            for name, *rest in self.rows("SELECT source, status, detail FROM dim_feed_health")
        }

    def files_holding(self, text):
        files = (path for path in self.folder.rglob("*") if path.is_file())
        return [
            p.relative_to(self.folder).as_posix() for p in files if text.encode() in p.read_bytes()
        ]


def item(title, **fields):
    tags = "".join(f"<{tag}>{escape(value)}</{tag}>" for tag, value in fields.items())
    return f"<item><title>{escape(title)}</title>{tags}</item>"


def rss(*items):
    entries = "".join(i if i.startswith("<item>") else item(i, guid=i) for i in items)
    return f'<rss version="2.0"><channel><title>Test</title>{entries}</channel></rss>'.encode()


def workbook(sheets, hidden=(), **options):
    """The bytes of an .xlsx file, from each sheet's rows."""
    import xlsxwriter

    file = io.BytesIO()
    options |= {"default_date_format": "dd/mm/yy hh:mm", "strings_to_urls": False}
    with xlsxwriter.Workbook(file, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def ago(days):
    return clock.shifted(clock.now(), days=-days)


def sitemap_url(link, modified=None, tag="url", more=""):
    lastmod = f"<lastmod>{modified}</lastmod>" if modified else ""
    return f"<{tag}><loc>{escape(link)}</loc>{lastmod}{more}</{tag}>"


def news_url(link, title, published):
    news = f"<news:publication_date>{published}</news:publication_date>"
    news += f"<news:title>{escape(title)}</news:title>"
    return sitemap_url(link, more=f"<news:news>{news}</news:news>")


def sitemap(*urls, root="urlset"):
    spaces = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    spaces += ' xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'
    return f"<{root} {spaces}>{''.join(urls)}</{root}>".encode()


def archive_members(path):
    with tarfile.open(path) as archive:
        return dict(sorted((m.name, archive.extractfile(m).read()) for m in archive if m.isfile()))


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server(ThreadingHTTPServer):
    request_queue_size = 128


class Web:
    """One publisher. A reply is bytes, a Reply, or a function of the request that gives one."""

    def __init__(self, host="127.0.0.1", delay=0):
        self.replies = {}
        self.requests = []
        web = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.time = time.monotonic()
                self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                web.requests.append(self)
                time.sleep(delay)
                reply = web.replies.get(self.path, Reply(status=404))
                reply = reply(self) if callable(reply) else reply
                if isinstance(reply, bytes):
                    etag = f'"{hashlib.sha1(reply).hexdigest()}"'
                    is_current = self.headers["If-None-Match"] == etag
                    reply = Reply(status=304) if is_current else Reply(reply, 200, {"ETag": etag})
                if reply is not None:
                    self.send_response(reply.status)
                    for name, value in (
                        {"Content-Length": len(reply.body)} | reply.headers
                    ).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self.server = Server((host, 0), Handler)
        self.server.handle_error = lambda *_: None  # clients hang up on purpose
        self.url = f"http://{host}:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def publish(self, path, reply):
        self.replies[path] = reply
        return self.url + path

    def feed(self, name, reply, **options):
        return {"name": name, "url": self.publish(f"/{name}.xml", reply), **options}

    def paths(self):
        return [request.path for request in self.requests]
