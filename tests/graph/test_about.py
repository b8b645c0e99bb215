"""`about:` with the real models, through runs and searches."""

import json

import pytest

from newsdesk.models.download import ENGLISH_MODEL, MULTILINGUAL_MODEL

CUTS = 'about:"layoffs and job cuts"'
ENGINE, BANK = "Engine maker to cut 9,000 jobs", "Bank sheds a tenth of its workers"
FRENCH = "Le constructeur va supprimer des milliers d'emplois et licencier ses ouvriers"
OTHERS = [
    "Choir wins a national prize",
    "Heavy snow closes mountain roads",
    "Armani Privé: Couture",
]
FRENCH_OTHER = "La chorale de la ville remporte un prix pour son concert de Noël"


@pytest.fixture
def project(project):
    project.edit("project.yaml", "sentence_model: none", f"sentence_model: {ENGLISH_MODEL}")
    return project


def use_multilingual(project, name=MULTILINGUAL_MODEL):
    project.edit("project.yaml", "multilingual_model: none", f"multilingual_model: {name}")


def run(project, *titles, status=0):
    rows = ({"id": n, "title": t, "published": "2026-03-02"} for n, t in enumerate(titles))
    project.write("config/news.jsonl", "\n".join(map(json.dumps, rows)))
    project.sources(collections=[{"name": "news", "kind": "news", "path": "news.jsonl"}])
    return project.sayn("-t", "+desks", status=status)


def on_desk(project):
    sql = "SELECT title, relevance FROM f_desk_documents JOIN dim_documents USING (document_id)"
    return dict(project.rows(sql))


def found(project, query):
    return {hit["title"] for hit in project.search(query)}


def test_english_project_needs_no_multilingual_model_and_keeps_vectors_only_for_desks(project):
    use_multilingual(project, "./absent")
    project.desks()
    run(project, ENGINE, *OTHERS)
    assert found(project, CUTS) == {ENGINE}
    assert project.rows("SELECT * FROM nd_vectors") == []

    project.desks(cuts=CUTS)
    run(project, ENGINE, *OTHERS)
    before = on_desk(project)
    run(project, ENGINE, *OTHERS, BANK)
    assert on_desk(project).keys() == found(project, CUTS) == {ENGINE, BANK}
    assert 0.5 <= on_desk(project)[BANK] < on_desk(project)[ENGINE] == before[ENGINE]
    assert project.column("SELECT COUNT(*) FROM nd_vectors") == [2]

    run(project, "Engine maker to build 9,000 pumps", *OTHERS, BANK)
    assert on_desk(project).keys() == found(project, CUTS) == {BANK}

    project.desks()
    run(project, ENGINE, *OTHERS, BANK)
    assert project.rows("SELECT * FROM nd_vectors") == []


def test_description_finds_other_languages_with_and_without_stored_vectors(project):
    use_multilingual(project)
    project.desks()
    run(project, ENGINE, FRENCH, FRENCH_OTHER, *OTHERS)
    assert found(project, CUTS) == {ENGINE, FRENCH}
    project.desks(cuts=CUTS)
    run(project, ENGINE, FRENCH, FRENCH_OTHER, *OTHERS)
    assert on_desk(project).keys() == {ENGINE, FRENCH}
    assert found(project, 'about:"la neige et les routes fermées"') == {OTHERS[1]}


def test_without_the_multilingual_model_other_languages_go_by_words(project):
    project.desks(cuts=CUTS)
    run(project, ENGINE, FRENCH, FRENCH_OTHER)
    assert on_desk(project).keys() == {ENGINE}
    assert found(project, 'about:"la chorale"') == {FRENCH_OTHER}

    use_multilingual(project, "./absent")
    assert 'multilingual_model "./absent"' in run(project, ENGINE, FRENCH)
