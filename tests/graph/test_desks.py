import csv
import io
import re
import urllib.request
from urllib.parse import quote

import feedparser
import pytest
from avro.datafile import DataFileReader
from avro.io import DatumReader
from lxml import html

from support import item, rss


def exported(project, desk):
    """By Apache's own reader, which shares no code with the writer."""
    records = []
    for path in sorted(project.output.glob(f"exports/{desk}/date=*/*.avro")):
        with DataFileReader(path.open("rb"), DatumReader()) as reader:
            records += [record | {"date": path.parent.name[5:]} for record in reader]
    return records


def titles_on(project, desk):
    return project.column(
        "SELECT title FROM f_desk_documents JOIN dim_documents USING (document_id) WHERE desk = ? ORDER BY 1",
        desk,
    )


@pytest.mark.parametrize(("day", "brazil", "russia"), [("20160924", 2, 2), ("20180905", 3, 4)])
def test_real_feed_is_routed_by_its_place_tags(project, test_data, day, brazil, russia):
    project.sources({"name": "nyt", "path": str(test_data / f"feeds/nyt_world_{day}.xml")})
    project.desks(brazil="country:Brazil", russia="country:Russia")
    project.sayn("-t", "+desks")
    by_tag = (
        "SELECT desk, COUNT(*) FROM f_desk_documents JOIN f_document_countries USING (document_id)"
        " WHERE basis = 'tag' AND country = UPPER(SUBSTR(desk, 1, 2)) GROUP BY 1"
    )
    assert project.rows(by_tag) == [("brazil", brazil), ("russia", russia)]


def test_desk_command_and_search_page_give_the_same_documents(sample):
    with sample.serving() as url:
        for desk, rule in sample.rows("SELECT desk, rule FROM nd_desks"):
            routed = sample.rows(
                "SELECT document_id, relevance FROM f_desk_documents WHERE desk = ?", desk
            )
            hits = sample.search(rule)
            assert (
                sorted((hit["document_id"], hit["relevance"]) for hit in hits)
                == sorted(routed)
                != []
            )
            page = html.parse(urllib.request.urlopen(f"{url}search?q={quote(rule)}"))
            assert [h.text_content() for h in page.xpath("//h3")] == [h["title"] for h in hits][:50]


def test_search_previews_a_rule_and_explains_mistakes(sample):
    preview = sample.newsdesk("search", "country:Brazil")
    assert "Brazil, tagged “Rio de Janeiro (Brazil)”" in preview
    assert "Hits per day" in preview
    everything = sample.column("SELECT COUNT(DISTINCT canonical_id) FROM dim_documents")[0]
    assert (
        len(sample.search("-port")) + len(sample.search("port"))
        >= everything
        > len(sample.search("-port"))
    )
    assert '"Brazil"' in sample.command("newsdesk", "search", "country:Brazzil", status=1).stderr
    assert (
        "Did you mean source:tidewren_wire?"
        in sample.command("newsdesk", "search", "source:tidewren").stderr
    )


def test_edit_rule_change_and_removal_keep_desk_pages_and_exports_in_step(project, web):
    def publish(*entries):
        project.sources(
            web.feed(
                "wire",
                rss(
                    *(
                        item(t, guid=g, pubDate=d, link=f"https://a.example/{g}?x=1")
                        for g, t, d in entries
                    )
                ),
            )
        )
        project.sayn("-t", "+site", "+exports")

    project.desks(ports="harbour")
    publish(
        ("1", "Harbour strike in Chile", "2020-01-01"),
        ("2", "Harbours reopen", "2020-01-02"),
        ("3", "Comet seen", "2020-01-02"),
    )
    first = exported(project, "ports")[0]
    assert (first["link_path"], first["countries"], first["date"]) == (
        "/1?x=1",
        ["CL"],
        "2020-01-01",
    )

    publish(("1", "Harbour strike ends", "2020-01-03"), ("2", "Airports reopen", "2020-01-02"))
    assert [(r["title"], r["date"]) for r in exported(project, "ports")] == [
        ("Harbour strike ends", "2020-01-03")
    ]

    project.desks(ports="comet OR airport")
    publish()
    assert titles_on(project, "ports") == ["Airports reopen", "Comet seen"]
    assert [r["date"] for r in exported(project, "ports")] == ["2020-01-02"] * 2
    atom = feedparser.parse((project.output / "desks/ports.atom").read_bytes())
    assert (atom.bozo, len(atom.entries)) == (False, 2)
    assert "Harbours reopen" in project.page("sources/wire.html").xpath("//del/text()")

    project.desks()
    publish()
    assert not list(project.output.rglob("ports*"))
    assert project.count("f_desk_documents") == 0


def test_document_matches_if_any_copy_does_and_shows_the_publisher_s_own(project, web):
    link = "https://paper.example/story"
    forum = web.feed(
        "forum", rss(item("Wow, a comet", link=link, comments="https://forum.example/1"))
    )
    project.desks(sky="comet")
    project.sources(forum)
    project.sayn("-t", "+desks")
    project.sources(forum, web.feed("paper", rss(item("Visitor lights the sky", link=link))))
    project.sayn("-t", "+exports")
    [record] = exported(project, "sky")
    assert (record["title"], record["document_id"]) == ("Visitor lights the sky", 1)
    assert "forum" in record["evidence"]


def test_bad_rule_names_its_line_and_leaves_the_other_pages_standing(project, web):
    project.sources(web.feed("wire", rss("Comet seen")))
    project.write("config/desks.yaml", "desks:\n  south:\n    match: country:Brazzil\n")
    assert "config/desks.yaml, line 3" in project.sayn(status=255)
    assert "Comet seen" in project.page("index.html").text_content()


def test_csv_opens_in_a_spreadsheet_without_formulas(project, web):
    project.sources(web.feed("wire", rss(item('=SUM(A1) São Paulo, "x";=1', author="@desk"))))
    project.sayn("-t", "+desks")
    text = project.newsdesk("search", "sao paulo", "--csv")
    assert text.startswith("\ufeff")
    [row] = csv.DictReader(io.StringIO(text[1:]))
    assert row["title"].startswith("'=SUM(A1) São Paulo")
    assert not re.search(r'[",;][=@]', text)


def test_atom_id_survives_an_edit_and_is_not_reused_by_a_new_database(project, web):
    def entry_id(title):
        project.sources(web.feed("wire", rss(item(title, guid="1"))))
        project.sayn("-t", "+site")
        return feedparser.parse((project.output / "desks/ports.atom").read_bytes()).entries[0].id

    project.desks(ports="harbour")
    first = entry_id("Harbour strike")
    assert entry_id("Harbour strike ends") == first
    for file in list(project.folder.rglob("*.db*")):
        file.unlink()
    assert entry_id("Harbour reopens") != first
