"""How long a title is, in characters, NLTK word tokens and sentences."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec, module_from_spec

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
        return len(_nltk_tokenizer()(sentence))
    body = sentence.removesuffix(".")
    return len(_TOKEN.findall(body)) + (body != sentence)


@cache
def _nltk_tokenizer() -> Callable[[str], list[str]]:
    """NLTK's `__init__` files take a second to import all of it, so they are left out."""
    packages = [name for name in ("nltk", "nltk.tokenize") if name not in sys.modules]
    for name in packages:
        if spec := find_spec(name):
            sys.modules[name] = module_from_spec(spec)
    try:
        from nltk.tokenize.destructive import NLTKWordTokenizer
    finally:
        if packages:  # a later `import nltk` gets the real thing
            for name in [name for name in sys.modules if name.partition(".")[0] == "nltk"]:
                del sys.modules[name]
    tokenize: Callable[[str], list[str]] = NLTKWordTokenizer().tokenize
    return tokenize
