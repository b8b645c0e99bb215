"""Sentences as vectors, from a transformer that CTranslate2 runs in int8."""

import json
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from newsdesk.config.project import Profile
from newsdesk.engines.local import MAX_WORKERS, batched, cores
from newsdesk.errors import NewsdeskError
from newsdesk.models import download
from newsdesk.models.bert_conversion import BERT
from newsdesk.models.cache import Progress, advice_on_disk
from newsdesk.models.conversion import FILES, TOKENIZER, converted
from newsdesk.models.languages import ENGLISH, MULTILINGUAL

DEFAULTS = {ENGLISH: download.ENGLISH_MODEL, MULTILINGUAL: download.MULTILINGUAL_MODEL}
RENAMED = {"Xenova/all-MiniLM-L6-v2": download.ENGLISH_MODEL}  # 0.2.0 ran this export of it
MAX_TOKENS = 64
MAX_CHARACTERS = 2_000  # far more than those tokens cover
TOKENS_AT_ONCE = 400

Vectors = NDArray[np.float32]


def model_name(profile: Profile, parameter: str = ENGLISH) -> str:
    """The model that a parameter chooses: empty for `none`."""
    name = str(profile.parameters.get(parameter, DEFAULTS[parameter]) or "none")
    return "" if name.lower() == "none" else RENAMED.get(name, name)


class SentenceModel:
    """Its threads end when the last reference to it goes."""

    def __init__(
        self, name: str, progress: Progress = lambda _: None, parameter: str = ENGLISH
    ) -> None:
        """`name` is a folder, or a repository on the Hugging Face hub."""
        from ctranslate2 import Encoder
        from tokenizers import Tokenizer

        self._lanes = min(cores(), MAX_WORKERS)
        try:
            folder = converted(name, BERT, name.rstrip("/").rpartition("/")[2], progress)
            config = json.loads((folder / BERT.config_file).read_bytes())
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._encoder = Encoder(
                str(folder), compute_type="int8", inter_threads=self._lanes, intra_threads=1
            )
        except Exception as error:  # the libraries share no narrower class
            raise NewsdeskError(
                f'{parameter} "{name}" cannot be loaded: {download.cause_of(error)}.'
                f" {advice_on_disk(error) or _next_step(name)}"
            ) from error
        self.dimensions: int = config["hidden_size"]
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(min(MAX_TOKENS, config["max_position_embeddings"]))
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a title is only text

    def vectors(self, sentences: Sequence[str]) -> Vectors:
        """A unit vector for each sentence, whatever the others are. An empty one gets zeros."""
        # Only equal lengths go together: padding would cost time, and change the last digits.
        by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for sentence in dict.fromkeys(filter(None, sentences)):
            if ids := self._tokenizer.encode(sentence[:MAX_CHARACTERS]).ids:
                by_length[len(ids)].append((sentence, ids))
        chunks = [
            dict(chunk)
            for length in sorted(by_length, reverse=True)  # so that the threads end together
            for chunk in batched(by_length[length], TOKENS_AT_ONCE // length)
        ]
        found: dict[str, Vectors] = {}
        with ThreadPoolExecutor(self._lanes) as pool:
            for chunk, units in zip(chunks, pool.map(self._run, chunks), strict=True):
                found.update(zip(chunk, units, strict=True))
        vectors = np.zeros((len(sentences), self.dimensions), np.float32)
        for row, sentence in enumerate(sentences):
            vectors[row] = found.get(sentence, 0)
        return vectors

    def embed(self, sentences: Sequence[str]) -> list[bytes]:
        """The vectors in float16, and no bytes for an empty sentence."""
        halves = self.vectors(sentences).astype(np.float16)
        return [half.tobytes() if half.any() else b"" for half in halves]

    def _run(self, chunk: dict[str, list[int]]) -> Vectors:
        output = self._encoder.forward_batch(list(chunk.values()))
        return unit_rows(np.asarray(output.last_hidden_state).sum(axis=1))


def unit_rows(vectors: Vectors) -> Vectors:
    """Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units: Vectors = vectors / np.maximum(lengths, 1e-9)
    return units


def _next_step(name: str) -> str:
    if download.local_folder(name):
        return f"The folder needs a BERT model's {', '.join(FILES[:-1])} and {FILES[-1]}."
    return "Check the name and the network."
