"""Every release opens, whole, what an earlier one stored.

`formats/N.db.gz` is the database that format N made of the fictional sources below. Never replace
one. For a new format, add its file: run this test with NEWSDESK_SAVE_FORMAT=1.
"""

import gzip
import os
import subprocess
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

import pytest

from newsdesk.store.schema import FORMAT_VERSION
from support import BIN, Reply, item, rss

FORMATS = Path(__file__).with_name("formats")
ARTICLE = " ".join(
    f"Crews in Peru will deepen berth {n} of the harbour by two metres this spring."
    for n in range(20)
)
LOGS = ("documents", "document_keys", "summaries", "story_assignments", "digests", "review_prints")


def set_up(project, web):
    def entry(title, **fields):
        return item(title, guid="1", link="https://port.example/a", pubDate="2026-03-09", **fields)

    project.write("config/port/1.xml", rss(entry("Dredging to start", description=ARTICLE)))
    project.write("config/port/2.xml", rss(entry("Dredging starts in Peru", description=ARTICLE)))
    project.write(
        "config/post.eml",
        "From: Pilots <pilots@port.example>\nDate: 9 Mar 2026 00:00 GMT\nSubject: Mud\n\nDredging again.",
    )
    project.write(
        "config/reviews.csv",
        "item,author,rating,published,text\nInn,Guest 1,4,2026-03-08,Harbour view\n",
    )
    project.sources(
        {"name": "port", "path": "port/*.xml", "summarise": True},
        collections=[
            {"kind": "post", "path": "post.eml"},
            {"kind": "review", "path": "reviews.csv"},
        ],
    )
    project.desks(sea={"match": "dredging", "deliver": "${HOOK}", "at": "every run"})
    project.env["HOOK"] = web.publish("/hook", Reply()).replace("http", "json")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_database_of_a_released_format_opens_whole(project, web, version):
    set_up(project, web)
    saved = FORMATS / f"{version}.db.gz"
    if os.environ.get("NEWSDESK_SAVE_FORMAT") and not saved.exists():
        project.sayn()
        project.rows("VACUUM")
        saved.write_bytes(gzip.compress((project.folder / "prod.db").read_bytes(), mtime=0))
        web.requests.clear()
    project.write("prod.db", gzip.decompress(saved.read_bytes()))
    queries = [
        f"SELECT {', '.join(project.column('SELECT name FROM pragma_table_info(?)', table))} FROM {table}"
        for table in (f"logs_{log}" for log in LOGS)
    ]
    before = list(map(project.rows, queries))
    assert all(before)
    assert project.search("country:Peru")  # commands need no run first

    project.sayn()
    for query, rows in zip(queries, before, strict=True):
        after = project.rows(query)
        assert set(rows) <= set(after) if "document_keys" in query else rows == after
    assert web.requests == []
    assert [hit["title"] for hit in project.search("country:Peru")] == ["Dredging starts in Peru"]
    assert "Crews in Peru" in project.page("index.html").text_content()
    assert project.column("SELECT author_email FROM dim_posts") == ["pilots@port.example"]


def test_migrated_tables_are_those_of_a_new_database(project):
    def layout():
        project.sayn()
        return {
            name: project.rows(
                f"SELECT * FROM pragma_{'index' if kind == 'index' else 'table'}_info(?)", name
            )
            for name, kind in project.rows("SELECT name, type FROM sqlite_master")
        }

    new = layout()
    project.write("prod.db", gzip.decompress((FORMATS / "1.db.gz").read_bytes()))
    assert layout() == new
    assert project.column("SELECT version FROM newsdesk_format") == [FORMAT_VERSION]


def test_atom_entries_of_format_1_keep_their_ids(project, web):
    set_up(project, web)
    project.write("prod.db", gzip.decompress((FORMATS / "1.db.gz").read_bytes()))
    project.sayn("-t", "+site")
    assert (
        uuid5(NAMESPACE_URL, "newsdesk:sea 1").urn
        in (project.output / "desks/sea.atom").read_text()
    )


def test_recipient_that_was_once_refused_gets_a_column_and_nothing_again(project, web):
    set_up(project, web)
    project.write("prod.db", gzip.decompress((FORMATS / "2.db.gz").read_bytes()))
    [url], recipient = project.column("SELECT destination FROM deliveries"), "a" * 24
    project.rows("UPDATE logs_digests SET destination = ?", f"{url}/{recipient}")
    project.rows(
        "INSERT INTO deliveries SELECT desk, ?, checked, version_id, attempt_id, newest, error"
        " FROM deliveries",
        f"{url}/{recipient}",
    )
    project.sayn()
    keys = "SELECT DISTINCT destination, recipient FROM {} ORDER BY recipient"
    assert project.rows(keys.format("nd_deliveries")) == [(url, ""), (url, recipient)]
    assert project.rows(keys.format("logs_digests")) == [(url, recipient)]
    assert web.requests == []


@pytest.mark.parametrize("kind", ["VIEW", "TABLE"])
def test_model_that_replaced_the_runs_is_kept_and_stops_no_upgrade(project, web, kind):
    set_up(project, web)
    project.write("prod.db", gzip.decompress((FORMATS / "2.db.gz").read_bytes()))
    project.rows("DROP TABLE runs")
    project.rows(f"CREATE {kind} runs AS SELECT 7 AS run_id")
    project.rows("CREATE VIEW sent AS SELECT * FROM deliveries")  # a table that format 3 drops
    project.sayn()
    assert project.column("SELECT * FROM runs") == [7]
    assert project.rows("SELECT run_id, outcome FROM nd_runs") == [(1, None), (2, "succeeded")]
    assert project.search("country:Peru")
    assert web.requests == []


def test_model_that_replaced_the_sources_is_named_as_the_cause(project):
    project.write("prod.db", gzip.decompress((FORMATS / "2.db.gz").read_bytes()))
    project.rows("DROP TABLE sources")
    project.rows("CREATE TABLE sources AS SELECT 'port' AS name")
    assert "a model has replaced newsdesk's table sources" in project.sayn(status=255)
    assert project.column("SELECT version FROM newsdesk_format") == [2]


def test_project_that_was_not_upgraded_is_told_how(project):
    project.write("python/__init__.py", "from newsdesk.screen import StatusLine")
    done = subprocess.run([BIN / "sayn", "run"], cwd=project.folder, capture_output=True, text=True)
    assert done.returncode and "newsdesk init --upgrade" in done.stdout + done.stderr
