"""An analyst's ordinary jobs, in a real browser."""

import csv
import io
import re
import socket
import uuid
from datetime import datetime

import pytest
from lxml import etree

from support import Project, Reply, Web, item, rss

pytestmark = pytest.mark.xdist_group("workbench")

ATOM = {"a": "http://www.w3.org/2005/Atom"}
LONG_REVIEW = "The lobby is grand and the staff are kind. " * 10 + "But never again."
FAILURES = {"missing": 404, "locked": 401, "refusing": 403, "withdrawn": 410, "broken": 500}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    """A served project with 67 stories on one desk, 25 reviews of an inn, and failing feeds."""
    project = Project(tmp_path_factory.mktemp("workbench") / "project").without_sentence_model()
    news = [
        item(
            f"Harbour {' '.join(f'w{n}{letter}' for letter in 'abcdefg')}",
            link=f"https://paper.example/{n}",
            pubDate=f"2026-03-{n % 9 + 1:02}",
        )
        for n in range(67)
    ]
    twice = [
        item("Harbour pilots go on strike", link=f"https://{o}.example/a", pubDate="2026-03-09")
        for o in ("one", "two")
    ]
    others = [item("Comet seen", pubDate="2025-01-01"), item("Eclipse seen", pubDate="2026-02-20")]
    reviews = "".join(
        f"Quay Inn,Guest {n},2026-02-{n + 1:02},Stay {n},Night {n} was {'very ' * n}calm\n"
        for n in range(24)
    )
    project.write(
        "config/inns.csv",
        f"item,author,published,title,text\n{reviews}Quay Inn,Last,2026-03-01,Grand,{LONG_REVIEW}\nHill Hotel,Other,2026-03-01,Fine,Fine view\n",
    )
    with Web() as web, socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
        closed.close()
        project.sources(
            web.feed("paper", rss(*news, *twice, *others)),
            *(web.feed(name, Reply(status=status)) for name, status in FAILURES.items()),
            {"name": "silent", "url": f"http://127.0.0.1:{port}/feed"},
            collections=[{"kind": "review", "path": "inns.csv"}],
        )
        project.desks(ports="harbour", **{f"long_desk_name_{n}": f"w{n}a" for n in range(9)})
        project.sayn("-x", "wordcloud")
    with project.serving() as project.url:
        yield project


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    yield page
    page.close()


def test_printed_desk_has_every_story_with_its_headlines_open(desk, page):
    page.goto((desk.output / "desks/ports.html").as_uri())
    folded = page.locator("article details li").first
    assert not folded.evaluate("e => e.checkVisibility()")
    page.emulate_media(media="print")
    assert page.locator("section > article").count() == 68
    assert folded.evaluate("e => e.checkVisibility()")
    assert page.locator("article").first.evaluate("e => getComputedStyle(e).breakInside") == "avoid"


