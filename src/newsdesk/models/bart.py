"""Summaries that BART writes, run in int8 by CTranslate2."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from newsdesk.analysis.sentences import split_sentences
from newsdesk.engines.local import cores
from newsdesk.errors import NewsdeskError
from newsdesk.models import download
from newsdesk.models.bart_conversion import BART
from newsdesk.models.cache import advice_on_disk
from newsdesk.models.conversion import TOKENIZER, converted

MODEL = "facebook/bart-large-cnn"
START, END = "<s>", "</s>"
MAX_ARTICLE_TOKENS = 512  # news leads with its point: 1,024 take half as long again, for like ROUGE
MAX_ARTICLE_CHARACTERS = 20_000  # far more than those tokens cover
MIN_SUMMARY_TOKENS, MAX_SUMMARY_TOKENS = 55, 141  # the model's own, less the decoder's first token
BEAMS = 2  # 4 are slower and score no better
ARTICLES_AT_ONCE = 4
MAX_BATCHES_AT_ONCE = 4  # each needs its own memory; further cores work within a batch

# The model writes no full stop after a closing quotation mark.
_SENTENCE_END = re.compile(r"""(?:[.?!]['’)\]]*|\S["”])\Z""")


class Bart:
    def __init__(self, progress: Callable[[str], None], name: str = MODEL) -> None:
        """`name` is a folder, or a repository on the Hugging Face hub."""
        from ctranslate2 import Translator
        from tokenizers import Tokenizer

        try:
            folder = converted(name, BART, "BART", progress)
        except Exception as error:  # the libraries share no narrower class
            raise NewsdeskError(
                f'Summary model "{name}" cannot be prepared: {download.cause_of(error)}.'
                f" {_next_step(name, error)}"
            ) from error

        progress("loading BART")
        self._lanes = min(cores(), MAX_BATCHES_AT_ONCE)
        try:
            config = json.loads((folder / BART.config_file).read_bytes())
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._translator = Translator(
                str(folder),
                compute_type="int8",
                inter_threads=self._lanes,
                intra_threads=cores() // self._lanes,
            )
        except Exception as error:
            raise NewsdeskError(
                f'Summary model "{name}" cannot be loaded: {download.cause_of(error)}.'
                f" Delete {folder} to have it converted again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(
            min(config["max_position_embeddings"], MAX_ARTICLE_TOKENS)
        )
        self._tokenizer.encode_special_tokens = True  # "</s>" in an article is only text

    def summarise(self, texts: Sequence[str]) -> list[str]:
        """A summary of each English article, which is empty if it has no whole sentence."""
        by_min_length: dict[int, dict[int, list[str]]] = defaultdict(dict)
        for place, text in enumerate(texts):
            if prose := " ".join(text[:MAX_ARTICLE_CHARACTERS].split()):
                tokens = self._tokenizer.encode(prose).tokens
                # Made to say more than a short article does, the model invents the rest.
                by_min_length[min(MIN_SUMMARY_TOKENS, len(tokens) // 3)][place] = tokens
        pending: dict[int, Any] = {}
        for min_length, articles in by_min_length.items():
            results = self._translator.translate_batch(
                list(articles.values()),
                target_prefix=[[START]] * len(articles),
                max_batch_size=max(1, min(ARTICLES_AT_ONCE, len(articles) // self._lanes)),
                beam_size=BEAMS,
                length_penalty=2,
                no_repeat_ngram_size=3,
                min_decoding_length=min_length,
                max_decoding_length=MAX_SUMMARY_TOKENS,
                return_end_token=True,
                asynchronous=True,
            )
            pending.update(zip(articles, results, strict=True))
        return [
            self._text(pending[place].result().hypotheses[0]) if place in pending else ""
            for place in range(len(texts))
        ]

    def close(self) -> None:
        """Free the model's memory and end its threads, so that the process can fork."""
        vars(self).pop("_translator", None)

    def _text(self, tokens: list[str]) -> str:
        ids = [n for n in map(self._tokenizer.token_to_id, tokens) if n is not None]
        return whole_sentences(self._tokenizer.decode(ids), was_cut=tokens[-1:] != [END])


def whole_sentences(text: str, was_cut: bool) -> str:
    """The text without its unfinished tail. Where it was cut, a last dot may be that of "Mr."."""
    # The model learnt from highlights that set a space before each full stop.
    tidy = re.sub(r" (?=[.,?!](?: |\Z))", "", " ".join(text.split()))
    if was_cut:  # the splitter knows by what follows whether a sentence has ended
        return " ".join(split_sentences(f"{tidy} More", "en")[:-1])
    sentences = split_sentences(tidy, "en")
    return " ".join(sentences if _SENTENCE_END.search(tidy) else sentences[:-1])


def _next_step(name: str, error: Exception) -> str:
    if advice := advice_on_disk(error):
        return advice
    if download.local_folder(name):
        return "The folder needs a BART model's config.json, tokenizer.json and model.safetensors."
    return "Check the name and the network. The next run resumes the download."
