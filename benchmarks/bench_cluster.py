"""300,000 crawled reviews against 2.5 million on PostgreSQL: one worker, two, and no Spark.

NEWSDESK_BENCH_PROJECT may name a project whose prod.db holds bench_reviews' stored reviews.
"""

import os
import random
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from subprocess import TimeoutExpired

from crawls import CHANGES, changed
from servers import ClusterProject, Daemon, PostgreSQLServer, missing_for_postgresql
from spark_cluster import SparkCluster, missing_for_spark

from benchmarks.bench_reviews import FIELDS, REVIEWS_PER_ITEM, Reviews, stored_rows
from benchmarks.measure import seconds, write_rows

STORED = 2_500_000
CRAWLED = 300_000
SMALL_CRAWL = 30_000
POSTGRESQL = {"shared_buffers": "2GB", "max_wal_size": "4GB"}  # and fsync on, as by default
LOAD = ("-t", "load_collections")


def store_history(data: Path, project: ClusterProject, existing: Path | None) -> int:
    """Returns the number of generated rows that the history was made from."""
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "*.csv"}])
    if existing:
        project.edit("settings.yaml", "database: prod.db", f"database: {existing / 'prod.db'}")
        took = seconds(project.on_sqlite().newsdesk, "move", "--to", "cluster")
    else:
        file = project.folder / "config/stored.csv"
        write_rows(file, FIELDS, stored_rows(Reviews(data, STORED // REVIEWS_PER_ITEM), STORED))
        took = seconds(project.sayn, *LOAD)
        file.unlink()
    stored = project.column("SELECT entries FROM logs_fetches ORDER BY fetch_id")[0]
    project.rows("VACUUM ANALYZE")  # or autovacuum would do it during the first measurement
    project.rows("CHECKPOINT")
    [size] = project.column("SELECT pg_database_size(current_database())")
    how = "moved from SQLite" if existing else "imported by the local engine"
    print(f"  {stored:,} {how} at {stored / took:,.0f} rows a second: {size / 1e6:,.0f} MB")
    return int(stored)


def crawled_rows(reviews: Reviews, stored: int, size: int, seed: int) -> Iterator[dict[str, str]]:
    """As bench_reviews' crawl, but each seed picks other stored reviews and other new ones."""
    chance = random.Random(seed)
    for n in range(size):
        row = reviews.row(chance.randrange(stored) if n % 100 else seed * 10**9 + n)
        text = changed(row["text"], chance.choice(CHANGES), chance)
        yield row | {"id": f"crawl-{seed}-{n}", "text": text}


def peak_megabytes(run: Daemon) -> tuple[int, int]:
    """Wait for the run, and return the peaks of its own process and of its JVM."""
    python = java = 0
    while run.poll() is None:
        for pid in run.family():
            with suppress(OSError):
                status = Path(f"/proc/{pid}/status").read_text()
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    peak = int(found[1]) // 1024
                    python = peak if pid == run.pid else python
                    java = max(java, peak) if status.startswith("Name:\tjava") else java
        with suppress(TimeoutExpired):
            run.wait(0.5)
    return python, java


def measure(project: ClusterProject, label: str, rows: Iterator[dict[str, str]]) -> float:
    file = project.folder / f"config/crawl-{project.count('logs_fetches')}.csv"
    write_rows(file, FIELDS, rows)
    start = time.perf_counter()
    with project.running(*LOAD) as run:
        python, java = peak_megabytes(run)
        took = time.perf_counter() - start
    assert run.returncode == 0, run.log.read_text()
    file.unlink()
    entries, new = project.rows("SELECT entries, new FROM logs_fetches ORDER BY fetch_id")[-1]
    memory = f"driver {python} MB and its JVM {java} MB" if java else f"writer {python} MB"
    print(
        f"  {label}: {entries:,} crawled in {took:.1f} s, {entries / took:,.0f} a second; "
        f"{new:,} new; {memory}",
        flush=True,
    )
    return took


def run(data: Path, scratch: Path, existing: Path | str | None = None) -> None:
    if missing := missing_for_postgresql() + missing_for_spark():
        print(f"  skipped, not installed: {', '.join(missing)}")
        return
    existing = existing or os.environ.get("NEWSDESK_BENCH_PROJECT")
    with PostgreSQLServer(**POSTGRESQL) as server:
        project = ClusterProject(scratch / "project", server)
        stored = store_history(data, project, Path(existing).resolve() if existing else None)
        reviews, seeds = Reviews(data, stored // REVIEWS_PER_ITEM), count(1)

        def both_sizes(label: str) -> None:
            small, large = (
                measure(project, label, crawled_rows(reviews, stored, size, next(seeds)))
                for size in (SMALL_CRAWL, CRAWLED)
            )
            each = (large - small) / (CRAWLED - SMALL_CRAWL)
            print(f"    so {small - each * SMALL_CRAWL:.1f} s a run and {each * 1e6:.0f} µs a row")

        both_sizes("local engine")
        with SparkCluster(scratch / "spark", workers=1) as spark:
            project.use(spark)
            both_sizes("one worker")
            spark.add_workers(1)
            both_sizes("two workers")
