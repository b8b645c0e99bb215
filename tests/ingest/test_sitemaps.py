import gzip
import random
from contextlib import closing
from pathlib import Path

import pytest

from newsdesk import clock
from newsdesk.config.sources import Source
from newsdesk.errors import SourceError
from newsdesk.ingest import visits
from newsdesk.ingest.polling import Failure, poll_feeds
from newsdesk.ingest.sitemaps import following, recent
from newsdesk.ingest.sitemaps.memory import History
from newsdesk.ingest.sitemaps.reader import Address, read_sitemap, unzipped
from newsdesk.ingest.spool import Spool
from newsdesk.records import SourceState
from support import Web, ago, news_url, sitemap, sitemap_url


class Site:
    """A publisher, polled as a run does it but without a database."""

    def __init__(self, web):
        self.web, self.state, self.memory = web, SourceState(1, "site", True, ""), None

    def article(self, name, modified=None):
        body = f"<html><title>Story {name} | Times</title><h1>Story {name}</h1></html>"
        return sitemap_url(self.web.publish(f"/{name}", body.encode()), modified)

    def part(self, name, modified, *urls):
        return sitemap_url(self.web.publish(f"/{name}", sitemap(*urls)), modified, "sitemap")

    def poll(self, body, path="/map.xml"):
        self.web.requests.clear()
        source = Source("site", True, Path(), url=self.web.publish(path, body))
        with closing(Spool(1000)) as spool:
            history = History(lambda: self.memory)
            [self.last] = poll_feeds([(source, self.state)], {}, {}, len, spool, lambda _: history)
        if isinstance(self.last, Failure):
            return self.last.cause
        self.state, followed = self.last.state, self.last.sitemap
        self.memory = followed.memory if followed else self.memory
        return [e.title for e in followed.feed.entries] if followed and followed.feed else []


@pytest.fixture
def site(web, monkeypatch):
    monkeypatch.setattr(visits, "PAUSE_SECONDS", 0)
    return Site(web)


def test_news_sitemap_needs_no_other_request(site):
    body = sitemap(*(news_url(f"{site.web.url}/{n}", f"Day {n}", ago(n)) for n in (2, 1, 40)))
    assert site.poll(gzip.compress(body)) == ["Day 1", "Day 2"]
    assert site.web.paths() == ["/map.xml"]


def test_plain_sitemap_costs_one_request_for_each_recent_page(site):
    old = [site.article(f"old{n}", ago(30 + n)) for n in range(50)]
    assert site.poll(sitemap(*old, site.article("a", ago(1)))) == ["Story a"]
    touched = [site.article(f"old{n}", ago(0)) for n in range(50)]
    assert site.poll(sitemap(*touched, site.article("a", ago(0)), site.article("b", ago(0)))) == [
        "Story b"
    ]
    assert site.web.paths() == ["/map.xml", "/robots.txt", "/b"]


@pytest.mark.parametrize(
    ("modified", "taken"), [(None, 10), (ago(0), 50)], ids=["none", "all today"]
)
def test_archive_without_useful_dates_is_never_crawled(site, modified, taken):
    archive = [site.article(n, modified) for n in range(300)]
    assert len(site.poll(sitemap(*archive))) == taken
    archive.insert(150, site.article("new", modified))
    assert site.poll(sitemap(*archive)) == ["Story new"]


def test_what_appeared_during_a_long_pause_is_taken(site):
    site.poll(sitemap(site.article("a", ago(40))))
    assert site.poll(sitemap(site.article("b", ago(20)), site.article("c", ago(0)))) == [
        "Story c",
        "Story b",
    ]


def test_index_is_read_only_where_it_is_recent_and_changed(site):
    parts = [
        site.part("posts1.xml", ago(400), site.article("old", ago(400))),
        site.part("tag-sitemap.xml", ago(1), site.article("tag", ago(1))),
        site.part("posts2.xml", ago(1), site.article("a", ago(1))),
    ]
    assert site.poll(sitemap(*parts, root="sitemapindex")) == ["Story a"]
    assert site.web.paths() == ["/map.xml", "/posts2.xml", "/robots.txt", "/a"]
    assert site.poll(sitemap(*parts, root="sitemapindex")) == []
    assert (site.last.http_status, site.web.paths()) == (304, ["/map.xml"])


@pytest.mark.parametrize("modified", [None, ago(0)[:10]], ids=["no time", "only a day"])
def test_part_may_change_under_an_index_that_does_not(site, modified):
    index = sitemap(site.part("p.xml", modified, site.article("a")), root="sitemapindex")
    assert site.poll(index) == ["Story a"]
    assert site.poll(index) == []
    site.part("p.xml", modified, site.article("a"), site.article("b"))
    assert site.poll(index) == ["Story b"]


def test_index_that_lists_itself_or_a_dead_part_gives_the_rest(site):
    own, dead = (sitemap_url(f"{site.web.url}/{n}.xml", None, "sitemap") for n in ("map", "dead"))
    good = site.part("p.xml", None, site.article("a"))
    assert "404" in site.poll(sitemap(dead, root="sitemapindex"))
    assert site.poll(sitemap(own, dead, good, root="sitemapindex")) == ["Story a"]
    assert "1 sitemap of its index could not be read" in site.last.notice


