import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.analysis.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (None, ["C.D.C. Chief Overrules Panel"]),
        (None, ["Gov. Ada J. Reed Visits St. Louis.", "Why?", "She Can’t.", "Not Yet"]),
        (None, ["They left the U.S.", "The rest stayed."]),
        (None, ["“Is it over?” she asked.", "“No.”", "It was No. 1 at $3.50."]),
        (None, ["Wait... What Happened . . . Next"]),
        (None, ["He was 93.", "Nobody knew."]),
        ("de-AT", ["Am 3. Oktober kamen ca. 40 Gäste, z. B. Anna.", "Das war 2024.", "Gut."]),
        ("fr", ["Mme. Roux dit : « Pourquoi ? »", "Il part."]),
        ("ja", ["「雨だ。」と言った。", "本当？", "はい"]),
        ("hi", ["बारिश हुई।", "स्कूल बंद हैं।"]),
        ("ar", ["هل انتهى؟", "نعم."]),
    ],
)
def test_splits_only_between_sentences(language, sentences):
    assert split_sentences(" ".join(sentences), language) == sentences


def test_blank_line_ends_a_sentence_but_a_line_break_does_not():
    assert split_sentences("Heading\n\nIn the\nU.S.\n\nend") == ["Heading", "In the\nU.S.", "end"]


@given(st.text("aB1 .?!”\n。'"), st.sampled_from([None, "de"]))
def test_only_white_space_is_lost(text, language):
    sentences = split_sentences(text, language)
    assert all(sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
