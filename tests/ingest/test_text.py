import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.ingest.text import author_name, plain_text, plain_title


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One\n<b>t</b>wo</p><p>Three<br>four</p>", "One two\nThree\nfour"),
        ("<style>p {}</style>a<script>if (a<b) {}</script><!-- <p>no</p> -->", "a"),
        ('<img alt="a > b">1 < 2 &amp; 3&nbsp;4', "1 < 2 & 3 4"),
        ("see ?a=1&copy=2", "see ?a=1&copy=2"),
        ("<ruby>東京<rp>(</rp><rt>とうきょう</rt><rp>)</rp></ruby>へ", "東京へ"),
        ('<div style="DISPLAY: none"><div>Preview</div> text</div>Body', "Body"),
        ('<p hidden>Secret</p><p class="hidden">Shown</p>', "Shown"),
        ('<img style="display:none">Kept<span aria-hidden="true">!</span>', "Kept!"),
        ("&#27;[31mRed&#x202e;", "Red"),
    ],
)
def test_markup_becomes_paragraphs(markup, text):
    assert plain_text(markup) == text


def test_title_escaped_twice_is_plain():
    assert plain_title("&lt;em&gt;It&amp;#8217;s&lt;/em&gt;\n on") == "It’s on"


@pytest.mark.parametrize("title", ["a < b", "AT&T", "The <dialog> element", "R&D; more"])
def test_honest_title_survives(title):
    assert plain_title(title) == title


@pytest.mark.parametrize(
    ("byline", "name"),
    [
        ("By ANN O'HARA and BO McDONALD", "Ann O'Hara and Bo McDonald"),
        ("McDonald", "McDonald"),
        ("AFP", "AFP"),
        ("BBC NEWS", "BBC News"),
        ("desk@example.org (Ann Lee)", "Ann Lee"),
        (" ", None),
    ],
)
def test_byline_becomes_a_name(byline, name):
    assert author_name(byline) == name


@given(st.lists(st.sampled_from(["\0", "\ud800", "&#0;", "&#xD800;", "&amp;", "<p>", "<", "a"])))
def test_output_can_always_be_stored(pieces):
    for clean in (plain_text, plain_title, author_name):
        assert b"\0" not in (clean("".join(pieces)) or "").encode()
