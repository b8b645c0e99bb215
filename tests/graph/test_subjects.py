"""Desks show subjects first and fold mentions, and what is muted shows nowhere."""

import json

from support import Reply, item, rss

QUICK = ("-x", "wordcloud")
FILLER = "The season has been slow, and traders expect little change before the spring. " * 12
SINGER = "Singer Ada Quill dies"


def publish(project, web, *reports):
    feeds = [
        web.feed(
            f"paper{n}",
            rss(
                item(
                    title,
                    link=f"https://paper{n}.example/a",
                    description=text,
                    pubDate=f"2026-03-09 1{n}:00",
                )
            ),
        )
        for n, (title, text) in enumerate(reports)
    ]
    project.sources(*feeds)


def titles(page, path="//section/article"):
    return [card.xpath("string(h3)") for card in page.xpath(path)]


def test_mentions_are_folded_and_count_only_the_outlets_that_matched(project, web):
    tributes = [(SINGER, f"Tribute {n}.") for n in range(3)]
    publish(
        project,
        web,
        ("Peru raises its copper tax", ""),
        (SINGER, f"{FILLER}She toured Peru."),
        *tributes,
    )
    project.env["HOOK"] = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(peru={"match": "kind:news country:Peru", "deliver": "${HOOK}", "at": "every run"})
    project.sayn(*QUICK)

    desk = project.page("desks/peru.html")
    assert titles(desk) == ["Peru raises its copper tax"]
    assert desk.xpath("//section/article/p[@class='why']/mark/text()") == ["Peru"]
    [mention] = desk.xpath("//details[@class='mentions']/article")
    assert "1 of 4 outlets matched" in mention.text_content()
    assert "She toured Peru" in mention.text_content() and mention.xpath(".//mark/text()") == [
        "Peru"
    ]
    message = json.loads(web.requests[-1].body)["message"]
    assert message.index("copper tax") < message.index("Also mentioned") < message.index(SINGER)
    assert "kind:" not in message

    by_relevance = json.loads(project.newsdesk("search", "Peru", "--json", "--order", "relevance"))
    assert [hit["title"] for hit in by_relevance] == ["Peru raises its copper tax", SINGER]
    assert project.search("Peru") == by_relevance[::-1]


def test_story_can_be_followed_and_muted(project, web):
    publish(
        project,
        web,
        (SINGER, ""),
        (SINGER, "A tribute."),
        ("Your horoscope", ""),
        ("Harbour opens", f"{FILLER}Horoscope."),
    )
    project.sayn(*QUICK)
    [story_id] = {hit["story_id"] for hit in project.search("singer")}
    assert len(project.search(f"story:{story_id}")) == 2
    assert {hit["title"] for hit in project.search(f"harbour OR (story:{story_id} tribute)")} == {
        SINGER,
        "Harbour opens",
    }
    assert len(project.search(f"-story:{story_id}")) == 2

    project.desks(all="kind:news", singer=f"story:{story_id}")
    project.sayn(*QUICK)
    assert titles(project.page("desks/singer.html")) == [SINGER]

    project.write(
        "config/desks.yaml", f'mute: [horoscope, "story:{story_id}"]\ndesks:\n  news: kind:news'
    )
    project.sayn(*QUICK)
    assert (
        titles(project.page("index.html"))
        == titles(project.page("desks/news.html"))
        == ["Harbour opens"]
    )
    assert len(project.search("kind:news")) == 4


def test_about_without_a_model_fails_for_its_own_desk_alone(project, web):
    publish(project, web, ("Harbour opens", ""))
    project.desks(jobs='about:"job cuts"', ports="harbour")
    said = project.sayn(*QUICK)
    assert "desks.yaml, line 1" in said and "model" in said
    assert "model" in project.page("desks/jobs.html").xpath("string(//*[@role='alert'])")
    assert (
        "The desk jobs is empty"
        in project.command("newsdesk", "status", "-p", "prod", status=1).stderr
    )
    assert titles(project.page("desks/ports.html")) == ["Harbour opens"]


def test_first_week_says_why_nothing_rises(project, web):
    publish(project, web, ("Harbour opens", ""))
    project.sayn(*QUICK)
    assert "collected for more than a week" in project.page("index.html").text_content()
