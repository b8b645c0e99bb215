import gzip
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from urllib.request import urlopen

import pytest
from cluster.tables import DOCUMENTED, assert_same, contents
from lxml import html

from newsdesk import clock
from newsdesk.files import file_name
from newsdesk.store.schema import table_names
from support import ROOT, Reply, item, rss

pytestmark = pytest.mark.xdist_group("cluster")

QUICK = ("-x", "wordcloud")
# All of it is fictional.
ARTICLE = [
    "Dredging of the Quillport channel will begin in May, the harbour authority of Uruguay said.",
    "The work will deepen the channel by two metres so that larger ships can reach the harbour.",
    "Ships now wait for high tide outside the harbour, which delays cargo by half a day on average.",
    "Pilots have asked for the change since a grain carrier ran aground there three winters ago.",
    "Fishing families are less pleased, and fear that clouds of mud could smother their oyster beds.",
    "Engineers answer that floating curtains held back most sediment during a trial last autumn.",
    "Money comes from a regional bond, to be repaid over twenty years out of slightly higher fees.",
    "Exporters of wool and timber expect to save more on freight than those charges will cost them.",
    "Ferries keep their usual timetable, except for one weekend when a cable has to be lifted.",
    "Archaeologists get six weeks to record a wooden wreck that sonar found beside the old mole.",
]
FRESH, OLD = ("Harbour dredging starts in May", 0), ("Musty harbour archive opens in Peru", 20)


class Wire:
    """A publisher whose articles are summarised, and a desk that posts each run's news."""

    def __init__(self, web):
        self.web, self.entries = web, []
        self.hook = web.publish("/hook", Reply()).replace("http", "json")

    def publish(self, title, days_ago):
        body = "".join(f"<p>{text}</p>" for text in ARTICLE)
        page = f"<html><body><article>{body}</article></body></html>".encode()
        reply = Reply(page, 200, {"Content-Type": "text/html; charset=utf-8"})
        link = self.web.publish(f"/article/{len(self.entries)}", reply)
        day = clock.shifted(clock.now(), days=-days_ago)
        self.entries.append(item(title, link=link, pubDate=day))
        return self.web.feed("wire", rss(*self.entries), summarise=True)

    def subscribe(self, project):
        self.publish(*FRESH)
        project.write("config/reviews.csv", (ROOT / "sample/reviews.csv").read_bytes())
        hotels = {"name": "hotels", "kind": "review", "path": "reviews.csv"}
        project.sources(self.publish(*OLD), collections=[hotels])
        project.desks(ports={"match": "harbour", "deliver": self.hook, "at": "every run"})

    def since_last_asked(self):
        """The articles that were fetched, and the digests that were posted."""
        requests, self.web.requests = self.web.requests, []
        return (
            sorted(r.path for r in requests if "article" in r.path),
            [json.loads(r.body)["message"] for r in requests if r.command == "POST"],
        )


def test_a_project_lives_on_postgresql_with_the_local_engine(cluster, web):
    wire = Wire(web)
    wire.subscribe(cluster)
    cluster.sayn()
    articles, [digest] = wire.since_last_asked()
    assert articles == ["/article/0", "/article/1"]
    assert FRESH[0] in digest
    assert ARTICLE[0] in digest
    assert (cluster.output / "clouds/all_wordcloud.png").exists()

    lasting = [table for table in DOCUMENTED if table not in ("logs_fetches", "dim_feed_health")]
    first = contents(cluster, lasting)
    assert "Nothing new" in cluster.sayn()
    cluster.rows("UPDATE dim_documents_nlp SET title_letters = 0")
    cluster.sayn("-f", *QUICK)
    cluster.sayn("-t", "dim_documents")  # alone, it must not drop the views built on it
    assert_same(contents(cluster, lasting), first)
    assert wire.since_last_asked() == ([], [])
    cluster.command("sayn", "test", "-p", "cluster")

    assert "wire" in cluster.newsdesk("status")
    assert "run -p cluster" in cluster.newsdesk("schedule")
    assert [hit["title"] for hit in cluster.search("harbour -musty")] == [FRESH[0]]
    assert "Tarmac Lodge" in cluster.newsdesk("similar", "skylark")
    [story] = cluster.column("SELECT story_id FROM dim_stories WHERE title = ?", OLD[0])
    with cluster.serving() as url:
        for path, text in {
            "search?q=country:Peru+musty": OLD[0],
            f"stories/{story}.html": OLD[0],
            "items/index.html": "Tarmac Lodge",
            f"items/{file_name('Tarmac Lodge')}.html": "Gate Nine Motel",
        }.items():
            with urlopen(f"{url.rstrip('/')}/{path}") as reply:
                assert text in html.fromstring(reply.read()).text_content()

    cluster.edit("project.yaml", "retention_days: for ever", "retention_days: 10")
    cluster.sayn(*QUICK)
    left = str(contents(cluster))
    assert FRESH[0] in left
    assert OLD[0] not in left
    assert cluster.search("musty") == []
    assert cluster.files_holding(cluster.server.password) == []


