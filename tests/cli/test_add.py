import os
import pty

import yaml

from support import ago, news_url, rss, sitemap, sitemap_url

ROWS = (f'<li><a href="/press/{n}">Announcement number {n} of the bank</a>' for n in range(7))
PAGE = f"<html><title>Press</title><ul>{''.join(ROWS)}</ul></html>".encode()


def saved(project):
    feeds = yaml.safe_load((project.folder / "config/sources.yaml").read_text())["feeds"]
    return [{key: value for key, value in feed.items() if key != "name"} for feed in feeds]


def test_page_then_news_sitemap_then_feed_each_outrank_the_one_before(project, web):
    page = web.publish("/press", PAGE)
    said = project.newsdesk("add", page, input="")
    assert said.index("number 4") < said.index("Added")
    assert "number 5" not in said

    news = web.publish("/news.xml", sitemap(news_url(f"{web.url}/a", "Rates held", ago(0))))
    index = web.publish(
        "/map.xml", sitemap(sitemap_url(news, None, "sitemap"), root="sitemapindex")
    )
    web.publish("/robots.txt", f"Sitemap: {index}".encode())
    assert "Rates held" in project.newsdesk("add", page, input="")

    feed = web.publish("/feed", rss("From the feed"))
    assert "From the feed" in project.newsdesk("add", page, input="")
    project.newsdesk("add", page, "--links", "li a", input="")
    assert saved(project) == [
        {"page": page},
        {"url": news},
        {"url": feed},
        {"page": page, "links": "li a"},
    ]


def test_plain_sitemap_does_not_outrank_the_page_but_can_be_named(project, web):
    article = web.publish("/a", b"<html><title>Rates held</title></html>")
    plain = web.publish("/map.xml", sitemap(sitemap_url(article, ago(0))))
    web.publish("/robots.txt", f"Sitemap: {plain}".encode())
    page = web.publish("/press", PAGE)
    project.newsdesk("add", page, input="")
    assert "Rates held" in project.newsdesk("add", plain, input="")
    assert saved(project) == [{"page": page}, {"url": plain}]


def test_no_at_a_terminal_saves_nothing(project, web):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    said = project.newsdesk("add", web.publish("/press", PAGE), stdin=terminal, status=1)
    os.close(keyboard)
    os.close(terminal)
    assert "number 0" in said
    assert saved(project) == []


def test_page_that_robots_exclude_and_a_bad_selector_are_refused(project, web):
    web.publish("/robots.txt", b"User-agent: *\nDisallow: /press")
    add = ("newsdesk", "add", "-p", "prod", web.publish("/press", PAGE))
    assert "robots.txt excludes" in project.command(*add, status=1).stderr
    assert "not a CSS selector" in project.command(*add, "--links", "a[", status=1).stderr
    assert saved(project) == []
