import csv
import gzip
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from support import Project


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def timed_run(project: Project, *arguments: str) -> tuple[float, int]:
    """Seconds, and the peak MB of the largest process, of a whole `sayn run`."""
    start = time.perf_counter()
    peak = project.peak_megabytes(*arguments)
    return time.perf_counter() - start, peak


def compare(label: str, ours: float, theirs: float, rival: str) -> None:
    print(f"  {label}: {ours:.2f} s, {rival} {theirs:.2f} s: {theirs / ours:.1f} times as fast")


def read_rows(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path: Path, fields: Iterable[str], rows: Iterable[Mapping[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(fields))
        writer.writeheader()
        writer.writerows(rows)