@pytest.mark.parametrize(
    "path",
    [
        "",
        "desks/long_desk_name_8.html",
        "health.html",
        "search?q=harbour",
        "search?q=" + "(harbour+OR+" * 3,
        "documents/1.html",
        "items/",
    ],
)
def test_on_a_phone_nothing_is_out_of_reach(desk, page, path):
    page.goto(desk.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for box in (tab.bounding_box() for tab in page.locator(".masthead nav a").all()):
        assert box["x"] + box["width"] <= 390 and box["height"] >= 44
    assert page.locator("nav [aria-current]").count() == (
        not path.startswith(("search", "documents"))
    )
    assert all(
        link.bounding_box()["height"] >= 24
        for link in page.locator(".meta > a:visible, summary:visible").all()[:10]
    )
    assert all(part.bounding_box()["y"] < 900 for part in page.locator("figure, .help").all())
    assert page.evaluate(
        "[...document.querySelectorAll('pre')].every(e => e.scrollWidth <= e.clientWidth)"
    )


def test_review_is_found_read_in_full_and_seen_among_all_others(desk, page):
    page.goto(desk.url + "search?q=lobby")
    assert page.locator(".lead").inner_text().endswith("…")
    page.click("text=Read it here")
    assert page.locator(".text").inner_text() == LONG_REVIEW
    page.click("text=All its reviews")
    assert page.locator(".review").count() == 25
    page.goto(desk.url + "items/")
    page.fill(".find input", "hill")
    page.click(".find button")
    assert page.locator(".directory a").all_inner_texts() == ["Hill Hotel"]


def test_document_page_names_its_desks_and_story(desk, page):
    page.goto(desk.url + "search?q=pilots")
    page.locator("text=Read it here").first.click()
    assert "Ports" in page.locator("aside").inner_text()
    page.click("text=The whole story")
    assert "2 reports" in page.locator(".standfirst").first.inner_text()


def test_search_downloads_advises_and_shows_silence(desk, page):
    page.goto(desk.url + "search?q=harbour")
    assert "Hits 1 to 50" in page.locator(".pager").inner_text()
    with page.expect_download() as download:
        page.click("text=Download as CSV")
    assert (
        len(list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))) == 69
    )
    page.goto(desk.url + "search?q=eclipse")
    assert "9 Mar 2026" in page.locator("figcaption").inner_text()
    assert "No hit since 20 Feb 2026" in page.locator(".top").inner_text()
    page.goto(desk.url + "search?q=zeppelin")
    assert "Use fewer words" in page.inner_text("main") and not page.locator("main form").count()


@pytest.mark.parametrize(
    "path", ["no/such/page.html", "search?q=harbour&page=9", "documents/999999.html"]
)
def test_missing_page_is_our_own_and_leads_back(desk, page, path):
    assert page.goto(desk.url + path).status == 404
    page.click("text=Back to the front page")
    assert "Top stories" in page.content()


def test_static_pages_say_how_to_get_search_and_how_much_there_is(desk):
    assert "newsdesk serve -p prod" in desk.page("index.html").text_content()
    assert "70 documents in these 30 days, of 71" in desk.page("sources/paper.html").text_content()


def test_health_gives_a_next_step_for_each_failure_and_reports_a_failed_run(desk, page):
    page.goto(desk.url + "health.html")
    for name in (*FAILURES, "silent"):
        advice = page.locator(f"tr:has(th:text-is('{name}')) td").last.inner_text()
        assert re.search(r"\. \w.+\.$", advice) and "`" not in advice, advice
    assert page.locator("td code").all_inner_texts() == ["newsdesk add SITE -p prod"]
    assert (
        page.locator("td[data-label=checked]").count() == 8
        and not page.locator("[role=alert]").count()
    )

    desk.write("config/sources.yaml", "feeds:\n  - ulr: x")
    desk.sayn(status=None)
    for url in (desk.url + "health.html", (desk.output / "health.html").as_uri()):
        page.goto(url)
        failed, cause = page.locator("[role=alert]").all_inner_texts()
        assert "failed" in failed and 'unknown key "ulr"' in cause


def test_atom_feeds_keep_the_rules_of_rfc_4287(sample):
    for path in sample.output.glob("desks/*.atom"):
        feed = etree.parse(path).getroot()
        entries = feed.findall("a:entry", ATOM)
        assert feed.findtext("a:author/a:name", namespaces=ATOM)
        for element in (feed, *entries):
            [id_], [_], [updated] = (
                element.findall(f"a:{tag}", ATOM) for tag in ("id", "title", "updated")
            )
            assert uuid.UUID(id_.text).urn == id_.text
            assert datetime.strptime(updated.text, "%Y-%m-%dT%H:%M:%SZ")
        assert len({entry.findtext("a:id", namespaces=ATOM) for entry in entries}) == len(entries)
        for entry in entries:
            assert len(entry.findall("a:content", ATOM)) == 1 >= len(entry.findall("a:link", ATOM))
            assert all(
                re.fullmatch(r"https?://\S+", href)
                for href in entry.xpath("a:link/@href", namespaces=ATOM)
            )
