"""Runs are stopped at a chosen statement by a lock, so that each fault comes at a known point."""

import random
from contextlib import closing, contextmanager

import pytest
from cluster.tables import assert_same, contents
from servers import wait_for

from benchmarks.measure import write_rows
from newsdesk import clock
from newsdesk.config.project import read_profile
from newsdesk.config.sources import read_sources
from newsdesk.errors import NewsdeskError
from newsdesk.graph.stage import Stage, as_they_are
from newsdesk.stages.load.files import File
from newsdesk.store.connection import connect
from newsdesk.store.runs import start_run
from newsdesk.store.sources import FileRead, stored_sources

pytestmark = pytest.mark.xdist_group("cluster")

TASKS = ("-t", "+nlp", "-t", "dim_summaries", "countries")
TABLES = (
    "logs_documents",
    "logs_review_keys",
    "logs_review_prints",
    "dim_documents",
    "dim_documents_nlp",
    "f_document_countries",
    "nd_queue",
)
WORDS = ["quiet", "room", "pool", "staff", "view", "bed", "Brazil", "Peru", "noisy", "clean", "bar"]
READ = (
    "SELECT file, new, edited, unchanged FROM logs_fetches WHERE outcome = 'read' ORDER BY fetch_id"
)


def crawl(project, name, numbers):
    def review(n):
        text = " ".join(random.Random(n).choices(WORDS, k=25))
        return {"id": n, "item": f"Inn {n % 40}", "title": f"Stay {n}", "text": text}

    project.write(f"config/{name}", "")
    write_rows(project.folder / "config" / name, review(0), map(review, numbers))
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "*.csv"}])


@contextmanager
def holding(project, statement):
    """Keep the statement's locks. Gives a function that names the clients that they hold up."""
    with closing(project.connect()) as db:
        db.cursor().execute(f"BEGIN; {statement}")
        yield lambda: project.column(
            "SELECT application_name FROM pg_stat_activity WHERE ? = ANY(pg_blocking_pids(pid))",
            db.get_backend_pid(),
        )


def before_commit_of(project, file):
    """Holds up a merge at its last statement, which marks the file as read."""
    return holding(
        project,
        f"INSERT INTO nd_source_files (source_id, file, stamp, digest) SELECT source_id, '{file}', '', '' FROM nd_sources",
    )


def test_runs_resume_after_losing_a_worker_the_driver_and_postgresql(project, cluster, spark):
    since = clock.now()
    for each in (project, cluster):
        crawl(each, "0.csv", range(100))
        each.sayn(*TASKS)
        for n in (1, 2, 3):
            crawl(each, f"{n}.csv", range(n * 800 - 750, n * 800 + 100))
    project.sayn(*TASKS)
    cluster.use(spark)

    def held_up(waiting, run):
        return wait_for(lambda: run.check_alive() and waiting(), "the run to reach the lock")

    with before_commit_of(cluster, "3.csv") as at_third, cluster.running(*TASKS) as run:
        with before_commit_of(cluster, "2.csv") as at_second:
            [worker] = held_up(at_second, run)
            spark.kill_worker(worker)
        # The other worker takes the merge up again, and gets as far as the next file.
        assert held_up(at_third, run) == list(spark.workers)
        run.kill()
        wait_for(lambda: not run.family() and not at_third(), "the driver's JVM and task to end")
    assert cluster.count("logs_documents") == 1_700

    with (
        holding(cluster, "LOCK dim_documents_nlp IN SHARE MODE") as at_merge,
        cluster.running(*TASKS) as run,
    ):
        held_up(at_merge, run)
        cluster.server.crash()
        cluster.server.start()
        assert run.wait(120) != 0
    assert "What was stored before is kept" in run.log.read_text()
    assert "Traceback" not in run.log.read_text()
    assert cluster.count("dim_documents_nlp") == 100

    cluster.sayn(*TASKS)
    # A transaction that was rolled back leaves a gap in the version ids.
    found, expected = (contents(p, TABLES, since, ["version_id"]) for p in (cluster, project))
    assert_same(found, expected)
    assert cluster.rows(READ) == project.rows(READ)
    assert cluster.rows("SELECT 1 FROM pg_tables WHERE tablename LIKE 'staged%'") == []
    password = cluster.server.password
    assert [log for log in spark.logs() if password in log.read_text()] == []
    assert cluster.files_holding(password) == []


@pytest.fixture
def stage(cluster, monkeypatch):
    """A stage in this process, with 100 reviews stored."""
    crawl(cluster, "0.csv", range(100))
    cluster.sayn("-t", "+dim_documents")
    monkeypatch.chdir(cluster.folder)
    for name, value in cluster.server.variables(cluster.database).items():
        monkeypatch.setenv(name, value)
    profile = read_profile("cluster")
    with closing(connect(profile)) as db:
        yield Stage("nlp", db, profile, 1, {}, False, (None, None), print, print)


def as_file(path, digest):
    return File(path, path.name, FileRead("stamp", digest, None, None), False, None)


def test_collection_tasks_add_nothing_twice_and_yield_to_a_later_run(cluster, stage):
    from newsdesk.graph.remote import RemoteStage
    from newsdesk.stages.load.on_spark import Share, merge_files, stage_share
    from newsdesk.store.staging import StagedParts

    crawl(cluster, "1.csv", range(50, 2_150))
    [source], [state] = read_sources(stage.profile.config_dir), stored_sources(stage.db)
    work, path = (RemoteStage.of(stage), source, state), cluster.folder / "config/1.csv"
    parts = StagedParts(stage.db, stage.run_id, state.source_id)
    with parts.created(parts.COLUMNS):
        for _ in range(2):
            staged = [stage_share(*work, Share(n, path, n, 2, True)) for n in range(2)]
        assert cluster.count(parts.tables[0]) == 2
        for _ in range(2):
            assert merge_files(*work, [as_file(path, "one")], staged) == ([], [])
        start_run(stage.db)
        with pytest.raises(NewsdeskError, match="later run"):
            merge_files(*work, [as_file(path, "another")], staged)
    assert cluster.rows(READ) == [("0.csv", 100, 0, 0), ("1.csv", 2_050, 0, 50)]
    assert cluster.count("logs_documents") == 2_150


def test_results_are_merged_once_and_only_staged_documents_leave_the_queue(cluster, stage):
    from newsdesk.analysis.counts import count_titles
    from newsdesk.graph.on_spark import stage_results
    from newsdesk.graph.remote import RemoteStage
    from newsdesk.store.staging import StagedResults

    table = "dim_documents_nlp"
    queue = stage.queue()
    staged = StagedResults(stage.db, stage.run_id, queue.stage_id, table)
    first, _ = enumerate(queue.ranges(60))
    with staged.created(*staged.declarations):
        for _ in range(2):
            stage_results(RemoteStage.of(stage), table, as_they_are, count_titles, first)
        assert (len(queue), cluster.count(table)) == (100, 0)
        assert [staged.merge([0, 1], queue, []) for _ in range(2)] == [60, 0]
    assert (len(queue), cluster.count(table)) == (40, 60)
