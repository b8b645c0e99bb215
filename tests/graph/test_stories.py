import json

from newsdesk.models.download import MULTILINGUAL_MODEL
from support import Project

MODEL = "Xenova/all-MiniLM-L6-v2"  # as the project.yaml of 0.2.0 names it
STRIKE = "Dock workers strike shuts Quillport harbour"
COMET = "Astronomers spot bright green comet"


def use_model(project):
    project.edit("project.yaml", "sentence_model: none", f"sentence_model: {MODEL}")


def run(project, *entries, options=(), status=0):
    """Adds (id, day, title) entries, each from its own outlet, and gives every id's story."""
    rows = [
        {"id": f"urn:report:{i}", "source": i, "published": f"2026-03-{day:02}", "title": title}
        for i, day, title in entries
    ]
    if rows:
        number = len(list(project.folder.glob("config/*.jsonl")))
        project.write(f"config/{number}.jsonl", "\n".join(map(json.dumps, rows)))
    project.sources(collections=[{"name": "news", "kind": "news", "path": "*.jsonl"}])
    project.said = project.sayn("-t", "+dim_stories", *options, status=status)
    return dict(
        project.rows(
            "SELECT source, story_id FROM f_story_documents JOIN dim_documents USING (document_id)"
        )
    )


def test_stories_keep_their_ids_through_merges_edits_and_a_full_load(project):
    first = run(
        project,
        ("a", 20, "Dock workers strike"),
        ("b", 20, "Quillport harbour shut"),
        ("c", 20, COMET),
    )
    assert len(set(first.values())) == 3
    assert "words alone" in project.said
    later = run(
        project,
        ("d", 21, "Dock workers strike, Quillport harbour shut"),
        ("c", 20, "A visitor in the sky"),
    )
    assert later == first | {"b": first["a"], "d": first["a"]}
    assert project.rows("SELECT story_id, into_id FROM logs_story_merges") == [
        (first["b"], first["a"])
    ]
    stories = project.rows("SELECT * FROM dim_stories")
    assert stories[1][1] == "A visitor in the sky"
    assert run(project, options=["-f"]) == later
    assert project.rows("SELECT * FROM dim_stories") == stories


def test_late_entries_join_their_own_time_when_the_hub_is_down(project, web, tmp_path):
    use_model(project)
    project.env |= {"HF_HOME": str(tmp_path / "empty"), "HF_ENDPOINT": web.url}
    first = run(project, ("old", 1, STRIKE), ("new", 28, f"{STRIKE} again"))
    assert "cannot be loaded" in project.said
    assert run(project, ("late", 2, f"{STRIKE} today")) == first | {"late": first["old"]}
    assert first["old"] != first["new"]
    assert project.column("SELECT published FROM nd_story_headlines") == ["2026-03-28T00:00:00Z"]


def test_the_model_takes_over_from_words_and_is_not_requested_twice(project, web):
    first = run(project, ("a", 1, "Physicians striking over salaries"))
    use_model(project)
    assert run(project, ("b", 1, "Doctors strike for higher pay"))["b"] == first["a"]
    project.env["HF_ENDPOINT"] = web.url  # it refuses every request
    assert run(project, ("c", 2, COMET))["c"] != first["a"]
    assert "words alone" not in project.said


def test_an_interrupted_import_resumes_to_the_same_result(project, tmp_path):
    entries = [
        (f"{n}-{day}", day, f"{title} {'yet ' * day}")
        for day in range(1, 7)
        for n, title in enumerate([STRIKE, COMET])
    ]
    clean = Project(tmp_path / "clean")
    use_model(project)
    project.load()
    project.rows(
        "CREATE TRIGGER halt BEFORE INSERT ON nd_stories WHEN NEW.last_published > '2026-03-04' BEGIN SELECT RAISE(ABORT, 'halt'); END"
    )
    assert 0 < len(run(project, *entries, status=None)) < len(entries)
    project.rows("DROP TRIGGER halt")
    assert run(project) == run(clean, *entries)
    assert project.rows("SELECT * FROM nd_story_headlines") == clean.rows(
        "SELECT * FROM nd_story_headlines"
    )


def test_a_story_gathers_its_languages_over_several_runs(project):
    use_model(project)
    project.edit(
        "project.yaml", "multilingual_model: none", f"multilingual_model: {MULTILINGUAL_MODEL}"
    )
    run(project, ("fr", 1, "Un séisme fait des dizaines de morts dans le sud du Chili"))
    run(project, ("en", 1, "Earthquake kills dozens in southern Chile"), ("comet", 1, COMET))
    found = run(project, ("de", 2, "Dutzende Tote bei Erdbeben im Süden Chiles"))
    assert found["fr"] == found["en"] == found["de"] != found["comet"]
