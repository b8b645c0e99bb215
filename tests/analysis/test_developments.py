import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk import clock
from newsdesk.analysis.genre import is_report
from newsdesk.analysis.outlet_names import outlet_name
from newsdesk.analysis.ranking import originals
from newsdesk.analysis.stories.developments import develop, shared_words, takes_a_turn
from newsdesk.records import Document

TALKS = "Norland and Estavia open border talks in Geneva"


def report(number, title, hours=0, source=None):
    published = clock.shifted("2026-03-09T06:00:00Z", hours=hours)
    given = {"canonical_id": number, "title": title, "text": "", "language": "en"}
    return Document(
        **dict.fromkeys(Document._fields)
        | given
        | {"source": source or f"s{number}", "published": published}
    )


@pytest.mark.parametrize(
    ("first", "second", "options", "is_new"),
    [
        (TALKS, "Geneva hosts Norland-Estavia border talks", {}, False),
        (TALKS, "Why are Norland and Estavia at border talks in Geneva?", {}, False),
        (TALKS, "Norland walks out of Geneva border talks with Estavia", {}, True),
        (TALKS, "Norland and Estavia will not open border talks in Geneva", {}, True),
        (TALKS, "Norland and Estavia swap maps at border talks in Geneva", {"source": "s1"}, True),
        (TALKS, TALKS, {"source": "s1", "hours": 24}, True),
        (
            "Congress ousts Norland's president",
            "Norland's president impeached amid charges",
            {},
            False,
        ),
        ("Quake kills 12 in Norland", "Norland quake kills 12, officials say", {}, False),
        ("Quake kills 12 in Norland", "Quake kills 300 in Norland", {}, True),
        (
            "Magnitude 7.1 quake kills 3 in Norland",
            "Magnitude 7.1 quake kills 400 in Norland",
            {},
            True,
        ),
        ("Norland signs deal to end tariffs", "Norland signs deal ending tariffs", {}, False),
        ("Norland threatens to close the strait", "Norland closes the strait", {}, True),
        ("Norland's premier refuses to resign", "Norland's premier resigns", {}, True),
        (
            "Congress votes to impeach Norland's president",
            "Congress ousts Norland's president",
            {},
            False,
        ),
        ("Norland volcano erupts", "Norland volcano eruption kills 20: what to know", {}, True),
        ("Why Norland may change its rates", "Norland changes its rates", {}, True),
    ],
)
def test_development_or_retelling(first, second, options, is_new):
    reports = [report(1, first), report(2, second, **{"hours": 3} | options)]
    assert develop(reports, {1: 1}, shared_words) == {2: 2 if is_new else 1}


@given(
    st.lists(
        st.sampled_from([TALKS, "Norland halts talks", "Talks on the border halt", "Maps"]),
        max_size=8,
    ),
    st.integers(0, 8),
)
def test_developments_are_the_same_run_by_run_as_at_once(titles, split):
    reports = [report(n, title, hours=n) for n, title in enumerate(titles)]
    early = develop(reports[:split], {}, shared_words)
    assert early | develop(reports, early, shared_words) == develop(reports, {}, shared_words)


def test_edit_takes_a_turn_only_with_new_news():
    assert takes_a_turn(TALKS, "Norland-Estavia talks collapse")
    assert takes_a_turn("Ferry sinks, 3 dead", "Ferry sinks, 140 dead")
    assert takes_a_turn(TALKS, "A new library for the quay")
    assert not takes_a_turn(TALKS, "Norland, Estavia begin talks")


def test_explainers_and_galleries_are_no_reports():
    assert not any(
        map(
            is_report,
            [
                "How the port got so rich",
                "The storm in pictures",
                "Is it over?",
                "Ports, Tolls: Your Monday Briefing",
            ],
        )
    )
    assert all(map(is_report, ["WHO is evacuating staff", "Howard resigns", "Video shows blast"]))


def test_wire_copies_are_not_originals():
    wire = " ".join(f"word{n}" for n in range(25))
    texts = [
        (TALKS, ""),
        (TALKS.upper(), "Our own"),
        ("Queen dies", wire),
        ("Queen dies", ""),
        ("Other", f"{wire} more"),
    ]
    assert originals(texts) == [True, False, True, True, False]


@pytest.mark.parametrize(
    ("title", "host", "name"),
    [
        ("BBC News - Home", "www.bbc.co.uk", "BBC News"),
        ("jagonews24.com | rss Feed", "www.jagonews24.com", "jagonews24.com"),
        ("Top Stories - The Harbour Herald", "herald.example.org", "The Harbour Herald"),
        ("NYT > World News", "www.nytimes.com", "NYT"),
        ("NDTV News Search Records Found 1000", "www.ndtv.com", "NDTV News"),
        ("Asia", "www.economist.com", "economist.com"),
    ],
)
def test_outlet_has_a_clean_name(title, host, name):
    assert outlet_name(title, f"https://{host}/a") == name
