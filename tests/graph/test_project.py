import shutil

import pytest
from PIL import Image

from support import Project, item, rss


def test_sample_runs_and_says_what_arrived_and_how_to_go_live(sample):
    assert f"{sample.count('dim_documents')} new documents" in sample.first_run
    assert "sayn run -p prod" in sample.first_run
    assert "\x1b" not in sample.first_run
    assert sample.column("SELECT source FROM dim_reddit_feeds_nlp_stats ORDER BY 1") == [
        "EUnews_new",
        "UKnews_new",
        "USnews_new",
    ]
    assert all("/comments/" in link for link in sample.column("SELECT link FROM dim_reddit_feeds"))
    assert sample.rows("SELECT 1 FROM f_document_categories WHERE scheme LIKE '%nyt_geo'")
    for name in ("all", "EUnews_new"):
        width, height = Image.open(sample.output / f"clouds/{name}_wordcloud.png").size
        assert width >= 800
        assert height >= 400


def test_models_pass_their_key_tests(sample):
    assert "Failed 0" in sample.command("sayn", "test").output


def test_dag_image_is_drawn(sample):
    if not shutil.which("dot"):
        pytest.skip("Graphviz is not installed")
    sample.command("sayn", "dag-image")
    assert (sample.folder / "images/dag.png").stat().st_size


def test_each_group_runs_alone_under_a_prefix(tmp_path, sample):
    project = Project(tmp_path / "p", "dev")
    project.edit("project.yaml", 'user_prefix: ""', "user_prefix: ana_")
    for group in ("extract", "modelling", "figures", "data_science", "publish"):
        project.sayn("-t", f"group:{group}")
    names = project.column("SELECT name FROM sqlite_master WHERE name NOT LIKE 'sqlite%'")
    assert [name for name in names if not name.startswith("ana_")] == []
    assert project.count("ana_dim_documents_nlp") == sample.count("dim_documents")


def test_filtering_the_model_changes_counts_and_clouds(project, web):
    project.sources(web.feed("a", rss("Harbour strike ends")), web.feed("b", rss("Comet spotted")))
    project.sayn()
    overall = project.output / "clouds/all_wordcloud.png"
    before = overall.read_bytes()
    project.edit("sql/dim_documents.sql", "WHERE NOT EXISTS", "WHERE s.name <> 'b' AND NOT EXISTS")
    project.sayn()
    assert project.rows("SELECT * FROM dim_documents_nlp") == [(1, 19, 3, 1)]
    assert overall.read_bytes() != before
    assert not (project.output / "clouds/b_wordcloud.png").exists()


def test_cloud_is_redrawn_only_when_its_data_or_settings_change(project, web):
    def redrawn():
        def stamps():
            return {
                p.name.split("_")[0]: p.stat().st_mtime_ns
                for p in project.output.glob("clouds/*.png")
            }

        before = stamps()
        project.sayn("-t", "+wordcloud")
        return {name for name, stamp in stamps().items() if stamp != before.get(name)}

    comet = item("Comet spotted", pubDate="2020-06-01")
    project.sources(web.feed("a", rss("Harbour strike")), web.feed("b", rss(comet)))
    assert redrawn() == {"all", "a", "b"}
    assert redrawn() == set()
    web.feed("a", rss("Harbour strike", "Ferries resume"))
    web.feed("b", rss(comet, item("Outside the thirty days", pubDate="2020-04-01")))
    assert redrawn() == {"all", "a"}
    project.edit("tasks/data_science.yaml", "[says, said]", "[comet]")
    assert redrawn() == {"all", "b"}
    (project.output / "clouds/a_wordcloud.png").unlink()
    assert redrawn() == {"a"}


def test_config_mistake_stops_the_run_with_one_message(project):
    project.write("config/sources.yaml", "feeds:\n  - ulr: https://a.example\n")
    assert project.sayn(status=255).count('config/sources.yaml, line 2: unknown key "ulr"') == 1


def test_mistake_in_a_model_is_told_in_the_databases_words(project):
    project.edit("sql/dim_feed_health.sql", "SELECT s.name", "SELCT s.name")
    assert 'near "SELCT": syntax error' in project.load(status=255)
