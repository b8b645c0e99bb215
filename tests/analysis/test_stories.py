from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.language import language_of
from newsdesk.analysis.stories.grouping import Cluster, group
from newsdesk.analysis.stories.headlines import most_central, read_headline
from newsdesk.records import Document


def document(number, title, day=1, **fields):
    usual = {"document_id": number, "canonical_id": number, "source": f"outlet{number}", "text": ""}
    fields |= {"title": title, "published": f"2026-03-{day:02}T09:00:00Z"}
    fields["language"] = language_of(title, "")
    return Document(**dict.fromkeys(Document._fields) | usual | fields)


def groups(*documents):
    headlines = map(read_headline, documents)
    new = [Cluster([h], [b""], h.published, h.published) for h in headlines]
    return sorted(map(sorted, group(new, [])))


def test_recurring_titles_stay_apart():
    titles = ["Your Monday Briefing", "Your Tuesday Briefing", "Your Wednesday Briefing"]
    issues = [document(n, title, n + 1, source="times") for n, title in enumerate(titles)]
    assert groups(*issues) == [[0], [1], [2]]


def test_a_story_ends_after_a_week_however_steady_its_coverage():
    daily = [document(n, "Dock strike shuts Quillport harbour", n + 1) for n in range(20)]
    assert all(days[-1] - days[0] <= 7 for days in groups(*daily))
    assert len(groups(*daily)) < 6


def test_other_languages_are_grouped_by_words_and_kept_from_the_model():
    titles = [
        "東京で大きな地震が発生",
        "東京で大きな地震、津波なし",
        "Die Bahn fährt nicht mehr nach dem Plan",
    ]
    documents = [document(n, title) for n, title in enumerate(titles)]
    assert groups(*documents) == [[0, 1], [2]]
    assert [read_headline(d).sentence for d in documents] == ["", "", ""]


def test_a_discussion_is_not_central_where_there_is_an_article():
    thread = document(1, "Dock strike shuts harbour", external_id="t3_a")
    articles = [document(2, "Dock strike shuts"), document(3, "Anger at the harbour")]
    assert most_central([thread, *articles]) == articles[0]


@given(st.lists(st.tuples(st.text(max_size=30), st.integers(1, 28)), min_size=1, max_size=8))
def test_every_headline_lands_in_exactly_one_story(entries):
    found = groups(*(document(n, *entry) for n, entry in enumerate(entries)))
    assert sorted(n for story in found for n in story) == list(range(len(entries)))
