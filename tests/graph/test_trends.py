import csv
import io
import json
import subprocess
import sys
from urllib.request import urlopen

import pytest
from lxml import etree, html
from PIL import Image

from newsdesk import clock
from support import Project, item, rss

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("trends")]

# All of it is fictional.
STRIKE = "Harbour strike in Peru costs $5 to $9 million <script>"
ROWS = [
    ("wire", "2024-03-04", "Harbour dredging starts", "a"),
    ("echo", "2024-03-04", "Harbour dredging starts", "a"),
    ("wire", "2024-03-04", "Wool prices rise in Peru", "b"),
    ("wire", "2024-03-05", "Library opens a new wing", "c"),
    ("wire", "2024-03-12", STRIKE, "d"),
    ("echo", "2024-03-12", f"{STRIKE} so far", "e"),
    ("wire", "2024-03-12", "Harbour museum buys a painting", "f"),
    ("=quiet", "2024-03-12", "Die Regierung will die Steuern für Familien nicht erhöhen", "g"),
    ("wire", "", "Harbour notice without a date", "h"),
]


def fill(project):
    file = io.StringIO()
    rows = [(*row[:3], f"https://example.org/{row[3]}") for row in ROWS]
    csv.writer(file).writerows([("source", "published", "title", "link"), *rows])
    project.write("config/news.csv", file.getvalue())
    project.sources(collections=[{"name": "news", "kind": "news", "path": "news.csv"}])
    project.desks(port={"match": "harbour"})
    project.sayn("-x", "wordcloud")
    return project


def counts(project, *args):
    rows = json.loads(project.newsdesk("trend", *args, "--json"))
    assert all(r["share"] == (r["documents"] / r["total"] if r["total"] else None) for r in rows)
    return [(r["group"], r["period"], r["documents"], r["total"]) for r in rows]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return fill(Project(tmp_path_factory.mktemp("trends") / "project").without_sentence_model())


@pytest.fixture(scope="module")
def get(built):
    with built.serving() as url:
        yield lambda path: urlopen(url + path).read()


def test_copies_count_once_undated_never_and_a_gap_has_no_row(built):
    assert counts(built, "harbour") == [
        (None, "2024-03-04", 1, 2),
        (None, "2024-03-05", 0, 1),
        (None, "2024-03-12", 3, 4),
    ]


def test_each_source_counts_its_copy_and_a_silent_one_has_zeros(built):
    assert [row[1:] for row in counts(built, "desk:port", "--by", "source", "--per", "month")] == [
        ("2024-03-01", 0, 1),
        ("2024-03-01", 2, 2),
        ("2024-03-01", 3, 5),
    ]


def test_countries_and_languages_have_their_own_totals(built):
    assert counts(built, "harbour", "--by", "country", "--per", "week") == [
        ("PE", "2024-03-04", 0, 1),
        ("PE", "2024-03-11", 2, 2),
    ]
    assert counts(built, "harbour", "--by", "language", "--per", "month") == [
        ("de", "2024-03-01", 0, 1),
        ("en", "2024-03-01", 4, 6),
    ]


def test_days_that_a_query_leaves_out_are_not_zeros(built):
    assert counts(built, "harbour after:2024-03-05 before:2024-03-12") == [
        (None, "2024-03-05", 0, 1)
    ]
    assert counts(built, "harbour before:2001") == []


def test_candidates_that_the_index_cannot_decide_are_examined(built):
    (story,) = built.column("SELECT story_id FROM dim_stories WHERE title LIKE '%strike%'")
    assert counts(built, f"harbour -story:{story}", "--per", "month") == [
        (None, "2024-03-01", 2, 7)
    ]


def test_command_names_peaks_and_silent_sources_and_draws(built):
    printed = built.newsdesk("trend", "harbour", "--chart", "chart.png")
    assert f"Peak: 12 Mar 2024, 2 of 3: {STRIKE}" in printed
    assert "never matched" in printed
    assert Image.open(built.folder / "chart.png").width == 1600
    refused = built.command("newsdesk", "trend", "harbour", "--chart", "chart.gif", status=2)
    assert "must end in .png or .svg" in refused.output


def test_page_compares_queries_and_its_links_work(get):
    page = html.fromstring(get("trend?q=harbour&q=&q=wool"))
    assert page.xpath("//input[@name='q' and not(@type)]/@value") == ["harbour", "wool", ""]
    harbour, wool = page.xpath("//div[@class='compared']/section")
    assert "4 documents of 7, or 57.1%" in harbour.text_content()
    assert len(wool.xpath(".//div[@class='silent']//tbody/tr")) == 2
    (peak,) = harbour.xpath(".//ul[@class='brief peaks']//a")
    assert peak.text.startswith(STRIKE) and not page.xpath("//script")
    assert all(get(link) for link in page.xpath("//main//a/@href | //source/@srcset"))


def test_outside_text_stays_text_in_the_files(get):
    texts = etree.fromstring(get("trend.svg?q=harbour")).xpath("//*[local-name()='text']/text()")
    assert any(STRIKE in text for text in texts)
    rows = list(csv.DictReader(io.StringIO(get("trend.csv?q=-wool").decode("utf-8-sig"))))
    assert [row["query"] for row in rows] == ["'-wool"] * 3


@pytest.mark.parametrize("path", ["trend?q=(a", "trend.png?q=(a", "trend?q=a&per=year"])
def test_bad_request_is_explained_beside_the_form(get, path):
    assert html.fromstring(get(path)).xpath("//main[form]/*[@role='alert']")


@pytest.mark.parametrize("by", ["", "source", "country", "language"])
def test_no_hits_one_day_and_no_days_can_be_shown(get, by):
    for query, charts in (("zebra", 1), ("after:2024-03-12", 1), ("before:2001", 0)):
        assert len(html.fromstring(get(f"trend?q={query}&by={by}")).xpath("//picture")) == charts


def test_desk_and_search_link_to_their_trend_only_when_served(built, get):
    link = "//a[.='Trend']/@href"
    assert html.fromstring(get("desks/port.html")).xpath(link) == ["../trend?q=desk%3Aport"]
    assert html.fromstring(get("search?q=wool")).xpath(link) == ["trend?q=wool"]
    assert not built.page("desks/port.html").xpath("//a[contains(@href, 'trend')]")


def test_quiet_day_of_a_followed_feed_is_zero_and_a_lost_day_is_a_gap(project, web):
    times = [clock.shifted(clock.now(), days=n - 10) for n in range(6)]
    entries = {n: item(f"Harbour report {n}", guid=str(n), pubDate=times[n]) for n in (0, 2, 5)}
    for listed in ([0], [0, 2], [5]):  # the last reply shares nothing with the one before
        project.sources(web.feed("wire", rss(*(entries[n] for n in listed))))
        project.load()
        project.rows(
            "UPDATE logs_fetches SET fetched = ? WHERE fetched > ?", times[listed[-1]], times[5]
        )
    project.sayn("-x", "wordcloud")
    for by in ([], ["--by", "source"]):
        found = {period: total for _, period, _, total in counts(project, "harbour", *by)}
        assert found == {times[n][:10]: total for n, total in {0: 1, 1: 0, 2: 1, 5: 1}.items()}


def test_other_commands_do_not_import_pandas():
    code = "import sys, newsdesk.cli, newsdesk.stages.site; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
