"""Run the sentence model."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from newsdesk.engines.local import MAX_WORKERS, batched, cores
from newsdesk.errors import NewsdeskError
from newsdesk.models import download

FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MAX_TOKENS = 64
SENTENCES_AT_ONCE = 8


class SentenceModel:
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a repository on the Hugging Face hub."""
        import onnxruntime
        from tokenizers import Tokenizer

        # `embed` brings its own threads and ends them, so later stages can fork safely.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()  # Windows' own tracing
        try:
            tokenizer, weights = (str(download.find(name, file)) for file in FILES)
            self._tokenizer = Tokenizer.from_file(tokenizer)
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            self.embed(["Does this model take sentences?"])
        except Exception as error:  # the three libraries share no narrower class
            cause = download.cause_of(error)
            raise NewsdeskError(f'sentence_model "{name}" cannot be loaded: {cause}.') from error

    def embed(self, sentences: Sequence[str]) -> list[bytes]:
        """A float16 unit vector for each sentence, and no bytes for an empty one."""
        tokens = {s: self._tokenizer.encode(s).ids for s in sentences if s}
        # Equal lengths need no padding, and with the longest first the threads end together.
        by_length = sorted(tokens, key=lambda sentence: -len(tokens[sentence]))
        chunks = batched(map(tokens.__getitem__, by_length), SENTENCES_AT_ONCE)
        with ThreadPoolExecutor(min(cores(), MAX_WORKERS)) as pool:
            vectors = [vector for chunk in pool.map(self._run, chunks) for vector in chunk]
        embeddings = dict(zip(by_length, vectors, strict=True))
        return [embeddings.get(sentence, b"") for sentence in sentences]

    def _run(self, sentences: list[list[int]]) -> list[bytes]:
        import numpy as np

        lengths = np.array(list(map(len, sentences)))
        mask = np.arange(lengths.max()) < lengths[:, None]
        ids = np.zeros(mask.shape, np.int64)
        ids[mask] = np.concatenate(sentences)
        known = {"input_ids": ids, "attention_mask": mask.astype(np.int64)}
        inputs = {i.name: known.get(i.name, 0 * ids) for i in self._session.get_inputs()}
        sums = (self._session.run(None, inputs)[0] * mask[..., None]).sum(axis=1)
        units = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return [unit.tobytes() for unit in units.astype(np.float16)]
