import json
from itertools import pairwise

import fastavro
import pytest

from support import Reply, Web, item, rss

# All of it is fictional.
OPENING = "Dredging of the Quillport channel will begin in May, the harbour authority of Uruguay said on Monday."
SECRET = "Silt samples were shelved in the zanzibarine cellar"
PARAGRAPHS = [
    OPENING,
    "The dredging will deepen the channel by two metres so that larger ships can reach the harbour.",
    "Ships now wait for high tide outside the harbour, which delays cargo by half a day on average.",
    "Pilots have asked for the change since a grain carrier ran aground there three winters ago.",
    "Nobody was hurt that night, although tugs needed two days to pull the vessel free of a sandbank.",
    "Fishing families are less pleased, and fear that clouds of mud could smother their oyster beds.",
    "A spokesperson for their cooperative wants compensation agreed before any machine is switched on.",
    "Engineers answer that floating curtains held back most sediment during a trial last autumn.",
    "Money comes from a regional bond, to be repaid over twenty years out of slightly higher fees.",
    "Exporters of wool and timber expect to save more on freight than those charges will cost them.",
    "Ferries keep their usual timetable, except for one weekend when a cable has to be lifted.",
    "Archaeologists get six weeks to record a wooden wreck that sonar found beside the old mole.",
    "Its anchor and bell are promised to the town museum, which plans a small exhibition next spring.",
    "Clean sand will be pumped onto an eroded beach nearby, where storms took away the promenade.",
    "Residents can read the full plans at the library, and may send objections until late February.",
    "Councillors are due to debate night working and lorry routes at their following meeting.",
    f"{SECRET} after the survey ended.",
]
HTML = {"Content-Type": "text/html; charset=utf-8"}


def page(head=""):
    body = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    return Reply(
        f"<html><head>{head}</head><body><article>{body}</article></body></html>".encode(),
        200,
        HTML,
    )


def outcomes(project):
    return dict(
        project.rows(
            "SELECT title, outcome FROM logs_summaries JOIN dim_documents USING (document_id) ORDER BY attempt_id"
        )
    )


def test_article_is_read_once_and_only_its_summary_reaches_pages_rules_and_exports(project, web):
    dated = '<meta property="article:published_time" content="2021-03-09T10:00:00Z">'
    entry = item("Works ahead", link=web.publish("/a", page(dated)))
    project.sources(
        web.feed("plain", rss(entry, item("Left alone", link=web.publish("/b", page())))),
        web.feed("read", rss(entry), summarise=True),
    )
    hook = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(sea={"match": "dredging country:Uruguay", "deliver": [hook]})
    project.sayn()
    project.sayn("-f")

    [(summary, method, published)] = project.rows(
        "SELECT summary, method, page_published FROM dim_summaries"
    )
    assert summary.startswith(OPENING)
    assert (method, published) == ("extractive", "2021-03-09T10:00:00Z")
    assert [path for path in web.paths() if ".xml" not in path] == ["/robots.txt", "/a", "/hook"]
    assert project.files_holding("zanzibarine") == []
    for path in ("index.html", "desks/sea.html"):
        assert summary in project.page(path).text_content()
        assert "9 March 2021" in project.page(path).text_content()
    assert summary in json.loads(web.requests[web.paths().index("/hook")].body)["message"]
    with next(project.output.rglob("*.avro")).open("rb") as file:
        assert [record["summary"] for record in fastavro.reader(file)] == [summary]


def test_whole_article_in_the_feed_is_not_fetched_and_a_correction_is_summarised(project, web):
    def publish(text):
        entry = item("Works ahead", guid="1", link=f"{web.url}/a", description=text)
        project.sources(web.feed("read", rss(entry), summarise=True))
        project.sayn()
        return project.column("SELECT summary FROM dim_summaries")

    text = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
    assert "in May" in publish(text)[0]
    [corrected] = publish(text.replace("in May", "in June"))
    assert "in June" in corrected
    assert set(web.paths()) == {"/read.xml"}
    assert not [name for name in project.files_holding("zanzibarine") if "output" in name]


@pytest.fixture
def hosts():
    """Publishers of their own, so that no page waits for another's pause."""
    webs = [Web().__enter__() for _ in range(7)]
    yield webs
    for web in webs:
        web.__exit__()


def test_each_refusal_is_recorded_and_only_passing_ones_are_tried_again(project, web, hosts):
    replies = {
        "gone": Reply(status=404),
        "pdf": Reply(b"%PDF-1.7", 200, {"Content-Type": "application/pdf"}),
        "down": Reply(status=503),
        "barred": page(),
        "detour": Reply(status=302, headers={"Location": f"{hosts[3].url}/barred"}),
        "unsure": page(),
        "private": Reply(
            status=302, headers={"Location": web.url.replace("127.0.0.1", "localhost")}
        ),
    }
    hosts[3].publish("/robots.txt", b"User-agent: newsdesk\nDisallow: /barred")
    hosts[5].publish("/robots.txt", Reply(status=500))
    entries = [
        item(name, link=host.publish(f"/{name}", reply))
        for host, (name, reply) in zip(hosts, replies.items(), strict=True)
    ]
    project.sources(web.feed("read", rss(*entries), summarise=True))
    assert "2 articles will be summarised in later runs" in project.sayn("-t", "+summaries")
    hosts[2].publish("/down", page())
    for _ in range(4):
        project.sayn("-t", "summaries")
    assert outcomes(project) == {
        "gone": "not_found",
        "pdf": "not_html",
        "down": "summarised",
        "barred": "robots",
        "detour": "robots",
        "unsure": "failed",
        "private": "failed",
    }
    assert hosts[3].paths() == ["/robots.txt"]
    assert hosts[5].paths() == ["/robots.txt"] * 4
    assert web.paths() == ["/read.xml"]


def test_budget_goes_to_the_newest_and_a_late_summary_still_reaches_the_digest(project, web):
    entries = [
        item(
            f"Notice {hour}",
            link=web.publish(f"/{hour}", page()),
            pubDate=f"2026-03-09T0{hour}:00:00Z",
        )
        for hour in (1, 3, 2)
    ]
    project.sources(web.feed("read", rss(*entries), summarise=True))
    hook = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(sea={"match": "dredging", "deliver": [hook], "at": "every run"})
    web.publish("/robots.txt", b"User-agent: *\nCrawl-delay: 90")  # beyond the run's 60 seconds
    project.sayn()
    assert list(outcomes(project)) == ["Notice 3"]
    web.publish("/robots.txt", b"")
    del web.requests[:]
    project.sayn()
    assert list(outcomes(project)) == ["Notice 3", "Notice 2", "Notice 1"]
    visits = [
        request.time for request in web.requests if request.path in ("/robots.txt", "/2", "/1")
    ]
    assert all(later - earlier >= 1 for earlier, later in pairwise(visits))
    assert project.count("f_desk_documents") == 3
    assert "Notice 1" in web.requests[-1].body.decode()


def test_sample_shows_summaries_and_fetches_nothing(sample):
    assert sample.count("dim_summaries") == sample.count("logs_summaries") == 6
    assert "Summary" in sample.page("index.html").xpath("string(//p[@class='lead']/small)")
