"""One run under a wrong clock does no lasting harm."""

import json
import shutil

import pytest

from newsdesk import clock
from support import BIN, Reply, item, rss

pytestmark = pytest.mark.skipif(not shutil.which("faketime"), reason="not installed: faketime")


@pytest.mark.parametrize("days", [60, 400, -400])
def test_pages_digests_and_documents_outlive_it(project, web, days):
    def publish(*titles):
        entries = [item(title, guid=title, pubDate=when) for title in titles]
        project.sources(web.feed("wire", rss(*entries, *undated)))

    def sent():
        return "".join(
            json.loads(request.body)["message"]
            for request in web.requests
            if request.path == "/hook"
        )

    when, undated = clock.shifted(clock.now(), hours=-1), []
    project.edit("project.yaml", "retention_days: for ever", "retention_days: 365")
    project.env["HOOK"] = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(all={"match": "-nothing", "deliver": "${HOOK}", "at": "every run"})
    publish("Harbour opens")
    project.sayn("-x", "wordcloud")

    undated = ["Lighthouse painted"]
    publish("Harbour opens")
    faked = ("-f", f"{days:+}d", BIN / "sayn", "run", "-p", "prod", "-x", "wordcloud")
    project.command(shutil.which("faketime"), *faked)

    publish("Mayor resigns")
    project.sayn("-x", "wordcloud")
    front = project.page("index.html").text_content()
    for title in ("Harbour opens", "Lighthouse painted", "Mayor resigns"):
        assert title in front
        assert sent().count(title) == 1
    project.newsdesk("status")
