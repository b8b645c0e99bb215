from PIL import Image

from newsdesk import clock


def with_table(project, *rows):
    project.write("config/a.csv", "title,published\n" + "".join(f"{row}\n" for row in rows))
    project.sources(collections=[{"name": "Port", "kind": "news", "path": "a.csv"}])
    return project.output / "clouds/Port_wordcloud.png"


def test_cloud_loses_the_words_that_retention_removes(project):
    old = clock.shifted(clock.now(), days=-20)
    cloud = with_table(project, f"Comet seen,{old}", f"Harbour opens,{clock.now()}")
    project.sayn("-t", "+wordcloud")
    before = cloud.read_bytes()
    project.edit("project.yaml", "retention_days: for ever", "retention_days: 10")
    project.sayn("-t", "+housekeeping", "wordcloud")
    assert cloud.read_bytes() != before


def test_mask_is_found_in_any_case_and_an_unused_one_is_named(project):
    cloud = with_table(project, "Harbour opens,2026-03-01")
    for name in ("PORT_mask.JPG", "prot_mask.png"):
        Image.new("RGB", (9, 9), "red").save(project.write(f"config/masks/{name}", ""))
    output = project.sayn("-t", "+wordcloud")
    assert "prot_mask.png: no cloud uses it" in output
    assert "PORT_mask" not in output
    with Image.open(cloud) as picture:
        assert picture.size == (1000, 800)


def test_picture_of_a_run_that_stopped_is_not_taken_for_the_one_before(project):
    cloud = with_table(project, "Harbour opens,2026-03-01")
    project.sayn("-t", "+wordcloud")
    before = cloud.read_bytes()
    project.rows(
        "CREATE TRIGGER stop BEFORE UPDATE OF drawn_from ON nd_clouds"
        " WHEN NEW.source = 'Port' AND NEW.drawn_from != '' BEGIN SELECT RAISE(ABORT, 'stop'); END"
    )
    project.edit("tasks/data_science.yaml", "[says, said]", "[harbour]")
    project.sayn("-t", "wordcloud", status=255)
    assert cloud.read_bytes() != before
    project.rows("DROP TRIGGER stop")
    project.edit("tasks/data_science.yaml", "[harbour]", "[says, said]")
    project.sayn("-t", "wordcloud")
    assert cloud.read_bytes() == before


def test_long_news_without_a_headline_is_read_only_at_its_start(project):
    cloud = with_table(project)
    project.write("config/a.csv", f"text\n{'the ' * 1000}comet\n")
    project.sayn("-t", "+wordcloud")
    assert project.count("dim_documents") == 1
    assert not cloud.exists()
