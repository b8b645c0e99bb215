"""How long a title is, in characters, NLTK word tokens and sentences."""

import re

from newsdesk.analysis.sentences import split_sentences
from newsdesk.records import Document

# Marks that NLTK always makes a token of. A comma or colon is one unless a digit follows.
_MARKS = "‘’“”«»„;@#$%&?!*()‒–—―"
_TOKEN = re.compile(rf"[{_MARKS}]|(?:[^\s{_MARKS},:]|[,:](?=\d))+|[,:]")
# Whatever NLTK has a subtler rule for: straight quotes, runs of marks, "cannot" and its kin.
_SUBTLE = re.compile(
    r"""["'`\[\]{}<>]|--|\.\.|[,:][,:]|\.[\s)»”’]+$"""
    r"|\b(?i:cannot|gimme|gonna|gotta|lemme|wanna)"
)


def count_titles(documents: list[Document]) -> list[tuple[int, int, int, int]]:
    return [(d.document_id, *count_title(d.title, d.language)) for d in documents]


def count_title(title: str, language: str | None = None) -> tuple[int, int, int]:
    """The title's length, word tokens and sentences. Punctuation marks count as tokens."""
    sentences = split_sentences(title, language)
    return len(title), sum(map(count_tokens, sentences)), len(sentences)


def count_tokens(sentence: str) -> int:
    """The number of tokens that NLTK finds in one sentence, without calling it for plain ones."""
    if _SUBTLE.search(sentence):
        from nltk.tokenize import NLTKWordTokenizer  # takes a second, which most runs are spared

        return len(NLTKWordTokenizer().tokenize(sentence))
    body = sentence.removesuffix(".")
    return len(_TOKEN.findall(body)) + (body != sentence)
