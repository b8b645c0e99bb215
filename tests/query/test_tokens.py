import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.query.index import same_source
from newsdesk.query.tokens import MAX_TOKEN_CHARACTERS, tokenise


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("São Paulo’s U.S.-China ties", "sao paulo us china ties"),
        ("The U.S.'s Covid-19 snake_case", "the us covid 19 snake case"),
        ("AT&T's deal with Marks&Spencer", "at＆t deal with marks spencer"),
        ("Łódź, İstanbul, Straße, Tromsø", "lodz istanbul strasse tromso"),
        ("l'Ukraine Acme™ co\N{SOFT HYPHEN}operate", "l ukraine acme cooperate"),
        ("東京でG7", "東 京 で g7"),
        ("भारत सरकार", "भारत सरकार"),
        ("مُحَمَّد ٢٠", "محمد 20"),
    ],
)
def test_text_is_folded_and_split(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text(), st.sampled_from([1, 150]))
def test_the_database_cannot_split_a_token(text, repeats):
    for token in tokenise(text * repeats):
        assert 0 < len(token) <= MAX_TOKEN_CHARACTERS
        assert all(c.isalnum() and not c.isupper() for c in token if c.isascii())


@given(st.text(st.characters(max_codepoint=127)) | st.text("aS.'`& _"))
def test_the_ascii_path_agrees_with_the_general_one(text):
    assert tokenise(f"{text} 東") == [*tokenise(text), "東"]


def test_source_names_ignore_case_and_punctuation_but_not_their_ends():
    assert same_source("nyt_world", "NYT World")
    assert not same_source("x_" * 200 + "a", "x_" * 200 + "b")
