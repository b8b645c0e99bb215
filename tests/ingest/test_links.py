import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.ingest.links import clean_link, link_key, link_path

PAGE = "https://example.org/a"


@pytest.mark.parametrize(
    "tracking",
    ["?utm_source=x&utm_medium=y", "?partner=rss&emc=rss", "#xtor=RSS-3", "?at_medium=RSS", "?rss"],
)
def test_tracking_is_removed(tracking):
    assert clean_link(PAGE + tracking) == PAGE


@pytest.mark.parametrize("rest", ["?id=a%2fb+c&empty=&x", "?partner=acme", "?ref=atomic", "#p-2"])
def test_meaningful_parts_stay_byte_for_byte(rest):
    assert clean_link(PAGE + rest) == PAGE + rest


@pytest.mark.parametrize("link", [None, " ", "javascript:go()", "mailto:a@b", "http://[", "http:"])
def test_only_web_links_survive(link):
    assert clean_link(link) is None


def test_a_host_that_cannot_be_split_is_no_link():
    assert clean_link("http://example.org／story") is clean_link("http://[1.2]/a") is None
    assert clean_link("http://bücher.example/a") and clean_link("http://[2001:db8::1]/a")


@pytest.mark.parametrize(("link", "path"), [("../a", "/a"), ("#x", "/f/rss#x")])
def test_relative_link_takes_no_secret_from_its_base(link, path):
    base = "https://me:secret@example.org/f/rss?token=secret"
    assert clean_link(link, base) == "https://example.org" + path


def test_path_is_the_part_after_the_host():
    assert link_path("https://example.org:8080/a/b?id=1") == "/a/b?id=1"


def test_spellings_of_one_article_share_a_key():
    assert link_key("http://WWW.Example.org:80/a/#comments") == link_key(PAGE)


def test_entries_on_one_page_have_their_own_keys():
    assert len({link_key(PAGE + rest) for rest in ("", "#p-1", "#p-2", "?id=1", "A")}) == 5


@given(st.text("ab:/?#&=@[]. \n%") | st.text())
def test_cleaning_twice_changes_nothing(text):
    link = clean_link(text, PAGE)
    assert link is None or link_key(clean_link(link)) == link_key(link.strip())
