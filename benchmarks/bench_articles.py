"""Extraction on saved article pages, and extractive summaries of CNN stories."""

import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from newsdesk.analysis.sentences import split_sentences
from newsdesk.analysis.summaries import summarise
from newsdesk.ingest.articles import Article, NoArticle, read_article
from support import archive_members


def saved_pages(data: Path) -> list[tuple[bytes, str]]:
    """Each page with its reference text."""
    bodies = json.loads(gzip.decompress((data / "articles/bodies.json.gz").read_bytes()))
    pages = archive_members(data / "articles/pages.tar.xz")
    return [(page, bodies[Path(name).stem]["body"]) for name, page in pages.items()]


def stories(data: Path) -> list[dict[str, str]]:
    with gzip.open(data / "articles/cnndm.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def article_or_empty(page: bytes) -> Article:
    try:
        return read_article(page, "text/html", "utf-8")
    except NoArticle:
        return Article("", None)


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[n : n + 4]) for n in range(max(len(words) - 3, bool(words))))


def shingle_f1(texts: list[str], references: list[str]) -> float:
    """The Article Extraction Benchmark's measure: F1 of mean precision and mean recall."""
    pairs = list(zip(map(shingles, texts), map(shingles, references), strict=True))
    precision = mean((found & true).total() / found.total() for found, true in pairs if found)
    recall = mean((found & true).total() / true.total() for found, true in pairs if true)
    return 2 * precision * recall / (precision + recall)


def lead_3(text: str) -> str:
    return " ".join(split_sentences(text)[:3])


def rouge(method: Callable[[str], str], rows: list[dict[str, str]]) -> tuple[float, float]:
    """Mean ROUGE-1 and ROUGE-2 F-measure, out of 100."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    scores = [scorer.score(row["highlights"], method(row["article"])) for row in rows]
    one, two = (100 * mean(s[name].fmeasure for s in scores) for name in ("rouge1", "rouge2"))
    return one, two


def measure(name: str, extract: Callable[[bytes], str], pages: list[tuple[bytes, str]]) -> float:
    extract(pages[0][0])  # imports are not part of the cost of a page
    start = time.process_time()
    texts = [extract(page) for page, _ in pages]
    cost = 1000 * (time.process_time() - start) / len(pages)
    f1 = shingle_f1(texts, [reference for _, reference in pages])
    print(f"  {name}: F1 {f1:.3f}, {cost:.1f} ms of CPU a page, {texts.count('')} empty")
    return cost


def run(data: Path, scratch: Path) -> None:
    from goose3 import Goose

    pages = saved_pages(data)
    ours = measure("newsdesk", lambda page: article_or_empty(page).text, pages)
    # Given the markup, and with images off, goose3 requests nothing.
    with Goose({"enable_image_fetching": False, "local_storage_path": str(scratch)}) as goose:
        theirs = measure("goose3", lambda p: goose.extract(raw_html=p.decode()).cleaned_text, pages)
    dated = sum(article_or_empty(page).published is not None for page, _ in pages)
    print(f"  {ours / theirs:.2f} of goose3's time; a date for {dated} of {len(pages)} pages")

    rows = stories(data)
    for label, part in ("tuning half", rows[::2]), ("held-out half", rows[1::2]), ("all", rows):
        figures = "{:.1f} and {:.1f}; first three sentences {:.1f} and {:.1f}"
        scores = figures.format(*rouge(summarise, part), *rouge(lead_3, part))
        print(f"  ROUGE-1 and ROUGE-2, {label} ({len(part)} stories): {scores}")
