"""Search over 275,000 headlines, and what a hundred desks add to a run with 500 new ones."""

import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from benchmarks.measure import read_rows, seconds, write_rows
from support import Project

QUERIES = ("trump", "-trump", '"new york" OR corona*', "region:Asia after:2019-01-01", "a*")


def run(data: Path, scratch: Path) -> None:
    rows = read_rows(data / "text/headlines.csv.gz")
    project = Project(scratch / "project").without_sentence_model()  # it plays no part in search
    project.sources(collections=[{"name": "archive", "kind": "news", "path": "*.csv"}])
    project.desks()
    write_rows(project.folder / "config/1.csv", rows[0], rows[:-500])
    project.sayn()
    with project.serving() as url:
        for query in QUERIES:
            command = min(seconds(project.newsdesk, "search", query) for _ in range(3))
            page = min(seconds(urlopen, f"{url}search?q={quote(query)}") for _ in range(3))
            print(f"  {query}: command {command:.2f} s, page {page * 1000:.0f} ms")

    words = Counter(w for row in rows for w in row["title"].lower().split() if len(w) > 5)
    common = [word for word, _ in words.most_common(300) if word.isalpha()]
    times = []
    for desks in ({}, {word: word for word in common[:100]}):
        copy = Project(scratch / str(len(desks)))
        shutil.copytree(project.folder, copy.folder, dirs_exist_ok=True)
        copy.desks(**desks)
        copy.sayn()
        write_rows(copy.folder / "config/2.csv", rows[0], rows[-500:])
        times.append(seconds(copy.sayn))
    print(f"  500 new: {times[0]:.2f} s without desks, {times[1]:.2f} s with 100")
