"""500 new headlines on top of an archive, and of one ten times its size."""

from pathlib import Path

from benchmarks.measure import read_rows, timed_run, write_rows
from support import Project


def run(data: Path, scratch: Path) -> None:
    old = read_rows(data / "text/headlines.csv.gz")
    old, new = old[:-500], old[-500:]
    for size in (len(old) // 10, len(old)):
        project = Project(scratch / str(size))
        project.sources(collections=[{"name": "archive", "kind": "news", "path": "*.csv"}])
        write_rows(project.folder / "config/1.csv", old[0], old[-size:])
        first, memory = timed_run(project)
        write_rows(project.folder / "config/2.csv", old[0], new)
        update, _ = timed_run(project)
        print(f"  {size:,} imported in {first:.1f} s and {memory} MB; 500 more in {update:.2f} s")
