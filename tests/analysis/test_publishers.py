import pytest

from newsdesk.analysis.publishers import publisher_of
from newsdesk.records import Document

THREAD = "https://www.reddit.com/r/news/comments/1/x/"


def key(link=None, **fields):
    blank = Document._make([None] * len(Document._fields))
    return publisher_of(blank._replace(**{"source": "my_feed", "link": link, **fields}))


@pytest.mark.parametrize(
    ("name", "hosts"),
    [
        ("BBC News", "www.bbc.co.uk bbc.com feeds.bbci.co.uk"),
        ("The Guardian", "www.theguardian.com guardian.co.uk"),
        ("Reuters", "uk.reuters.com user@REUTERS.com:443"),
        ("The New York Times", "www.nytimes.com nyti.ms"),
        ("ABC News", "abcnews.go.com"),
        ("Associated Press", "apnews.com"),
        ("CNN.com", "edition.cnn.com"),
        ("El País", "elpais.com"),
    ],
)
def test_an_outlets_domains_and_its_credited_name_are_one_publisher(name, hosts):
    credited = key("https://news.google.com/rss/articles/1", publisher=name)
    assert {key(f"https://{host}/a", source=host) for host in hosts.split()} == {credited}


def test_neighbours_and_namesakes_are_different_publishers():
    hosts = "one.co.uk two.co.uk ann.substack.com bob.substack.com eve.github.io joe.github.io independent.ie independent.co.uk www.gov.uk"
    assert len({key(f"https://{host}/") for host in hosts.split()}) == len(hosts.split())


@pytest.mark.parametrize(
    "link",
    [None, "http://feedproxy.google.com/~r/a", "https://youtu.be/a", "http://127.0.0.1:80/a"],
)
def test_a_link_that_names_no_publisher_falls_back_to_the_source(link):
    assert key(link, source="tidewren_wire") == key("https://www.tidewren-wire.example/a")


def test_a_reddit_post_counts_only_as_its_articles_publisher():
    def post(link):
        return key(link, external_id="t3_1", comments_link=THREAD)

    assert post("https://bbc.com/a") == key("https://bbc.co.uk/b")
    assert post(THREAD) is None
    assert post("https://i.redd.it/a.png") is None
