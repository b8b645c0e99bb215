"""BART in CTranslate2 against transformers, on the same stories and the same single core."""

import gzip
import json
import os
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.measure import compare
from newsdesk.models.bart import MODEL, Bart

STORIES = 60
Summariser = Callable[[list[str]], list[str]]


def run(data: Path, scratch: Path) -> None:
    for module in ("ctranslate2", "transformers", "torch", "rouge_score"):
        if not find_spec(module):
            print(f"  skipped, because {module} is not installed")
            return
    with gzip.open(data / "articles/cnndm.jsonl.gz") as lines:
        stories = [json.loads(line) for line in islice(lines, STORIES)]
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        bart = Bart(lambda _: None)
        ours = measure("newsdesk", bart.summarise, stories)
        bart.close()
        theirs = measure("transformers", with_transformers(), stories)
    finally:
        os.sched_setaffinity(0, cores)
    compare("CPU time an article", ours, theirs, "transformers")


def measure(label: str, summarise: Summariser, stories: list[dict[str, str]]) -> float:
    """Print ROUGE, and return the CPU seconds an article."""
    from rouge_score.rouge_scorer import RougeScorer

    start = time.process_time()
    summaries = summarise([story["article"] for story in stories])
    taken = time.process_time() - start
    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    scores = list(map(scorer.score, (story["highlights"] for story in stories), summaries))
    one, two = (100 * mean(score[kind].fmeasure for score in scores) for kind in scorer.rouge_types)
    print(f"  {label}, {len(stories)} stories: ROUGE-1 {one:.1f}, ROUGE-2 {two:.1f}", flush=True)
    return taken / len(stories)


def with_transformers() -> Summariser:
    """One article at a time with the model's own generation settings, as the pipeline does."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL)
    positions = model.config.max_position_embeddings

    def summary(text: str) -> str:
        tokens = tokenizer(text, truncation=True, max_length=positions, return_tensors="pt")
        return tokenizer.decode(model.generate(**tokens)[0], skip_special_tokens=True)

    return lambda texts: list(map(summary, texts))
