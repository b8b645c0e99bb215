"""Similar items: finding a hotel's twin, and the cost for 233 hotels and for 50,000 items."""

import random
from collections import defaultdict
from pathlib import Path

from benchmarks.measure import read_rows, seconds, timed_run, write_rows
from support import Project

FIELDS = ("id", "item", "title", "text")
Rows = list[dict[str, str]]


def run(data: Path, scratch: Path) -> None:
    rows = [row | {"item": row["hotel"]} for row in read_rows(data / "text/hotel_reviews.csv.gz")]
    for method in ("blend", "doc2vec"):
        for start in (0, 20):
            share = twins_found(Project(scratch / f"twins_{method}_{start}"), rows, method, start)
            print(f"  {method}, reviews {start + 1} to {start + 10}: {share:.3f} find their twin")
    costs(Project(scratch / "hotels"), rows)
    costs(Project(scratch / "many_items"), recombined(rows, 50_000))


def twins_found(project: Project, rows: Rows, method: str, start: int) -> float:
    """Each hotel is two items of five reviews."""
    halves = [
        review | {"item": f"{hotel}/{n % 2}"}
        for hotel, reviews in by_item(rows).items()
        for n, review in enumerate(reviews[start : start + 10])
    ]
    project.edit("tasks/data_science.yaml", "method: blend", f"method: {method}")
    compared(project, halves)
    nearest = project.rows("SELECT item, similar_item FROM f_similar_items WHERE rank = 1")
    return sum(item[:-1] == other[:-1] for item, other in nearest) / project.count("dim_items")


def costs(project: Project, rows: Rows) -> None:
    print(f"  {len(by_item(rows)):,} items, {len(rows):,} reviews: {compared(project, rows[5:])}")
    print(f"  5 more reviews: {compared(project, rows[:5])}")
    print(f"  nothing new: {timed_run(project, '-t', 'similar_items')[0]:.1f} s")
    print(f"  newsdesk similar: {seconds(project.newsdesk, 'similar', rows[0]['item']):.2f} s")


def compared(project: Project, rows: Rows) -> str:
    write_rows(
        project.folder / f"config/{len(rows)}.csv",
        FIELDS,
        ({field: row[field] for field in FIELDS} for row in rows),
    )
    project.sources(collections=[{"name": "set", "kind": "review", "path": "*.csv"}])
    project.load()
    taken, peak = timed_run(project, "-t", "similar_items", "dim_items")
    return f"{taken:.1f} s, {peak} MB"


def recombined(rows: Rows, items: int) -> Rows:
    """Two reviews an item, of twelve sentences each from two hotels."""
    sentences = [
        [sentence for review in reviews for sentence in review["text"].split(". ")]
        for reviews in by_item(rows).values()
    ]
    draw, made = random.Random(1), []
    for item in range(items):
        first, second = draw.sample(sentences, 2)
        for n in range(2):
            text = ". ".join(draw.choices(first, k=8) + draw.choices(second, k=4))
            made.append({"id": f"{item}-{n}", "item": f"Item {item}", "title": "", "text": text})
    return made


def by_item(rows: Rows) -> dict[str, Rows]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row["item"]].append(row)
    return grouped