def test_each_group_runs_alone_under_a_prefix_in_another_schema(cluster):
    shutil.copytree(ROOT / "sample", cluster.folder / "config", dirs_exist_ok=True)
    cluster.edit("project.yaml", 'user_prefix: ""', "user_prefix: ana_")
    cluster.edit("settings.yaml", "schema: public", "schema: desk")
    for group in ("extract", "modelling", "figures", "data_science", "publish"):
        cluster.sayn("-t", f"group:{group}", *(QUICK if group == "data_science" else ()))
    names = cluster.column(
        "SELECT nspname || '.' || relname FROM pg_class JOIN pg_namespace AS n"
        " ON n.oid = relnamespace WHERE nspname IN ('public', 'desk')"
    )
    assert [name for name in names if not name.startswith("desk.ana_")] == []
    assert cluster.count("desk.ana_dim_documents_nlp") == cluster.count("desk.ana_dim_documents")
    assert cluster.search("hydrogen")


def test_second_of_two_runs_stops_with_a_message(cluster, web):
    asked, answer = threading.Event(), threading.Event()
    cluster.sources(web.feed("slow", lambda _: asked.set() or (answer.wait(25) and rss("One"))))
    with cluster.running("-t", "load_data") as first:
        assert asked.wait(30)
        assert "Another run is using PostgreSQL" in cluster.sayn(status=255)
        assert "running" in cluster.newsdesk("status", "--runs")
        answer.set()
        assert first.wait() == 0
    assert (cluster.count("nd_runs"), cluster.count("logs_documents")) == (1, 1)


def test_wrong_password_gives_a_message_without_it(cluster):
    cluster.env["PGPASSWORD"] = "mistyped-4f1c"
    output = cluster.sayn(status=255)
    assert "password authentication failed" in output
    assert "mistyped" not in output
    assert cluster.files_holding("mistyped") == []


def test_moved_history_is_whole_and_the_next_run_goes_on_from_it(cluster, web):
    on_sqlite = cluster.on_sqlite()
    wire = Wire(web)
    wire.subscribe(on_sqlite)
    on_sqlite.sayn(*QUICK)
    articles, digests = wire.since_last_asked()
    assert (len(articles), len(digests)) == (2, 1)

    on_sqlite.newsdesk("move", "--to", "cluster")
    assert_same(contents(cluster, table_names()), contents(on_sqlite, table_names()))
    again = on_sqlite.command("newsdesk", "move", "-p", "prod", "--to", "cluster", status=1)
    assert "already holds documents" in again.stderr

    wire.publish("Pilots of the harbour get a new boat", 0)
    assert "1 new document and 0 edits" in cluster.sayn(*QUICK)
    articles, [digest] = wire.since_last_asked()
    assert articles == ["/article/2"]
    assert "new boat" in digest
    assert FRESH[0] not in digest
    for table, key in [
        ("logs_documents", "document_id"),
        ("logs_documents", "version_id"),
        ("logs_summaries", "attempt_id"),
        ("nd_runs", "run_id"),
    ]:
        ids = f"SELECT {key} FROM {table} ORDER BY 1"
        before = on_sqlite.column(ids)
        assert cluster.column(ids) == [*before, before[-1] + 1]
    assert cluster.search("musty") == on_sqlite.search("musty") != []


def restore_format_1(cluster, monkeypatch):
    """The saved tables on the server, as that release would have made them there."""
    from newsdesk.config.project import read_profile
    from newsdesk.store.connection import connect

    saved = gzip.decompress((ROOT / "tests/graph/formats/1.db.gz").read_bytes())
    monkeypatch.chdir(cluster.folder)
    for name, value in cluster.env.items():
        monkeypatch.setenv(name, value)
    with (
        closing(sqlite3.connect(cluster.write("saved.db", saved))) as old,
        closing(connect(read_profile("cluster"))) as server,
    ):
        for kind, name, sql in old.execute(
            "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND (type <> 'view' OR name = 'dim_summaries')"
            " AND name NOT LIKE 'search_index%' AND name NOT LIKE 'sqlite%' ORDER BY rowid"
        ).fetchall():
            server.execute(sql)
            if kind == "table":
                server.insert(name, server.columns(name), old.execute(f"SELECT * FROM {name}"))


def test_database_of_format_1_moves_and_is_migrated_on_the_server_too(cluster, monkeypatch):
    on_sqlite = cluster.on_sqlite()
    on_sqlite.write("prod.db", gzip.decompress((ROOT / "tests/graph/formats/1.db.gz").read_bytes()))
    on_sqlite.newsdesk("move", "--to", "cluster")
    logs = [table for table in table_names() if table.startswith("logs_")]
    assert_same(contents(cluster, logs), contents(on_sqlite, logs))

    cluster.rows("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    restore_format_1(cluster, monkeypatch)
    cluster.sayn()
    assert_same(contents(cluster, logs), contents(on_sqlite, logs))
    assert "Dredging starts in Peru" in cluster.page("index.html").text_content()


def test_search_finds_words_behind_their_prefixes(cluster, web):
    oil, cabinet, bank = ["الغاز والنفط", "حقل نفط جديد"], "משבר בממשלה", "قرار البنك المركزي"
    cluster.sources(web.feed("wire", rss(*map(item, [*oil, cabinet, bank]))))
    cluster.sayn(*QUICK)
    for query, titles in {"نفط": oil, "ממשלה": [cabinet], 'title:"بنك مركزي"': [bank]}.items():
        assert sorted(hit["title"] for hit in cluster.search(query)) == titles
