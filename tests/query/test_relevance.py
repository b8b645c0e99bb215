"""A subject counts for more than a mention, and each reason can be checked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.query.evidence import examine
from newsdesk.query.parser import parse_query
from newsdesk.records import SUBJECT, Category, Document, Searchable

FILLER = "The season has been slow, and traders expect little change before the spring. " * 12


def match(query, title="Plain news", text="", tags=()):
    blank = dict.fromkeys(Document._fields) | {"kind": "news", "source": "wire"}
    document = Document(**blank | {"title": title, "text": text})
    item = Searchable(document, "2026-03-09", categories=tuple(Category("", tag) for tag in tags))
    return examine(parse_query(query), item)


@pytest.mark.parametrize(
    ("query", "document", "is_subject"),
    [
        ("Lima", {"title": "Lima votes"}, True),
        ("Lima", {"text": "Voters in Lima chose a mayor. Turnout was low."}, True),
        ("Lima", {"text": "LIMA (Wire) - Ferries stayed in harbour."}, False),
        (
            "Lima",
            {"text": "By A. Writer\nLIMA, March 9 (Wire) - Ferries stayed in harbour."},
            False,
        ),
        ("Lima", {"text": "Ferries stayed in harbour. Listen on Lima Podcasts."}, False),
        ("Lima", {"text": "Prices rose in Quito, Lima, Bogota and Caracas."}, False),
        ("Acme", {"text": "Acme Inc (ACM): shares fell."}, True),
        ("NASA", {"text": "NASA: the launch is off."}, True),
        ("Karachi", {"text": "KARACHI: ferries stayed in."}, False),
        ("Lima", {"text": FILLER + "She once toured Lima."}, False),
        ("Lima", {"text": FILLER + "Lima grew. " * 8}, True),
        ("Lima OR Cusco", {"text": FILLER + "Lima grew. Cusco shrank. " * 4}, True),
        ("Lima copper", {"title": "Lima votes", "text": FILLER + "Copper fell."}, False),
        ("Lima -copper kind:news", {"title": "Lima votes"}, True),
        ("category:mining", {"tags": ["Mining", "Peru"]}, True),
        ("category:mining", {"tags": ["Mining", *"abcdefgh"]}, False),
        ("kind:news", {}, True),
    ],
)
def test_subject_or_mention(query, document, is_subject):
    assert (match(query, **document).relevance >= SUBJECT) == is_subject


def test_reason_quotes_the_passage_and_marks_its_cuts():
    reason = match("kind:news Lima", text=f"{FILLER}She toured (Lima) twice. {FILLER}").reason
    assert reason.evidence == "“Lima” in the text"
    assert reason.passage[0] == reason.passage[-1] == "…"
    assert "She toured (Lima) twice." in reason.passage


@given(*[st.text("ab 東,.\n“”", max_size=150)] * 2, st.booleans())
def test_marked_words_are_the_match(before, after, is_title):
    found = match("lima", **{"title" if is_title else "text": f"{before} Líma {after}"})
    assert found.reason.passage[found.reason.mark_start : found.reason.mark_end] == "Líma"
    assert 0 < found.relevance <= 1
