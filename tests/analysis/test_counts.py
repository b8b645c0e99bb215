import csv
import gzip

from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.tokenize import NLTKWordTokenizer

from newsdesk.analysis.counts import count_title, count_tokens

PIECES = [*"aB1٣é .,:-'\"‘’“”«»„;@#$%&?!*()[]—…/\n\u00a0", "U.S.", "Cannot", "wanna", "n't"]


def test_counts_characters_tokens_and_sentences():
    assert count_title("C.D.C. Chief Overrules Panel") == (28, 4, 1)
    assert count_title("It's over. Now what?") == (20, 7, 2)
    assert count_title("") == (0, 0, 0)


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_shortcut_equals_nltk(sentence):
    assert count_tokens(sentence) == len(NLTKWordTokenizer().tokenize(sentence))


def test_agrees_with_nltks_trained_model_on_real_titles(test_data):
    with gzip.open(test_data / "text/title_counts.csv.gz", "rt", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    agreed = sum(count_title(title) == tuple(map(int, counts)) for title, *counts in rows)
    assert agreed / len(rows) >= 0.95
