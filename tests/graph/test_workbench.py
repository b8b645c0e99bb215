import http.client
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import pytest
from servers import Daemon, free_port, wait_for

from newsdesk.config.project import read_profile
from newsdesk.graph.refresh import LockTaken, refresh
from support import BIN, ROOT, Project, Reply, Web, item, rss

pytestmark = pytest.mark.slow

RUN_MS = 120_000
DESKS = "# my desks\ndesks:\n  ports: harbour  # one line\n"


def news(*titles):
    return rss(*(item(t, guid=t, pubDate="Mon, 02 Mar 2026 10:00:00 GMT") for t in titles))


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    """A project after one run. Only the test of the forms changes its news."""
    with Web() as web:
        project = Project(tmp_path_factory.mktemp("bench") / "project").without_sentence_model()
        project.web = web
        project.sources(web.feed("wire", news("Harbour strike ends", "Comet seen over the hills")))
        project.write("config/desks.yaml", DESKS)
        project.sayn()
        yield project


def send(url, path, fields=None, **headers):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = fields and urlencode(fields)
        connection.request("POST" if fields else "GET", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_refusals_write_nothing_and_repeat_no_secret(bench):
    files = [bench.folder / "config" / name for name in ("desks.yaml", "sources.yaml")]
    before = [file.read_bytes() for file in files]
    desk = {"name": "Sky", "rule": "comet"}
    with bench.serving() as url, Web("127.0.0.2") as unlisted:
        own = url.rstrip("/")
        private = unlisted.publish("/feed", rss("Inside"))
        detour = bench.web.publish("/detour", Reply(status=302, headers={"Location": private}))
        for headers in (
            {},
            {"Origin": "null"},
            {"Origin": bench.web.url},
            {"Origin": own, "X-Forwarded-For": "192.0.2.1"},
        ):
            assert send(url, "/edit/desk", desk, **headers)[0] == 403
        for form, fields, cause in [
            ("desk", desk | {"rule": "comet after:7d"}, "7d"),
            ("desk", desk | {"rule": 'about:"the sky"'}, "needs a model"),
            ("desk", desk | {"rule": "desk:sky"}, "sky"),
            ("desk", desk | {"name": "PORTS"}, "is taken"),
            ("mute", {"story": "999"}, "no such story"),
            ("source", {"address": private}, "private address"),
            ("source", {"address": detour}, "private address"),
            ("source", {"address": f"{bench.web.url}/gone?key=hush-hush"}, "404"),
        ]:
            status, page = send(url, f"/edit/{form}", fields, Origin=own)
            assert (status, cause in page, "hush-hush" in page) == (422, True, False), fields
        assert not unlisted.requests
        assert "Save as a desk" not in send(url, "/search?q=nothing")[1]
    assert [file.read_bytes() for file in files] == before


@contextmanager
def nginx(folder, port, upstream, extra):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program or sys.platform != "linux":
        pytest.skip("nginx is not installed")
    [location] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/workbench.md").read_text(), re.S)
    (folder / "users").write_text("ada:{PLAIN}open\n")
    location = location.replace("/etc/nginx/newsdesk.htpasswd", str(folder / "users"))
    location = location.replace("http://127.0.0.1:8765/;", f"{upstream}; {extra}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = " ".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off;"
        f" {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )

    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return not daemon.check_alive()

    daemon = Daemon([program, "-e", "stderr", "-c", folder / "nginx.conf"], folder / "log")
    try:
        wait_for(is_listening, "nginx")
        yield
    finally:
        daemon.end()


def test_through_nginx_all_can_be_read_and_nothing_written(bench, browser, tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/news/"
    env = bench.env | {"SAYN_PARAMETER_site_url": "https://intranet.example.org/news/"}
    bench.edit("settings.yaml", "default_profile: dev", "default_profile: prod")
    command = [BIN / "newsdesk", "serve", "--port", "0", "--edit-port", "0"]
    with subprocess.Popen(
        command, cwd=bench.folder, env=env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url, editor = (server.stdout.readline().split()[1] for _ in range(2))
            assert "Save as a desk" in send(editor, "/search?q=comet")[1]
            for upstream, extra in [
                (url, ""),
                (url, "proxy_http_version 1.1;"),  # which leaves no sign of a proxy
                (url.rstrip("/"), "proxy_set_header Host intranet.example.org;"),
            ]:
                with nginx(tmp_path, port, upstream, extra):
                    assert send(public, "/news/")[0] == 401
                    page = browser.new_page(
                        http_credentials={"username": "ada", "password": "open"}
                    )
                    page.goto(public)
                    assert page.locator("[method=post], [href*='edit/']").count() == 0
                    page.get_by_role("searchbox").fill("comet")
                    page.get_by_role("button", name="Search").click()
                    page.get_by_role("link", name="Read it here").click()
                    page.wait_for_url(f"{public}documents/*")
                    assert page.evaluate("getComputedStyle(document.body).maxWidth") != "none"
                    written = page.request.post(
                        f"{public}edit/desk",
                        form={"name": "Team", "rule": "comet"},
                        headers={"Origin": url.rstrip("/")},
                    )
                    assert written.status == 403
                    page.close()
        finally:
            server.terminate()
    assert "Team" not in (bench.folder / "config/desks.yaml").read_text()


def test_each_form_takes_effect_also_after_waiting_for_a_run(bench, browser):
    def press(name):
        page.get_by_role("button", name=name).first.click()

    def wait_until_done():
        page.get_by_role("heading", name="Done").wait_for(timeout=RUN_MS)

    hook = bench.web.publish("/hook", Reply()).replace("http", "json", 1)
    bench.write(
        "config/desks.yaml", f"{DESKS}  sent: {{match: ferry OR comet, deliver: '{hook}'}}\n"
    )
    bench.web.publish("/second.xml", news("Ferry fares rise"))
    site = bench.web.publish(
        "/", b'<html><link rel="alternate" type="application/rss+xml" href="/second.xml">'
    )
    with bench.serving() as url:
        page = browser.new_page(java_script_enabled=False)
        with closing(sqlite3.connect(bench.folder / "prod.db.lock", isolation_level=None)) as lock:
            lock.execute("BEGIN EXCLUSIVE")  # as a run holds it
            page.goto(f"{url}search?q=comet")
            page.get_by_label("Name of the new desk").fill("Night sky")
            press("Save as a desk")
            assert "Another run is at work" in page.get_by_role("status").inner_text()

            page.goto(f"{url}desks/ports.html")
            press("Mute")
            page.get_by_text("“Harbour strike ends” is muted").wait_for()

            page.goto(f"{url}desks/ports.html")
            page.get_by_role("link", name="Edit the rule").click()
            page.get_by_label("Rule").fill("harbour OR ferry OR comet")
            press("Preview")
            page.get_by_text("Preview: 2 documents").wait_for()
            assert DESKS in (bench.folder / "config/desks.yaml").read_text()
            press("Save the desk")
            page.get_by_role("status").wait_for()

            page.goto(f"{url}edit/index.html")
            page.get_by_label("Address").fill(site)
            press("Add the source")
            page.get_by_role("status").wait_for()
        wait_until_done()
        assert bench.count("nd_runs") == 2
        assert "Comet seen" in bench.page("desks/night_sky.html").text_content()
        ports = bench.page("desks/ports.html").text_content()
        assert ("Ferry fares" in ports, "Harbour strike" in ports) == (True, False)

        page.goto(f"{url}edit/index.html")
        press("Unmute Harbour strike ends")
        wait_until_done()
        assert "Harbour strike" in bench.page("desks/ports.html").text_content()
        page.close()
    saved = (bench.folder / "config/desks.yaml").read_text()
    assert saved.startswith(DESKS.replace("harbour", "harbour OR ferry OR comet"))
    assert "/hook" not in bench.web.paths()


def test_run_that_loses_the_lock_is_told_from_one_that_fails(bench, monkeypatch):
    monkeypatch.chdir(bench.folder)
    with closing(sqlite3.connect("prod.db.lock", isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        with pytest.raises(LockTaken):
            refresh(read_profile("prod"))


def test_warming_downloads_no_model(bench, web, tmp_path):
    script = (
        "from dataclasses import replace; from newsdesk.config.project import read_profile;"
        "from newsdesk.reading.warming import warm_models; p = read_profile('prod');"
        "print(warm_models(replace(p, parameters={**p.parameters, 'sentence_model': 'a/b'})))"
    )
    env = bench.env | {"HF_HOME": str(tmp_path), "HF_ENDPOINT": web.url, "HF_HUB_OFFLINE": "0"}
    printed = subprocess.check_output([BIN / "python", "-c", script], cwd=bench.folder, env=env)
    assert (printed.strip(), web.requests) == (b"False", [])


def test_form_adds_a_press_page_and_shows_its_items(project, web):
    rows = (
        f'<li><a href="/press/{n}">Notice {n} on the &lt;b&gt; reserve ratio</a>' for n in range(3)
    )
    page = web.publish("/press", f"<html><ul>{''.join(rows)}</ul></html>".encode())
    project.sources(web.feed("wire", news("Harbour strike ends")))
    project.sayn()
    with project.serving() as url:
        fields = urlencode({"address": page}).encode()
        request = Request(f"{url}edit/source", fields, {"Origin": url.rstrip("/")})
        with urlopen(request) as reply:
            assert "Notice 2 on the &lt;b&gt; reserve ratio" in reply.read().decode()
        wait_for(lambda: project.count("logs_documents") == 4, "the page's items")
