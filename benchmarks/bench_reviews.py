"""A crawl of 300,000 reviews, 99% of them known, against 200,000 and 2 million stored."""

import random
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from crawls import CHANGES, changed

from benchmarks.measure import read_rows, timed_run, write_rows
from support import Project

FIELDS = ("id", "item", "published", "title", "text")
REVIEWS_PER_ITEM = 50


class Reviews:
    """Any number of distinct reviews, made of real sentences. Each follows from its number."""

    def __init__(self, data: Path, items: int) -> None:
        rows = read_rows(data / "text/hotel_reviews.csv.gz")
        split = [re.split(r"(?<=[.!?]) ", row["text"]) for row in rows]
        self.items = items
        self.titles = [row["title"] for row in rows]
        self.lengths = [max(len(sentences), 2) for sentences in split]
        self.sentences = [sentence for sentences in split for sentence in sentences]

    def row(self, number: int) -> dict[str, str]:
        chance = random.Random(number)
        return {
            "id": str(number),
            "item": f"Hotel {chance.randrange(self.items)}",
            "published": str(date(2015, 1, 1) + timedelta(chance.randrange(3650))),
            "title": chance.choice(self.titles),
            "text": " ".join(chance.choices(self.sentences, k=chance.choice(self.lengths))),
        }


def stored_rows(reviews: Reviews, stored: int) -> Iterator[dict[str, str]]:
    return map(reviews.row, range(stored))


def crawled_rows(reviews: Reviews, stored: int, size: int) -> Iterator[dict[str, str]]:
    """Every hundredth is new. The others are stored ones in no order, changed and with new ids."""
    chance = random.Random(0)
    for n in range(size):
        row = reviews.row(chance.randrange(stored) if n % 100 else stored + n)
        text = changed(row["text"], chance.choice(CHANGES), chance)
        yield row | {"id": f"crawl-{n}", "text": text}


def measure(data: Path, folder: Path, stored: int, crawled: int) -> float:
    reviews, project = Reviews(data, stored // REVIEWS_PER_ITEM), Project(folder)
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "*.csv"}])
    write_rows(folder / "config/1.csv", FIELDS, stored_rows(reviews, stored))
    took, memory = timed_run(project, "-t", "load_collections")
    print(f"  {stored:,} imported at {stored / took:,.0f} rows a second in {memory} MB")
    (folder / "config/1.csv").unlink()
    write_rows(folder / "config/2.csv", FIELDS, crawled_rows(reviews, stored, crawled))
    took, memory = timed_run(project, "-t", "load_collections")
    new = project.column("SELECT new FROM logs_fetches ORDER BY fetch_id")[-1]
    print(f"  {crawled:,} crawled at {crawled / took:,.0f} a second in {memory} MB; {new:,} new")
    return took


def run(data: Path, scratch: Path) -> None:
    small, large = (measure(data, scratch / str(n), n, 300_000) for n in (200_000, 2_000_000))
    print(f"  ten times the history takes {large / small:.2f} times as long")
