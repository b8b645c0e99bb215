import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.controls import without_controls
from newsdesk.render.spreadsheet import write_csv


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("\x1b[1;31mRed\x1b[0m", "Red"),
        ("\x1b]8;;https://a.example\x1b\\Link\x1b]8;;\x07", "Link"),
        ("photo\u202egpj.exe\u202c", "photogpj.exe"),
        ("one\x0ctwo\tthree", "one\ntwo\tthree"),
        ("می\u200cخواهم\u200f", "می\u200cخواهم\u200f"),
    ],
)
def test_only_what_steers_the_display_is_removed(text, clean):
    assert without_controls(text) == clean


@given(st.text(st.characters(max_codepoint=0xFF) | st.sampled_from("\x1b[m]")))
def test_no_control_is_left(text):
    left = {c for c in without_controls(text) if unicodedata.category(c) == "Cc"}
    assert left <= set("\t\r\n")


def test_control_cannot_hide_a_formula_in_a_csv_file():
    file = io.StringIO()
    write_csv(file, ["title"], [["\x1b[0m\u202e=1+1"]])
    assert file.getvalue().split()[-1] == '"\'=1+1"'
