"""Stories against labelled clusters, and the cost of grouping as history grows."""

from collections import Counter
from pathlib import Path

from benchmarks.measure import read_rows, timed_run, write_rows
from support import Project

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SETS = ("dense", "outlets", "kite", "allsides", "languages")
Rows = list[dict[str, str]]


def run(data: Path, scratch: Path) -> None:
    for name in (f"stories_{name}" for name in SETS):
        rows = read_rows(data / f"text/{name}.csv.gz")
        for label, model in (("model", MODEL), ("words", "none")):
            print(f"  {name}, {label}: F1 {score(scratch / f'{name}_{label}', rows, model):.3f}")
    rows = read_rows(data / "text/headlines.csv.gz")
    for size in (10_000, 100_000):
        project = Project(scratch / f"stories_{size}")
        print(f"  {size:,} headlines: {grouped(project, rows[:size])}")
        print(f"  500 more: {grouped(project, rows[size : size + 500])}")
    undated = [{"id": row["id"], "title": row["title"]} for row in rows[:20_000]]
    print(f"  20,000 undated: {grouped(Project(scratch / 'stories_undated'), undated)}")


def grouped(project: Project, rows: Rows) -> str:
    rows = [{field: row[field] for field in row if field != "story"} for row in rows]
    write_rows(project.folder / f"config/{len(rows)}.csv", rows[0], rows)
    project.sources(collections=[{"name": "set", "kind": "news", "path": "*.csv"}])
    project.load()
    taken, peak = timed_run(project, "-t", "stories")
    return f"{taken:.1f} s, {len(rows) / taken:,.0f} a second, {peak} MB"


def score(folder: Path, rows: Rows, model: str) -> float:
    """B-cubed F1."""
    project = Project(folder)
    project.edit("project.yaml", MODEL, model)
    grouped(project, rows)
    found = dict(
        project.rows(
            "SELECT external_id, story_id FROM f_story_documents"
            " JOIN dim_documents USING (document_id)"
        )
    )
    pairs = Counter((found.get(row["id"], row["id"]), row["story"]) for row in rows)
    ours, theirs = Counter(a for a, _ in pairs.elements()), Counter(b for _, b in pairs.elements())
    precision = sum(n * n / ours[a] for (a, _), n in pairs.items()) / len(rows)
    recall = sum(n * n / theirs[b] for (_, b), n in pairs.items()) / len(rows)
    return 2 * precision * recall / (precision + recall)