def test_titles_that_do_not_fit_a_run_come_in_the_next(site, monkeypatch):
    body = sitemap(site.article("a"))
    monkeypatch.setattr(following, "SECONDS_FOR_TITLES", -1)
    assert site.poll(body) == []
    assert "1 title will be fetched" in site.last.notice
    monkeypatch.setattr(following, "SECONDS_FOR_TITLES", 60)
    assert site.poll(body) == ["Story a"]


def test_pages_obey_robots_and_the_rule_on_private_hosts(site):
    site.web.publish("/robots.txt", b"User-agent: *\nDisallow: /shut")
    assert "robots.txt excludes" in site.poll(sitemap(site.article("shut")))
    with Web("127.0.0.2") as other:
        body = sitemap(site.article("shut"), site.article("a"), Site(other).article("b"))
        assert site.poll(body) == ["Story a"]
        assert not other.requests
    assert "/shut" not in site.web.paths()
    assert len(site.last.sitemap.feed.skipped) == 2


def test_token_reaches_the_parts_and_nothing_that_is_stored(site):
    key = "?token=Zq8xV3kPw7Lm2Rt9"
    story = news_url(f"{site.web.url}/a{key}", "One", ago(0))
    index = sitemap(site.part(f"p.xml{key}", None, story), root="sitemapindex")
    assert site.poll(gzip.compress(index), f"/map.xml{key}") == ["One"]
    assert "Zq8x" not in repr(site.last)


def test_undated_index_gives_its_latest_months_and_both_ends_of_a_numbered_series():
    names = [f"{year}-{month}" for year in (2025, 2026) for month in range(1, 13)]
    names += [f"posts{n}" for n in range(1, 40)]
    parts = [Address(f"https://a.example/{name}") for name in names]
    chosen = [part.link[18:] for part in recent.recent_parts(parts, "", clock.now())]
    assert chosen == ["2026-12", "2026-11", "posts39", "posts1", "posts38"]


def test_date_in_the_future_does_not_hide_the_rest(site):
    body = sitemap(site.article("typo", "2099-01-01"), site.article("a", ago(1)))
    assert "Story a" in site.poll(body)


@pytest.mark.parametrize("seed", range(30))
def test_any_spelling_of_a_sitemap_reads_the_same(seed):
    rng = random.Random(seed)
    words = ["Zürich", "R&D", "3 < 4", "東京", "rates", '"held"']
    titles = [" ".join(rng.choices(words, k=4)) for _ in range(rng.randint(1, 9))]
    links = [f"https://a.example/?id={n}&copy=1" for n in range(len(titles))]
    text = sitemap(*map(news_url, links, titles, [ago(0)] * 9)).decode()
    for old, new in rng.sample(
        [("&amp;", "&"), ("news:", "n:"), ("><", ">\r\n<"), ("<loc>", "<loc> ")], 2
    ):
        text = text.replace(old, new).replace(
            "xmlns:news", "xmlns:n" if old == "news:" else "xmlns:news"
        )
    body = rng.choice(["", "\n<!-- made by <x> -->"]) + text
    body = rng.choice([bytes, gzip.compress])(
        body.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    )
    found = read_sitemap(unzipped(body)).addresses
    assert [(a.link, a.news.title) for a in found] == list(zip(links, titles, strict=True))
    with pytest.raises(SourceError):
        read_sitemap(unzipped(body[: rng.randrange(len(body) - 12)]))


def test_text_sitemap_and_entities():
    assert len(read_sitemap(b"https://a.example/1\r\nhttps://a.example/2").addresses) == 2
    body = sitemap(news_url("https://a.example/1", "X", ago(0))).replace(b">X<", b">caf&eacute;<")
    assert read_sitemap(body).addresses[0].news.title == "café"


def test_gzip_that_expands_too_far_is_refused():
    with pytest.raises(SourceError, match="more than 50 MB"):
        unzipped(gzip.compress(b" " * 53_000_000, 1))


def test_real_sitemaps(test_data):
    for path in (test_data / "listings/sitemaps").iterdir():
        body = path.read_bytes()
        found = read_sitemap(body)
        assert len(found.addresses) == body.count(b"<loc>")
        assert found.is_index == path.name.startswith("index")
        if path.name.startswith("news"):
            assert len(recent.saved_feed(found, clock.now()).entries) == len(found.addresses)


def test_stored_page_is_not_fetched_again_even_under_a_new_address(project, web):
    site = Site(web)
    first, second = site.article("a", ago(1)), site.article("b", ago(0))
    project.sources({"name": "site", "url": web.publish("/one.xml", sitemap(first))})
    project.load()
    project.sources({"name": "site", "url": web.publish("/two.xml", sitemap(first, second))})
    project.load()
    assert project.rows("SELECT title, dated FROM logs_documents") == [
        ("Story a", 1),
        ("Story b", 1),
    ]
    assert web.paths().count("/a") == 1
    assert project.health()["site"] == ["ok", None]
