import gzip
import resource
import sys
import threading
import time

import pytest

from support import Project, Reply, rss

TABLES = {
    "logs_documents": "document_id, canonical_id, title, published",
    "dim_documents_nlp": "*",
    "f_document_countries": "*",
    "f_desk_documents": "*",
}


def with_archive(folder):
    project = Project(folder).without_sentence_model()
    rows = "".join(
        f"{n},Harbour {n % 97} reopens in Brazil after storm {n % 89},2020-01-{n % 28 + 1:02}\n"
        for n in range(4_100)
    )
    project.write("config/a.csv", "id,title,published\n" + rows)
    project.sources(collections=[{"kind": "news", "path": "a.csv"}])
    return project


def contents(project):
    tables = {
        t: sorted(project.rows(f"SELECT {columns} FROM {t}")) for t, columns in TABLES.items()
    }
    files = [*project.output.glob("clouds/*.png"), *project.output.rglob("*.avro")]
    pages = sorted(name for name in project.stamps() if name.endswith(".html"))
    return tables, pages, {path.relative_to(project.output): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = with_archive(tmp_path_factory.mktemp("clean") / "p")
    start = time.monotonic()
    project.sayn()
    return contents(project), time.monotonic() - start


@pytest.mark.slow
def test_killed_runs_end_with_the_data_of_a_clean_one(tmp_path, clean):
    expected, seconds = clean
    project = with_archive(tmp_path / "p")
    for share in (0.15, 0.25, 0.3, 0.35, 0.4, 0.5):
        run = project.start_sayn()
        time.sleep(seconds * share)
        run.kill()
        run.wait()
    project.sayn()
    assert contents(project) == expected


@pytest.mark.slow
def test_full_disk_gives_a_message_and_loses_nothing(tmp_path, clean):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    project = with_archive(tmp_path / "p")
    assert "What was stored before is kept" in project.sayn(status=255, preexec_fn=small_disk)
    project.sayn()
    assert contents(project) == clean[0]


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss is in kB only on Linux")
def test_many_large_replies_are_not_held_together(project, web):
    large = Reply(gzip.compress(b"{" * 10_000_000, 1), headers={"Content-Encoding": "gzip"})
    project.sources(*(web.feed(f"large{n}", large) for n in range(40)), web.feed("a", rss("One")))
    assert project.peak_megabytes("-t", "load_data") < 400
    assert project.column("SELECT title FROM logs_documents") == ["One"]


def test_failure_at_the_end_of_retention_leaves_no_keys_behind(project):
    project.write(
        "config/a.csv", "id,title,published\n1,Caf\xe9 opens,2020-01-01\n".encode("cp1252")
    )
    project.sources(collections=[{"kind": "news", "path": "a.csv"}])
    assert "read as Windows-1252" in project.sayn("-t", "+housekeeping")
    project.edit("project.yaml", "retention_days: for ever", "retention_days: 10")
    project.rows(
        "CREATE TRIGGER stop BEFORE DELETE ON logs_document_keys"
        " BEGIN SELECT RAISE(ABORT, 'stopped'); END"
    )
    project.sayn("-t", "housekeeping", status=255)
    project.rows("DROP TRIGGER stop")
    project.sayn("-t", "housekeeping")
    assert project.count("logs_documents") == project.count("logs_document_keys") == 0


def test_second_of_two_runs_stops_with_a_message(project, web):
    asked, answer = threading.Event(), threading.Event()
    project.sources(web.feed("slow", lambda _: asked.set() or (answer.wait(15) and rss("One"))))
    first = project.start_sayn()
    assert asked.wait(30)
    assert "Another run is using prod.db" in project.sayn(status=255)
    answer.set()
    assert first.wait() == 0
    assert project.count("logs_documents") == 1


def test_full_load_rebuilds_derived_tables_and_keeps_the_log(project, web):
    project.sources(web.feed("a", rss("One")))
    project.sayn()
    web.feed("a", rss("Two"))
    project.rows("UPDATE dim_documents_nlp SET title_letters = 99")
    project.sayn("-f")
    assert project.column("SELECT title FROM logs_documents") == ["One", "Two"]
    assert project.column("SELECT title_letters FROM dim_documents_nlp") == [3, 3]


def test_newer_format_is_refused(project):
    project.load()
    project.rows("UPDATE newsdesk_format SET version = 99")
    assert "has format 99" in project.sayn(status=255)
    assert (
        "Upgrade newsdesk" in project.command("newsdesk", "status", "-p", "prod", status=1).stderr
    )
