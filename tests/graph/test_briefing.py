from urllib.request import urlopen

from newsdesk.analysis.ranking import coverage, importance
from support import Reply, item, rss

STRIKE = "Harbour strike shuts Valparaiso container port"


def report(title, link, time, **fields):
    return item(title, link=f"https://{link}", pubDate=f"2020-01-{time}:00Z", **fields)


def test_coverage_counts_publishers_once_and_fades_with_age():
    now = "2020-01-10T12:00:00Z"
    reports = [("a", "2020-01-08T00:00:00Z"), ("a", now), ("b", now), (None, now)]
    assert coverage(reports, now).in_words() == "2 outlets, 1 new since yesterday"
    assert importance(3, "2020-01-09T12:00:00Z") > importance(1, now)
    assert importance(3, "2020-01-03T12:00:00Z") < importance(1, now)


def test_briefing_ranks_stories_and_a_story_page_tells_their_course(project, web):
    first = report(f"{STRIKE} early", "a.example/1", "09T06:00", guid="1")
    project.sources(web.feed("a", rss(first)))
    project.sayn("-t", "load_data")
    project.sources(
        web.feed("a", rss(first.replace(" early", ""))),
        web.feed("a_business", rss(report(f"{STRIKE} again", "business.a.example/2", "10T07:00"))),
        web.feed(
            "b",
            rss(
                report(f"{STRIKE}, union says", "b.example/3", "10T08:00"),
                report("Comet seen", "b.example/4", "10T09:00"),
            ),
        ),
        web.feed(
            "forum",
            rss(report(STRIKE, "b.example/3", "10T08:30", comments="https://forum.example/9")),
        ),
        web.feed(
            "regulator",
            rss(report("Notice on pilot licences", "gov.example/5", "10T01:00")),
            priority=True,
        ),
        web.feed("dead", Reply(status=404)),
    )
    project.desks(labour="union OR notice")
    project.sayn()

    front = project.page("index.html")
    assert "Failing: dead" in front.xpath("string(//main/p[1])")
    assert [h.text_content()[:5] for h in front.xpath("//h3")] == ["Harbo", "Comet", "Notic"]
    [link] = front.xpath("//section//p/a[@class='more']")
    assert front.xpath("//*[@class='coverage']/text()") == ["2 outlets, 1 new since yesterday"]
    desk = project.page("desks/labour.html")
    assert [h.text_content() for h in desk.xpath("//h3")] == [
        "Notice on pilot licences",
        f"{STRIKE}, union says",
    ]

    story = project.page(link.get("href"))
    assert story.xpath("//article//*[@class='outlet']/text()") == [
        "a.example",
        "business.a.example",
        "b.example",
    ]
    assert story.xpath("//del/text()") == [f"{STRIKE} early"]
    assert story.xpath("//a[@href='https://forum.example/9']")

    web.feed("b", rss(item("Spring arrives", pubDate="2020-04-01")))
    project.sayn()
    assert not (project.output / link.get("href")).exists()
    with project.serving() as url:
        assert STRIKE in urlopen(url + link.get("href")).read().decode()


def test_posts_and_reviews_get_desks_and_clouds_but_stay_out_of_the_briefing(project, web):
    project.write(
        "config/a.eml", "Newsgroups: sea.ports\nSubject: Re: Cranes\n\n> quoted\nHarbour gossip"
    )
    project.write("config/r.csv", "item,rating,text\nInn,4,Harbour view")
    project.sources(
        web.feed("wire", rss(item("Harbour reopens", pubDate="2020-01-01"))),
        collections=[{"kind": "post", "path": "a.eml"}, {"kind": "review", "path": "r.csv"}],
    )
    project.desks(talk={"match": "harbour -kind:news"})
    project.sayn()
    front, desk = (project.page(path).text_content() for path in ("index.html", "desks/talk.html"))
    assert "Harbour reopens" in front
    assert "gossip" not in front
    assert "Harbour view" not in front
    assert "Harbour gossip" in desk
    assert "Inn, rated 4" in desk
    assert "quoted" not in desk
    assert (project.output / "clouds/sea.ports_wordcloud.png").exists()
    assert project.count("f_story_documents") == 1
