"""A missing date is not today's date."""

import json

from support import Reply, item, rss

PAGES = ("-x", "wordcloud")
ARCHIVE = "title,published\nHarbour opens,2020-03-01\nHarbour closes,2020-03-09\n"


def test_undated_documents_are_marked_and_move_no_period_or_chart(project):
    project.write("config/old.csv", ARCHIVE + "Harbour rumour,\nHarbour epoch,1970-01-01\n")
    project.write(
        "config/post.eml", "From: Pilots <pilots@port.example>\nSubject: Harbour mud\n\nMud."
    )
    project.sources(
        collections=[{"kind": "news", "path": "old.csv"}, {"kind": "post", "path": "post.eml"}]
    )
    project.desks(ports="harbour")
    project.sayn(*PAGES)

    undated = project.column("SELECT title FROM dim_documents WHERE NOT dated ORDER BY title")
    assert undated == ["Harbour epoch", "Harbour mud", "Harbour rumour"]
    for path in ("index.html", "desks/ports.html", "sources/old.html"):
        page = project.page(path)
        assert "9 March 2020" in page.xpath("string(//p[@class='dateline'])")
        assert "Harbour closes" in page.xpath("string(//article[1]/h3)")
        assert "undated" in page.xpath("string(//article[contains(h3, 'rumour')])")
    desk = project.page("desks/ports.html")
    assert desk.xpath("//section/h2/text()")[-1] == "Undated"
    assert sum(int(bar.split()[-1]) for bar in desk.xpath("//figure//title/text()")) == 2
    assert [hit["dated"] for hit in project.search("harbour")] == [True, True, False, False, False]
    assert project.search("harbour after:2021") == []


def test_undated_entry_that_appears_in_a_followed_feed_is_news_of_that_moment(project, web):
    old = item("Harbour opens", guid="1", pubDate="2020-03-01")
    project.env["HOOK"] = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(ports={"match": "harbour", "deliver": "${HOOK}", "at": "every run"})
    for entries in ([old], [old, item("Harbour on fire", guid="2")]):
        project.sources(web.feed("wire", rss(*entries)))
        project.sayn(*PAGES)
    desk = project.page("desks/ports.html")
    assert desk.xpath("string(//article[1]/h3)") == "Harbour on fire"
    assert "March 2020" in desk.xpath("string(//p[@class='dateline'])")
    message = json.loads([r for r in web.requests if r.path == "/hook"][-1].body)["message"]
    assert "Harbour on fire" in message and "undated" in message and "Harbour opens" not in message


def test_latest_review_is_the_latest_with_a_date(project):
    project.write("config/r.csv", "item,published,text\nInn,2020-03-01,Fine view\nInn,,Cold soup\n")
    project.sources(collections=[{"kind": "review", "path": "r.csv"}])
    project.sayn(*PAGES)
    assert project.rows("SELECT reviews, last_published FROM dim_items") == [
        (2, "2020-03-01T00:00:00Z")
    ]
