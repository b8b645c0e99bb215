"""Five real feeds replayed as successive runs over HTTP, some failing, with a digest each run."""

import json
import random
import re
import resource
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks.measure import seconds
from newsdesk import clock
from support import Project, Reply, Web, archive_members

RUNS = 300
WINDOW = 50
FAILURE_RATE = 0.05
FAILURES = (Reply(status=500), Reply(status=404), Reply(b"<html><body>Back soon</body></html>"))
EVERYTHING = "NOT zzzzzz"
ITEM = re.compile(r"^(Update: |Also: )?(.+) \(.+\)(?:[\n ](http\S+))?$", re.MULTILINE)
ENTRY = re.compile(rb"(<(item|entry)\b[^>]*>)(.*?</\2>)", re.DOTALL)
ENTRY_ID = re.compile(rb"<(?:guid|id)\b[^>]*>(.*?)</", re.DOTALL)
DATE = re.compile(rb"<(pubDate|published|updated|dc:date|atom:updated)>.*?</\1>", re.DOTALL)


class Replay:
    """A project, with the server that shows it the next snapshots on each run."""

    def __init__(self, folder: Path, web: Web, series: dict[str, list[bytes]]) -> None:
        self.project, self.web, self.series = Project(folder), web, series
        self.chance = random.Random(0)
        self.times: list[tuple[float, float, int]] = []  # wall, CPU and new documents
        self.items: list[tuple[str, str, str]] = []
        self.failures = 0
        self.project.sources(*(web.feed(name, b"") for name in series))
        hook = web.publish("/hook", Reply()).replace("http", "json", 1)
        self.project.desks(everything={"match": EVERYTHING, "deliver": hook, "at": "every run"})

    def step(self) -> None:
        failing = [name for name in self.series if self.chance.random() < FAILURE_RATE]
        del failing[len(self.series) - 1 :]
        self.failures += len(failing)
        for name, snapshots in self.series.items():
            snapshot = snapshots[min(len(self.times), len(snapshots) - 1)]
            self.web.feed(name, self.chance.choice(FAILURES) if name in failing else snapshot)
        before = _children_cpu()
        wall = seconds(self.project.sayn)
        [new] = self.project.column(
            "SELECT SUM(new) FROM logs_fetches WHERE run_id = (SELECT MAX(run_id) FROM nd_runs)"
        )
        self.times.append((wall, _children_cpu() - before, new))
        posts = [json.loads(r.body)["message"] for r in self.web.requests if r.command == "POST"]
        self.web.requests.clear()
        self.items += ITEM.findall("\n".join(posts))


def run(data: Path, scratch: Path) -> None:
    start = clock.shifted(clock.now(), hours=-RUNS)
    series = {
        path.name.removesuffix(".tar.xz"): _hourly(list(archive_members(path).values()), start)
        for path in sorted(data.glob("feeds/series/*.tar.xz"))
    }
    with Web() as web:
        replay = Replay(scratch / "replay", web, series)
        for _ in range(RUNS):
            replay.step()
    print(f"  {RUNS} runs, in which a feed failed {replay.failures} times")
    for first in range(0, RUNS, WINDOW):
        _print_times(f"runs {first + 1}-{first + WINDOW}", replay.times[first : first + WINDOW])
    _print_disk(replay.project)
    _check_digests(replay.project, replay.items)


def _hourly(snapshots: list[bytes], start: str) -> list[bytes]:
    """Date each entry by the snapshot that first holds it, an hour after the one before.

    The series were saved years apart, so with their own dates only the newest would be news.
    """
    first_seen: dict[bytes, bytes] = {}

    def redate(entry: re.Match[bytes], hour: int) -> bytes:
        opening, kind, rest = entry[1], entry[2], DATE.sub(b"", entry[3])
        key = found[1] if (found := ENTRY_ID.search(rest)) else rest
        time = first_seen.setdefault(key, clock.shifted(start, hours=hour).encode())
        tag = b"pubDate" if kind == b"item" else b"published"
        return b"%s<%s>%s</%s>%s" % (opening, tag, time, tag, rest)

    return [
        ENTRY.sub(partial(redate, hour=hour), snapshot)
        for hour, snapshot in enumerate(snapshots[:RUNS])
    ]


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _print_times(label: str, times: list[tuple[float, float, int]]) -> None:
    for average in (median, mean):
        wall, cpu, new = map(average, zip(*times, strict=True))
        print(f"  {label}: {average.__name__} {wall:.2f} s, {cpu:.2f} s of CPU, {new:.0f} new")


def _print_disk(project: Project) -> None:
    documents = project.count("dim_documents")
    places = {"database": project.folder.glob("prod.db*"), "output": project.output.rglob("*")}
    for label, paths in places.items():
        megabytes = sum(path.stat().st_size for path in paths if path.is_file()) / 10**6
        print(
            f"  {label}: {megabytes:.1f} MB for {documents:,} documents, "
            f"or {megabytes * 100_000 / documents:,.0f} MB per 100,000"
        )


def _check_digests(project: Project, items: list[tuple[str, str, str]]) -> None:
    # By headline too, since each day's post about a live thread has that thread's link.
    seen: set[tuple[str, str]] = set()
    repeated = []
    for update, headline, link in items:
        if not update and (headline, link) in seen:
            repeated.append(link or headline)
        seen.add((headline, link))
    logged_again = project.column(
        "SELECT development_id FROM logs_digests GROUP BY 1 HAVING COUNT(DISTINCT sent) > 1"
    )
    documents = project.count("logs_digests")
    updates = sum(bool(update) for update, _, _ in items)
    print(
        f"  {len(items) - updates:,} stories and {updates:,} updates sent, of {documents:,} "
        f"documents; sent twice: {len(repeated)} by the messages, {len(logged_again)} by the log"
    )
    assert items, "no digest arrived"
    assert not repeated and not logged_again, (repeated, logged_again)
