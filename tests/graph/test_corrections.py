"""Taking things back: a corrected collection, a forgotten source, retention turned off."""

import pytest

QUICK = ("-x", "wordcloud")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ({"encoding": "cp1251"}, {"encoding": "cp1252"}),
        ({"dates": "month-first"}, {"dates": "day-first"}),
        ({"columns": {"title": "place"}}, {}),
        ({"kind": "post"}, {}),
        ({"kind": "review"}, {}),
    ],
)
def test_corrected_setting_replaces_the_import(project, wrong, right):
    rows = "title,place,text,published\nCafé opens,Quay,Coffee at last,03/04/2026\nPier shut,Pier,No entry,05/04/2026\n"
    project.write("config/a.csv", rows.encode("cp1252"))
    base = {
        "name": "a",
        "kind": "news",
        "path": "a.csv",
        "dates": "day-first",
        "encoding": "cp1252",
    }
    for settings in (wrong, right):
        project.sources(collections=[base | settings])
        project.load()
    assert project.rows(
        "SELECT kind, title, SUBSTR(published, 1, 10) FROM dim_documents ORDER BY 2"
    ) == [
        ("news", "Café opens", "2026-04-03"),
        ("news", "Pier shut", "2026-04-05"),
    ]


def test_forgotten_source_is_in_no_table_page_or_export(project):
    for name, title in (("keep", "Harbour opens"), ("drop", "Harbour Zanzibarian")):
        project.write(f"config/{name}.csv", f"title,published\n{title},2026-03-09\n")
    project.sources(collections=[{"kind": "news", "path": f"{n}.csv"} for n in ("keep", "drop")])
    project.desks(ports="harbour")
    project.sayn()
    project.sources(collections=[{"kind": "news", "path": "keep.csv"}])

    assert "Remove 1 document of drop?" in project.newsdesk("forget", "drop", input="n", status=1)
    assert project.count("dim_documents") == 2
    project.newsdesk("forget", "drop", "--yes")
    assert [hit["title"] for hit in project.search("harbour")] == ["Harbour opens"]
    assert project.count("logs_documents") == project.count("f_desk_documents") == 1
    assert project.files_holding("anzibarian") == ["config/drop.csv"]  # the index has no capitals
    assert not [path for path in project.stamps() if "drop" in path]


def test_turning_retention_off_brings_back_rows_whose_file_is_there(project):
    project.write("config/a.csv", "title,published\nHarbour opens,2001-03-09\n")
    project.sources(collections=[{"kind": "news", "path": "a.csv"}])
    project.edit("project.yaml", "retention_days: for ever", "retention_days: 30")
    project.sayn(*QUICK)
    assert project.count("dim_documents") == 0
    project.edit("project.yaml", "retention_days: 30", "retention_days: for ever")
    project.sayn(*QUICK)
    assert [hit["title"] for hit in project.search("harbour")] == ["Harbour opens"]


def test_model_may_be_named_runs_but_not_after_a_table_of_ours(project):
    def add_model(name, **options):
        project.write(f"sql/{name}.sql", "SELECT 1 AS mine")
        project.write("tasks/mine.yaml", f"tasks:\n  {name}:\n    preset: modelling\n")
        return project.sayn(*QUICK, **options)

    add_model("runs")
    assert "would replace newsdesk's table logs_fetches" in add_model("logs_fetches", status=255)
    assert project.rows("SELECT fetch_id FROM logs_fetches") == []
