import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.config.sources import TABLE_FIELDS, read_sources
from newsdesk.config.urls import derive_name
from newsdesk.errors import NewsdeskError
from newsdesk.files import file_name, unique_file_name
from newsdesk.ingest.health import with_advice
from newsdesk.ingest.naming import recognise
from newsdesk.ingest.tables import FIELDS
from support import ROOT


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "sources.yaml").write_text(text)
        return read_sources(tmp_path)

    return read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "feeds:\n  - name: a\n    ulr: https://a.example",
            'line 3: unknown key "ulr". Did you mean "url"',
        ),
        ("feeds:\n\t- https://a.example", "line 2: this is not valid YAML"),
        ("feeds:\n  - a.example/rss", "line 2: this is not a web address"),
        ("feeds: https://a.example", 'line 1: "feeds" must be a list'),
        ("feeds:\nfeeds:", 'line 2: "feeds" is given twice'),
        (
            "feeds:\n - {name: a, path: x}\n - {name: A, path: y}",
            "line 3: .* already used on line 2",
        ),
        ("feeds:\n - {path: x, priority: maybe}", "line 2: .* must be true or false"),
        ("feeds:\n - opml: missing.opml", "line 2: .*missing.opml"),
        ("collections:\n - {path: x, kind: blog}", 'line 2: "kind" is "blog"'),
        ("feeds: " + "[" * 100_000, "nested more than 20 deep"),
        ("feeds:\n - path: *.xml", 'line 2: "[*].xml" is not defined'),
        ("feeds: &all [*all]", "nested more than 20 deep"),
        ("feeds:\n---\nfeeds:", "line 3: a second YAML document"),
    ],
    ids=range(13),
)
def test_mistake_names_file_line_and_cause(read, text, message):
    with pytest.raises(NewsdeskError, match=f"sources.yaml, .*{message}"):
        read(text)


@pytest.mark.parametrize("text", ["", "# nothing\n", "feeds:\ncollections: []"])
def test_empty_lists_are_fine(read, text):
    assert read(text) == []


def test_starter_list_is_valid():
    assert len(read_sources(ROOT / "config")) == 13


def test_config_knows_every_field_of_a_table():
    assert set(TABLE_FIELDS) == set(FIELDS)


def test_feed_in_two_opml_folders_is_one_feed_in_both(read, tmp_path):
    feed = '<outline xmlUrl="https://a.example/rss"/>'
    folders = f'<outline text="World">{feed}</outline><outline text="Daily">{feed}</outline>'
    (tmp_path / "s.opml").write_text(f"<opml><body>{folders}</body></opml>")
    [source] = read("feeds: [{opml: s.opml}]")
    assert source.folders == ("World", "Daily")


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://feeds.bbci.co.uk/news/world/rss.xml", "bbci_news_world"),
        ("https://www.reddit.com/r/USnews/new/.rss", "USnews_new"),
        ("https://me:pw@paid.example/feeds/a8Xk2LmQ9z/news.xml?key=abc", "paid_news"),
        ("${PRIVATE_FEED_URL}", "private_feed"),
    ],
)
def test_name_is_derived_from_plain_words_only(url, name):
    assert derive_name(url) == name


def test_derived_name_stays_when_a_namesake_is_listed_before_it(read):
    [first] = recognise(read("feeds: ['https://a.example/rss?s=1']"), [])
    both = read("feeds: ['https://a.example/rss?s=2', 'https://a.example/rss?s=1']")
    newcomer, known = recognise(both, [first])
    assert known == first
    assert newcomer.name != first.name
    assert recognise(both, [newcomer, known]) == [newcomer, known]


def test_failure_from_reddit_names_the_likely_cause():
    assert "withdrawn" in with_advice("403.", 403, "https://www.reddit.com/r/news/.rss")
    assert "withdrawn" not in with_advice("403.", 403, "https://notreddit.com/rss")


@given(st.text(), st.text())
def test_file_names_are_safe_and_distinct(one, other):
    assert not set(file_name(one)) & set("/\\. \0")
    assert len(file_name(one).encode()) < 230
    assert (file_name(one) == file_name(other)) == (one == other)


def test_file_names_differ_on_a_disk_that_ignores_case():
    names = [*map(file_name, ["Straße", "STRASSE"]), *map(unique_file_name, ["Ritz", "RITZ"])]
    assert len({name.casefold() for name in names}) == 4


def test_encoding_takes_any_of_its_names(read):
    text = "collections:\n  - {kind: news, path: a.csv, encoding: Windows-1250}"
    assert read(text)[0].encoding == "cp1250"
    with pytest.raises(NewsdeskError, match='line 2: the encoding "Windows-99" is unknown'):
        read(text.replace("1250", "99"))
