"""Every story written here is fictional."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsdesk.analysis.sentences import split_sentences
from newsdesk.analysis.summaries import MAX_LENGTH, summarise

STORY = [
    "The harbour board of Examplemouth opened a new container berth on Monday.",
    "The berth doubles the number of container ships that the harbour can unload.",
    "Rain kept most visitors away from the ceremony.",
    "The board borrowed 40 million to build the berth and its three cranes.",
]


def test_summaries_beat_the_first_three_sentences(test_data, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from benchmarks.bench_articles import lead_3, rouge, stories

    rows = stories(test_data)
    ours, theirs = rouge(summarise, rows), rouge(lead_3, rows)
    assert ours[0] > theirs[0]
    assert ours[1] > theirs[1]


def test_summary_is_the_texts_own_sentences_in_order():
    chosen = split_sentences(summarise(" ".join(STORY)))
    assert len(chosen) in (2, 3)
    assert chosen == [sentence for sentence in STORY if sentence in chosen]


@pytest.mark.parametrize(
    "line",
    [
        "EXAMPLEMOUTH, March 9",
        "By Ann Example, harbour and container berth correspondent.",
        "Photo: the harbour board opens the container berth.",
        "The container berth of Examplemouth harbour on Monday. (Photo: Example Post)",
        "Harbour board opens container berth in Examplemouth.",
        "The post Harbour board opens container berth appeared first on Example Post.",
        "Sign up for news of the harbour board and the container berth.",
    ],
)
def test_lines_around_the_story_are_skipped(line):
    title = "Harbour board opens container berth in Examplemouth"
    assert summarise("\n".join([line, *STORY[:2]]), title) == " ".join(STORY[:2])


def test_dateline_is_dropped_from_the_first_sentence():
    assert summarise(f"EXAMPLEMOUTH (Wire) - {STORY[0]}") == STORY[0]


@pytest.mark.parametrize(
    "opening",
    [
        "He said the harbour board opened the container berth for container ships.",
        "“The harbour board opened the container berth for ships. It took the harbour board years to build the berth.”",
    ],
)
def test_summary_opens_with_no_pronoun_or_half_quotation(opening):
    assert summarise("\n".join([opening, *STORY])).startswith(STORY[0])


def test_japanese_sentences_are_joined_without_spaces():
    text = "".join(f"港の第{n}岸壁が月曜日に開業し、大型船が入港した。" for n in range(50))
    summary = summarise(text, language="ja")
    assert summary.count("。") in (2, 3)
    assert " " not in summary


@pytest.mark.parametrize("piece", ["harbour berth ", "港の岸壁", "x"])
def test_text_without_punctuation_is_cut(piece):
    summary = summarise(piece * 100_000)
    assert len(summary) <= MAX_LENGTH
    assert summary.endswith("…")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=20) | st.sampled_from([*STORY, "\n", " ", "“", "。", "a" * 400])))
def test_any_text_gives_a_summary_within_the_limit(parts):
    assert len(summarise("".join(parts))) <= MAX_LENGTH


def test_table_and_list_marks_are_dropped():
    assert summarise(f"| | {STORY[0]} |\n- {STORY[1]}") == " ".join(STORY[:2])
