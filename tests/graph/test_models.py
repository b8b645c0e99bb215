"""Pages and commands read the models in sql/, so editing one changes them."""

import json

import pytest

from support import Project

NEWS = "title,published\nHarbour opens,2026-03-08\nPeru shuts a mine,2026-03-09\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("models") / "project").without_sentence_model()
    project.write("config/wire.csv", NEWS)
    project.write("config/inns.csv", "item,rating,published,text\nInn,4,2026-03-08,Fine view\n")
    project.sources(
        collections=[{"kind": "news", "path": "wire.csv"}, {"kind": "review", "path": "inns.csv"}]
    )
    project.desks(ports="harbour")
    project.sayn("-x", "wordcloud")
    return project


def test_daily_counts(built):
    assert built.rows("SELECT day, documents FROM f_source_days WHERE source = 'wire'") == [
        ("2026-03-08", 1),
        ("2026-03-09", 1),
    ]
    assert built.rows("SELECT desk, day, documents FROM f_desk_days") == [
        ("ports", "2026-03-08", 1)
    ]
    assert built.rows("SELECT country, day, documents FROM f_country_days") == [
        ("PE", "2026-03-09", 1)
    ]


def test_edited_models_change_their_pages(built):
    def text(path):
        return built.page(path).text_content()

    assert "Peru shuts" in text("index.html")
    built.edit("sql/dim_feed_health.sql", "f.detail", "'my own words' AS detail")
    built.edit("sql/dim_documents_nlp_stats.sql", "AVG(n.title_letters) ", "777.5")
    built.edit("sql/dim_items.sql", "AVG(r.rating)", "2 * AVG(r.rating)")
    built.edit("sql/f_desk_days.sql", "COUNT(*) ", "COUNT(*) * 555")
    built.edit("sql/f_source_days.sql", "COUNT(*) ", "COUNT(*) * 666")
    built.edit("sql/dim_stories.sql", " GROUP BY", " WHERE d.title NOT LIKE 'Peru%' GROUP BY")
    built.sayn("-x", "wordcloud")

    assert "My own words" in text("health.html")
    assert json.loads(built.newsdesk("status", "--json"))[0]["detail"] == "my own words"
    assert "777.5" in text("sources/wire.html") and "666" in text("sources/wire.html")
    assert "rated 8.0" in text("items/index.html")
    assert "555" in text("desks/ports.html")
    assert "Peru shuts" not in text("index.html")
