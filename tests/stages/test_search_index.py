import random

import pytest

from newsdesk import clock
from newsdesk.config.project import Profile
from newsdesk.query.parser import parse_query
from newsdesk.store import search
from newsdesk.store.connection import connect
from newsdesk.store.schema import create_schema
from support import rss


@pytest.mark.parametrize("seed", range(6))
def test_no_phrase_is_lost_in_an_index_of_many_pages(seed):
    db = connect(Profile("", {}, {"type": "sqlite", "database": ":memory:"}), create=True)
    create_schema(db)
    search.reset_index(db)
    chance, rows = random.Random(seed), []
    for n in range(1, 3_000):
        published = clock.shifted(
            f"202{seed}-07-01T00:00:00Z", minutes=-chance.randrange(10 ** chance.choice([1, 4, 7]))
        )
        body = " ".join(chance.choices(["of", "the", "sea"], [50, 50, 1], k=30))
        rows.append(
            search.IndexRow(published, n, n, published[:10], True, "wire", "en", "", body, "all_")
        )
    for start in range(3):
        with db.transaction():
            search.reindex(db, [], rows[start::3])
    found = [
        id_ for batch in search.matches(db, parse_query('"of the sea"'), 500) for id_, *_ in batch
    ]
    assert sorted(found) == [row.document_id for row in rows if "of the sea" in row.body]


def test_a_missing_index_is_made_again(project, web):
    project.sources(web.feed("wire", rss("Harbour reopens")))
    project.sayn("-t", "+desks")
    project.rows("DROP TABLE nd_search_index")
    project.sayn("-t", "desks")
    assert [hit["title"] for hit in project.search("harbour")] == ["Harbour reopens"]


def test_a_desk_follows_the_rule_that_it_uses(project, web):
    project.sources(web.feed("wire", rss("Harbour reopens", "Airport reopens")))
    for word in ("Harbour", "Airport"):
        project.desks(open="desk:places -absent", places=word)
        project.sayn("-t", "+desks")
        assert project.rows("SELECT evidence FROM f_desk_documents WHERE desk = 'open'") == [
            (f"“{word}” in the headline",)
        ]
        assert [hit["title"] for hit in project.search("desk:open")] == [f"{word} reopens"]


def test_only_a_source_that_nothing_has_gets_a_warning(project, web):
    project.sources(
        *(web.feed(f"bbc_{name}", rss(f"News of the {name}")) for name in ("uk", "world"))
    )
    project.sayn("-t", "load_data")
    project.rows("UPDATE logs_documents SET publisher = 'Reuters' WHERE title LIKE '%world'")
    project.desks(wire="source:Reuters", public="source:bbc")
    output = " ".join(project.sayn("-t", "+desks").split())
    assert "source:bbc*, which finds bbc_uk, bbc_world" in output
    assert "Reuters" not in output
    assert len(project.search("source:Reuters")) == 1
