import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.language import language_of
from newsdesk.analysis.stories.facts import disagreement
from newsdesk.analysis.stories.grouping import group
from newsdesk.analysis.stories.headlines import Headline, most_central, read_headline
from newsdesk.analysis.stories.linkage import Cluster
from newsdesk.models.download import ENGLISH_MODEL, MULTILINGUAL_MODEL
from newsdesk.records import Document
from newsdesk.stages.stories.encoders import Encoders

QUAKE = "Earthquake kills dozens in southern Chile"
QUAKE_IN_FRENCH = "Un séisme fait des dizaines de morts dans le sud du Chili"
OTHER_NEWS = [
    "Astronomers spot bright green comet",
    "Central bank holds interest rates",
    "Veteran goalkeeper retires after final",
    "Museum recovers stolen painting",
    "Teachers vote to accept pay offer",
    "Airline orders forty wide-body jets",
]


def encoders(english=ENGLISH_MODEL, multilingual=MULTILINGUAL_MODEL, warn=pytest.fail):
    return Encoders(english, multilingual, lambda _: None, warn)


@pytest.fixture(scope="module")
def models():
    return encoders()


def document(number, title, day=1, **fields):
    usual = {"document_id": number, "canonical_id": number, "source": f"outlet{number}", "text": ""}
    fields |= {"title": title, "published": f"2026-03-{day:02}T09:00:00Z"}
    fields["language"] = language_of(title, "")
    return Document(**dict.fromkeys(Document._fields) | usual | fields)


def read(*documents):
    return [Headline(d.document_id, read_headline(d)) for d in documents]


def titled(*titles):
    return read(*(document(n, title) for n, title in enumerate(titles)))


def grouped(headlines, models):
    new = [Cluster([h], h.features.published, h.features.published) for h in headlines]
    return sorted(map(sorted, group(new, [], models)))


def groups(*documents):
    return grouped(read(*documents), encoders("", ""))


def test_recurring_titles_stay_apart():
    titles = ["Your Monday Briefing", "Your Tuesday Briefing", "Your Wednesday Briefing"]
    issues = [document(n, title, n + 1, source="times") for n, title in enumerate(titles)]
    assert groups(*issues) == [[0], [1], [2]]


def test_a_story_ends_after_a_week_however_steady_its_coverage():
    daily = [document(n, "Dock strike shuts Quillport harbour", n + 1) for n in range(20)]
    assert all(days[-1] - days[0] <= 7 for days in groups(*daily))
    assert len(groups(*daily)) < 8


def test_without_a_model_other_languages_are_grouped_by_words():
    titles = [
        "東京で大きな地震が発生",
        "東京で大きな地震、津波なし",
        "Die Bahn fährt nicht mehr nach dem Plan",
    ]
    documents = [document(n, title) for n, title in enumerate(titles)]
    assert groups(*documents) == [[0, 1], [2]]


def test_a_discussion_is_not_central_where_there_is_an_article():
    thread = document(1, "Dock strike shuts harbour", external_id="t3_a")
    articles = [document(2, "Dock strike shuts"), document(3, "Anger at the harbour")]
    assert most_central([thread, *articles]) == articles[0]


@given(st.lists(st.tuples(st.text(max_size=30), st.integers(1, 28)), min_size=1, max_size=8))
def test_every_headline_lands_in_exactly_one_story(entries):
    found = groups(*(document(n, *entry) for n, entry in enumerate(entries)))
    assert sorted(n for story in found for n in story) == list(range(len(entries)))


@pytest.mark.parametrize(
    "title",
    [
        "v2.1.0",
        "2.1.0-rc1",
        "Release 4.2",
        "Quote #17",
        "Version 3.0 beta 2",
        "2026-03-02",
        "Monday, March 2nd",
    ],
)
def test_a_version_number_or_a_date_joins_nothing(title):
    text = "This release fixes several crashes and improves startup time."
    assert groups(document(0, title, text=text), document(1, title, text=text)) == [[0], [1]]


def test_a_date_is_known_in_the_language_of_its_title():
    assert not read_headline(document(0, "2. März 2026")._replace(language="de")).words


def test_a_named_version_is_news_and_a_shared_date_is_not():
    titles = ["Python 3.14 released", "Python 3.14", "Puzzles, May 2, 2026", "Jobs, May 2, 2026"]
    assert groups(*(document(*pair) for pair in enumerate(titles))) == [[0, 1], [2], [3]]


def test_leads_join_headlines_that_share_little():
    lead = "Dock workers at Quillport harbour began a strike over pensions, halting ferries."
    titles = ["Ferries halted", "Pensions row escalates"]
    assert groups(*(document(*pair) for pair in enumerate(titles))) == [[0], [1]]
    assert groups(*(document(*pair, text=lead) for pair in enumerate(titles))) == [[0, 1]]


@pytest.mark.parametrize(
    ("pattern", "one", "other"),
    [
        ("{} floods worsen", "Chile", "Nepal"),
        ("Police arrest {}", "Okafor", "Lindqvist"),
        ("Crash injures {}", "12", "40"),
    ],
)
def test_facts_count_against_a_merge_only_where_both_give_them_and_differ(pattern, one, other):
    headlines = titled(*map(pattern.format, [one, one, "more", other]))
    _, same, silent, different = disagreement([[h] for h in headlines])[0]
    assert same == silent == 0 < different


@pytest.mark.slow
def test_only_headlines_with_a_plausible_partner_reach_a_transformer(models):
    headlines = titled(QUAKE, "Dozens dead as quake hits Chile", QUAKE_IN_FRENCH, *OTHER_NEWS)
    assert grouped(headlines, models) == [[0, 1, 2], *([n] for n in range(3, 9))]
    assert [h.document_id for h in headlines if h.english] == [0, 1]
    assert sum(bool(h.multilingual) for h in headlines) < len(headlines)


@pytest.mark.slow
def test_the_multilingual_model_is_asked_for_only_by_a_language_that_it_knows(tmp_path):
    warnings = []
    models = encoders(multilingual=str(tmp_path / "absent"), warn=warnings.append)
    tamil = "சிலியில் நிலநடுக்கம்: பலர் உயிரிழப்பு"
    assert grouped(titled(QUAKE, tamil, tamil), models) == [[0], [1, 2]]
    titles = [*OTHER_NEWS, *(f"{title} again" for title in OTHER_NEWS), QUAKE_IN_FRENCH]
    grouped(read(*(document(*pair, source="times") for pair in enumerate(titles))), models)
    assert not warnings
    assert grouped(titled(QUAKE, QUAKE_IN_FRENCH, QUAKE_IN_FRENCH), models) == [[0], [1, 2]]
    [warning] = warnings
    assert "multilingual_model" in warning and "words alone" in warning


@pytest.mark.slow
def test_one_outlet_needs_no_transformer(models):
    titles = [QUAKE, "Chile earthquake kills dozens", *OTHER_NEWS]
    headlines = read(*(document(*pair, source="times") for pair in enumerate(titles)))
    assert grouped(headlines, models)[:2] == [[0, 1], [2]]
    assert not any(headline.english for headline in headlines)
