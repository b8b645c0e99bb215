import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir

import pytest
import yaml
from click.testing import CliRunner
from cluster.tables import DOCUMENTED, assert_same, contents, plain
from servers import wait_for

from benchmarks.measure import read_rows, write_rows
from newsdesk import clock
from newsdesk.cli import main
from support import ROOT, archive_members, rss

pytestmark = pytest.mark.xdist_group("cluster")

TASKS = ("-x", "wordcloud", "-x", "site", "-x", "exports")  # these write files, and take long
QUERIES = [
    "election",
    "company price",
    "sao paulo",
    '"green hydrogen"',
    '"of the united states"',
    '"green hydro"*',
    "hydro*",
    "(oil OR gas) -price",
    '"white house" -"president clinton"',
    "-the -a -lang:en -kind:review",
    "U.S. court",
    "AT&T",
    "covid-19",
    "中国",
    "日本",
    "Россия",
    "country:Brazil",
    'region:"South America" -country:BR',
    "source:quillport*",
    "folder:Energy",
    "author:john",
    "category:politics",
    'title:"gun control"',
    "title:elect*",
    "kind:review breakfast",
    "lang:pt",
    "after:2016-09 before:2018",
]


def fill(project, data, web):
    """The sample's sources and desks, and the real ones."""
    config = project.folder / "config"
    shutil.copytree(ROOT / "sample", config, dirs_exist_ok=True)
    listed = yaml.safe_load((config / "sources.yaml").read_text())
    for name, body in archive_members(data / "feeds/corpus.tar.xz").items():
        project.write(f"config/corpus/{name}", body)
        listed["feeds"].append({"name": name, "path": f"corpus/{name}"})
    url = web.publish("/filed.xml", rss("Tidal turbine starts"))
    outline = f'<outline text="Energy"><outline text="Filed" xmlUrl="{url}"/></outline>'
    project.write("config/reader.opml", f"<opml><body>{outline}</body></opml>")
    reviews = read_rows(data / "text/hotel_reviews.csv.gz")[:400]
    write_rows(config / "real.csv", reviews[0], reviews)
    project.sources(
        *listed["feeds"],
        {"opml": "reader.opml"},
        collections=[
            *listed["collections"],
            {"name": "talk", "kind": "post", "path": str(data / "text/20news_politics.tar.gz")},
            {"name": "real", "kind": "review", "path": "real.csv", "columns": {"item": "hotel"}},
        ],
    )


def answers(project, since):
    found = {}
    for query in QUERIES:
        with chdir(project.folder):
            arguments = ["search", "-p", project.profile, "--json", query]
            done = CliRunner(mix_stderr=False).invoke(main, arguments, env=project.env)
        assert done.exit_code == 0, (query, done.stderr, done.exception)
        hits = [
            hit | {"published": plain(hit["published"], since)} for hit in json.loads(done.stdout)
        ]
        # Undated documents are ordered by the clock. The others must also keep their place.
        dated = [hit for hit in hits if hit["published"] != "the clock"]
        found[query] = Counter(map(str, [*hits, *enumerate(dated)]))
    return found


def test_spark_on_postgresql_gives_what_sqlite_gives_and_shows_no_password(
    project, cluster, spark, test_data, web
):
    since = clock.now()
    cluster.use(spark)
    fill(project, test_data, web)
    fill(cluster, test_data, web)
    with ThreadPoolExecutor() as pool, cluster.running(*TASKS) as run:
        on_sqlite = pool.submit(project.sayn, *TASKS)
        shown = wait_for(lambda: run.check_alive() and spark.driver_environment(), "Spark's UI")
        assert run.wait(300) == 0, run.log.read_text()
        on_sqlite.result()

    expected = contents(project, clock_since=since)
    assert_same(contents(cluster, clock_since=since), expected)
    assert {t for t in DOCUMENTED if not expected[t]} <= {"logs_digests", "logs_story_merges"}
    expected = answers(project, since)
    assert_same(answers(cluster, since), expected)
    assert [query for query in QUERIES if not expected[query]] == []

    logs = {path: path.read_text() for path in spark.logs()}
    busy = {path.parents[2].name for path, text in logs.items() if "Running task" in text}
    assert busy >= set(spark.workers)
    password = cluster.server.password
    assert spark.url in str(shown)
    assert password not in str(shown) + str(spark.state())
    assert [path for path, text in logs.items() if password in text] == []
    assert cluster.files_holding(password) == []
