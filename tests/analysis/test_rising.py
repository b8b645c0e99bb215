from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.analysis.rising import Title, rising_terms

DAYS = [str(date(2026, 3, 1) + timedelta(n)) for n in range(30)]
TOPICS = ["Harbour dues", "Wheat prices", "Chess league", "Copper mine"]
seeded = settings(derandomize=True, deadline=None, max_examples=40)


def titles(text, day, count=1, source="wire", story=0):
    """Headlines that differ only in a word that no other has."""
    mark = f"{text[0]}{len(text)}{source}{day % 30}x"
    return [Title(n, story, source, DAYS[day], f"{text}, {mark}{n}", None) for n in range(count)]


def steady(source="wire", topics=TOPICS, days=range(30), count=3):
    return [t for day in days for topic in topics for t in titles(topic, day, count, source)]


def terms(rows):
    return [rising.term for rising in rising_terms(rows, DAYS)]


def test_a_phrase_rises_once_with_its_days_and_stories():
    rows = steady() + titles("Port bets on green hydrogen", 3)
    rows += titles("Green Hydrogen", -2, 4, story=1)
    rows += titles("More about green hydrogen", -1, 5, story=2)
    (rising,) = rising_terms(rows, DAYS)
    assert rising.term == "green hydrogen"
    assert rising.per_day == dict.fromkeys(DAYS, 0) | {DAYS[3]: 1, DAYS[-2]: 4, DAYS[-1]: 5}
    assert rising.story_ids == [2, 1]
    assert rising.words == "9 headlines in two days, against 1 in the four weeks before"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bank of England warns", ["Bank of England"]),
        ("The U.N.", ["U.N."]),
        ("Says, warns, announces", []),
        ("On Monday", []),
    ],
)
def test_names_rise_but_verbs_and_weekdays_do_not(text, expected):
    assert terms(steady() + titles(text, -1, 8)) == expected


def test_the_strongest_terms_fill_the_limit():
    rows = steady() + titles("Oslo", -1, 6) + titles("Lima", -1, 9) + titles("Accra", -1, 7)
    assert [rising.term for rising in rising_terms(rows, DAYS, limit=2)] == ["Lima", "Accra"]


def test_one_repeated_headline_does_not_rise():
    assert terms(steady() + titles("Crossword answers", -1) * 9) == []


def test_nothing_rises_without_a_week_of_history():
    assert terms(steady(days=range(22, 30), count=9) + titles("Lima", -1, 20)) == []
    assert rising_terms([], []) == []


@seeded
@given(st.lists(st.integers(0, 27), max_size=3), st.integers(1, 80), st.sampled_from(TOPICS))
def test_a_new_feed_changes_nothing(backdated, count, topic):
    rows = steady() + titles("Lima", -1, 8)
    added = titles(f"{topic} and Quantum Widgets", -1, count, "new")
    added += [t for day in backdated for t in titles("Welcome", day, 5, "new")]
    assert rising_terms(rows + added, DAYS) == rising_terms(rows, DAYS) != []


@seeded
@given(st.sets(st.integers(0, 29)), st.sets(st.integers(0, 29)), st.integers(1, 30))
def test_missed_days_and_a_busier_feed_make_nothing_rise(missed, missed_by_one, count):
    days = set(range(30)) - missed
    rows = steady(days=days) + steady("trade", ["Lithium"], days - missed_by_one)
    assert terms(rows + titles("Lithium", -1, count, "trade")) == []


@seeded
@given(st.sampled_from([28, 29]), st.integers(1, 30))
def test_a_weekly_column_does_not_rise(last, count):
    column = [t for day in range(last, -1, -7) for t in titles("Wedding Notices", day, count)]
    assert terms(steady() + column) == []
