from newsdesk import clock
from support import item, rss


def entry(title, days):
    return item(
        title,
        link=f"https://example.org/{title[:4]}",
        pubDate=clock.shifted(clock.now(), days=-days),
    )


def test_old_records_go_and_the_log_is_rotated_but_documents_and_health_stay(project, web):
    project.sources(web.feed("a", rss(entry("Ancient news", 4000))))
    project.load()
    project.rows("UPDATE nd_runs SET started = '2020-01-01T00:00:00Z'")
    project.write("logs/sayn.log", "old line\n" * 600_000)
    project.load()
    project.load()  # a second run confirms the time
    assert project.column("SELECT run_id FROM logs_fetches") == [2, 3]
    assert project.column("SELECT run_id FROM nd_runs") == [2, 3]
    assert project.count("dim_documents") == 1
    assert "old line" not in (project.folder / "logs/sayn.log").read_text()
    assert (project.folder / "logs/sayn.log.1").exists()


def test_retention_removes_documents_everywhere_and_they_do_not_come_back(project, web):
    entries = [
        entry("Fresh harvest in Peru", 1),
        entry("Musty quinoa in Peru", 20),
        item("Undated musty llama", guid="u"),
    ]
    project.sources(web.feed("a", rss(*entries)))
    project.desks(andes={"match": "country:Peru OR llama"})
    project.load()
    then = clock.shifted(clock.now(), days=-15)
    project.rows(
        "UPDATE logs_documents SET published = ?, first_seen = ? WHERE document_id = 3", then, then
    )
    project.sayn()
    assert len(project.search("musty")) == 2

    project.edit("project.yaml", "retention_days: for ever", "retention_days: 10")
    project.sayn()
    for table in (
        "dim_documents_nlp",
        "f_document_countries",
        "f_desk_documents",
        "f_story_documents",
        "dim_stories",
        "nd_search_documents",
    ):
        assert project.count(table) == 1, table
    assert not [name for name in project.files_holding("usty") if "output" in name]
    assert len(list(project.output.rglob("*.avro"))) == 1

    web.feed("a", rss(entry("Later rains in Peru", 0), *entries))
    assert "skipped" not in project.sayn()
    assert project.column("SELECT document_id FROM dim_documents_nlp") == [1, 4]


def test_mistaken_retention_removes_nothing(project, web):
    project.sources(web.feed("a", rss(entry("Old news", 20))))
    project.load()
    project.edit("project.yaml", "retention_days: for ever", "retention_days: 1 year")
    assert "whole number" in project.load(status=255)
    assert project.count("logs_documents") == 1
