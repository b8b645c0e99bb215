import json
from contextlib import closing
from urllib.request import urlopen

import pytest
from lxml import html

from newsdesk.analysis.similar import neighbours, words
from newsdesk.config.project import read_profile
from newsdesk.files import file_name
from newsdesk.graph.stage import Stage
from newsdesk.reading.documents import DocumentReader
from newsdesk.site import items as item_pages
from newsdesk.site.visits import Visit
from newsdesk.stages.similar import find_similar_items
from newsdesk.store import items as store
from newsdesk.store.connection import connect
from newsdesk.store.retention import expire
from support import ROOT

LISTS = "SELECT * FROM f_similar_items ORDER BY item, rank"
MODELS = "SELECT * FROM nd_item_models ORDER BY part"
HEADER = "id,item,rating,text\n"


@pytest.fixture
def stage(project, monkeypatch):
    """The stage in this process, with the sample's reviews loaded."""
    project.write("config/reviews/1.csv", (ROOT / "sample/reviews.csv").read_bytes())
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "reviews/*.csv"}])
    project.sayn("-t", "+dim_documents", "dim_items", "dim_summaries")
    monkeypatch.chdir(project.folder)
    monkeypatch.setattr(words, "WORDS_TO_SEE", 10_000)
    profile = read_profile("prod")
    with closing(connect(profile)) as db:
        yield Stage(
            "similar_items", db, profile, 1, {"method": "blend"}, False, (None, None), print, print
        )


def steps(stage):
    announced = []
    find_similar_items(stage, announced.append)
    return [message.partition(":")[0] for message in announced]


def listed_afresh(project, stage):
    store.schedule(stage.db, project.column("SELECT item FROM dim_items"), "compare")
    steps(stage)
    return project.rows(LISTS)


def test_the_command_shows_an_items_kind_with_phrases_and_rating(sample):
    rows = json.loads(sample.newsdesk("similar", "SKYLARK", "--json", "--limit", "2"))
    assert {row["similar_item"] for row in rows} == {"Tarmac Lodge", "Gate Nine Motel"}
    assert "free shuttle" in rows[0]["shared_phrases"]
    assert "5 reviews, average rating 3.4" in sample.newsdesk("similar", "airport", "inn")
    assert "buffet" in sample.newsdesk("similar", "--word", "Breakfast")
    assert sample.count("f_similar_items") == 120


@pytest.mark.parametrize(
    ("name", "advice"),
    [("skylork", "Did you mean 'Skylark Airport Inn'?"), ("lodge", "Give more of the name")],
)
def test_an_unclear_name_gets_advice(sample, name, advice):
    assert advice in sample.command("newsdesk", "similar", name, status=1).stderr


def test_item_pages_are_written_and_served(sample):
    path = f"items/{file_name('Tarmac Lodge')}.html"
    assert sample.page("index.html").xpath("//nav/a[.='Items']/@href") == ["items/index.html"]
    assert "Bring earplugs" in sample.page(path).text_content()
    with sample.serving() as url:
        directory = html.parse(urlopen(f"{url.rstrip('/')}/items/"))
        assert len(directory.xpath("//main//li/a")) == 12
        assert b"Gate Nine Motel" in urlopen(f"{url.rstrip('/')}/{path}").read()


def test_without_reviews_nothing_is_queued_or_imported(project):
    project.write("config/news.csv", "id,title\n1,Harbour reopens\n")
    project.sources(collections=[{"name": "news", "kind": "news", "path": "news.csv"}])
    project.env["PYTHONPROFILEIMPORTTIME"] = "1"
    assert "gensim" not in project.sayn("-t", "+dim_items")
    assert "similar_items" not in project.column("SELECT stage FROM nd_stages")


def test_changes_update_only_what_they_touch_until_enough_has_changed(project, stage):
    assert steps(stage) == ["sentences", "phrases", "vectors", "vectors", "neighbours"]
    assert steps(stage) == []
    models = project.rows(MODELS)

    rows = "a,Apron Rooms,2,Runway noise and a free shuttle\nb,Tarmac Lodge,2,A log fire\n"
    project.write("config/reviews/2.csv", f"{HEADER}{rows}c,,5,A fine trip\n")
    project.load()
    assert steps(stage) == ["vectors", "neighbours"]
    assert project.rows(MODELS) == models
    assert "Apron Rooms" in list(store.neighbours(stage.db, "Skylark Airport Inn"))[:3]
    assert store.named(stage.db, ["Tarmac Lodge"])["Tarmac Lodge"][1:3] == (6, 3.0)
    assert project.rows(LISTS) == listed_afresh(project, stage)

    reviews = "SELECT document_id FROM nd_item_reviews WHERE item LIKE ?"
    expire(stage.db, project.column(reviews, "Gate%"))
    assert steps(stage) == ["vectors", "neighbours"]
    assert "Gate" not in str(project.rows(LISTS))
    assert project.rows(LISTS) == listed_afresh(project, stage)

    expire(stage.db, project.column(reviews, "%Lodge"))
    assert "phrases" in steps(stage)
    expire(stage.db, project.column(reviews, "%"))
    steps(stage)
    assert project.count("dim_items") == project.count("f_similar_items") == 0
    assert not store.has_work(stage.db)


def test_a_run_stopped_at_any_step_resumes_to_the_same_rows(project, stage, monkeypatch):
    monkeypatch.setattr(neighbours, "BLOCK_CELLS", 60)
    messages = []
    stage.progress = messages.append
    find_similar_items(stage, messages.append)
    expected = project.rows(LISTS)
    for last in messages:

        def stop(message, last=last):
            if message == last:
                raise KeyboardInterrupt

        stage.db.execute("DELETE FROM {f_similar_items}")
        stage.full_load, stage.progress = True, stop
        with pytest.raises(KeyboardInterrupt):
            find_similar_items(stage, stop)
        stage.full_load, stage.progress = False, print
        steps(stage)
        assert project.rows(LISTS) == expected


def test_static_pages_link_only_to_each_other_and_the_live_directory_to_all(stage, monkeypatch):
    from newsdesk.render.pages import Renderer

    steps(stage)
    monkeypatch.setattr(item_pages, "STATIC_ITEMS", 4)
    monkeypatch.setattr(item_pages, "ROWS_PER_PAGE", 5)
    reader = DocumentReader(stage.model, stage.profile.zone)
    pages = list(item_pages._pages(reader))
    texts = map(Renderer(reader.zone, []).render, pages)
    links = {
        link
        for text in texts
        for link in html.fromstring(text).xpath("//main//a[@href != '#more']/@href")
    }
    own = {f"items/{link}" for link in links if not link.startswith("..")}
    assert own == {page.path for page in pages[1:]}
    assert [
        len(item_pages.directory_page(reader, Visit({"page": str(n)}, {})).values["items"])
        for n in (1, 3)
    ] == [5, 2]
    assert item_pages.directory_page(reader, Visit({"page": "4"}, {})) is None


def test_doc2vec_gives_the_same_rows_in_every_process(project):
    project.write("config/reviews.csv", (ROOT / "sample/reviews.csv").read_bytes())
    project.sources(collections=[{"name": "hotels", "kind": "review", "path": "reviews.csv"}])
    project.edit("tasks/data_science.yaml", "method: blend", "method: doc2vec")
    results = []
    for seed in ("1", "2"):
        project.env["PYTHONHASHSEED"] = seed
        project.sayn("-t", "+dim_items", "-f")
        results.append((project.rows(LISTS), project.rows(MODELS)))
    assert results[0] == results[1]
    assert len(results[0][0]) == 120
