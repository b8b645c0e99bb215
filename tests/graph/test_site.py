import http.client
import json
import re
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html

from support import item, rss


def test_every_page_states_its_period_and_no_inner_link_is_broken(sample):
    for path in sample.output.rglob("*.html"):
        page = html.parse(path).getroot()
        assert (
            "All history Made " if re.search("items|health", str(path)) else "2026 Made "
        ) in page.xpath("string(//*[@class='dateline'])")
        for _, _, link, _ in page.iterlinks():
            if not urlsplit(link).scheme and not link.startswith("#"):
                assert (path.parent / unquote(link)).exists(), (path, link)


@pytest.mark.parametrize(
    "path", ["index.html", "desks/energy.html", "sources/tidewren_wire.html", "health.html"]
)
def test_page_opens_from_disk_on_a_phone_in_light_and_dark(sample, browser, path):
    backgrounds, requests = set(), []
    for scheme in ("light", "dark"):
        page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
        page.on("request", lambda request: requests.append(request.url))
        page.goto((sample.output / path).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    assert all(url.startswith("file:") for url in requests)


def test_search_works_by_keyboard(sample, browser):
    with sample.serving() as url:
        page = browser.new_page()
        page.goto(url)
        for _ in range(3):
            page.keyboard.press("Tab")
        page.keyboard.type("country:Brazil hydrogen")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert "in the" in page.locator(".why").first.inner_text()
        assert page.locator(".bars").is_visible()


def test_server_refuses_other_hosts_and_files_outside_the_output(sample):
    def status(path, host):
        connection = http.client.HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", path, headers={"Host": host})
        return connection.getresponse().status

    with sample.serving() as url:
        assert status("/", "localhost:1") == 200
        assert status("/", "news.example") == 403
        assert status("/../../settings.yaml", "localhost") == 404
        assert status("/search?q=(((&page=x", "localhost") == 200


def test_feed_text_stays_text_under_awkward_names(project):
    title = '<img src=x onerror=alert(1)> & "co" <!--made-->'
    row = {"title": title, "link": "javascript:alert(1)", "source": "../Wire / One"}
    project.write("config/a.jsonl", json.dumps(row))
    project.sources(collections=[{"kind": "news", "path": "a.jsonl"}])
    project.desks(**{"../all of it": "-nothing"})
    project.sayn()
    [stored] = project.column("SELECT title FROM dim_documents")
    for path in [
        "index.html",
        *project.output.glob("desks/all_of_it*.html"),
        *project.output.glob("sources/Wire*.html"),
    ]:
        page = project.page(path)
        assert page.xpath("string(//h3)") == stored
        assert not page.xpath("//h3//a | //*[@onerror]")


def test_only_changed_pages_are_written_and_long_lists_are_paged(project, web):
    def entries(topic, count):
        return rss(
            *(
                item(
                    f"{topic} " + " ".join(f"{topic}{n}{letter}" for letter in "abcdefg"),
                    guid=f"{topic}{n}",
                    pubDate=f"2020-01-{n % 20 + 1:02}",
                )
                for n in range(count)
            )
        )

    project.sources(web.feed("sea", entries("Harbour", 70)), web.feed("sky", entries("Comet", 20)))
    project.desks(ports="harbour", space="comet")
    project.sayn()
    before = project.stamps()
    assert project.page("index.html").xpath("//a[@rel='next']/@href") == ["index.2.html"]
    project.sayn()
    assert project.stamps() | {"health.html": 0} == before | {"health.html": 0}
    web.feed("sky", entries("Comet", 21))
    project.sayn()
    written = {name for name, stamp in project.stamps().items() if stamp != before.get(name)}
    assert {"sources/sky.html", "desks/space.atom"} <= written
    assert not {"sources/sea.html", "desks/ports.html", "desks/ports.atom"} & written
    project.sayn("-s", "2020-01-02", "-e", "2020-01-03")
    assert "2 to 3 January 2020" in project.page("desks/ports.html").text_content()
    assert not (project.output / "index.2.html").exists()


def test_busy_desk_lists_everything_once_and_leaves_its_earlier_days_alone(project):
    rows = "".join(f"w{n}x v{n}y,2026-03-{n % 6 + 1:02}\n" for n in range(300))
    project.write("config/1.csv", f"title,published\n{rows}")
    project.sources(collections=[{"name": "a", "kind": "news", "path": "*.csv"}])
    project.desks(every={"match": "-nothing"})
    project.sayn("-x", "wordcloud")
    titles, following = [], ["every.html"]
    while following:
        page = project.page(f"desks/{following[0]}")
        titles += page.xpath("//section/article/h3/span/text()")
        following = page.xpath("//a[@rel='next']/@href")
    assert len(titles) == len(set(titles)) == 300

    before = project.stamps()
    project.write(
        "config/2.csv", "title,published\nLatecomer,2026-03-02\nNewcomer,2026-03-06T09:00"
    )
    project.sayn("-x", "wordcloud")
    changed = {name for name, stamp in project.stamps().items() if stamp != before.get(name)}
    assert {name.split(".")[1] for name in changed if ".2026" in name} == {"2026-03-02"}
