"""The README and the guides, followed as they are written."""

import os
import re
import subprocess
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import fastavro
import pytest

from support import BIN, Project, Reply, item, rss

from .pages import README, Page

SET_UP = ("make ", "pip ", "python3 -m venv ")
ARTICLE = (
    "The harbour authority opened a green hydrogen terminal on Monday after three years of work. "
    "Officials said that the first ships would load there before the end of the year. "
    "Local fishermen have asked for a study of the effect on the bay and its beaches. "
    "The authority expects the terminal to employ four hundred people once it is complete. "
)


def commands(block):
    return [line for line in block.splitlines() if not line.startswith(SET_UP)]


def shell(line, folder, env):
    env = env | {"PATH": f"{BIN}{os.pathsep}{env['PATH']}"}
    done = subprocess.run(line, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def publish_in_place_of(sources, web):
    """The same sources, each on loopback with one article that is there too."""

    def feed(found):
        host = urlsplit(found[0]).hostname
        page = f"<html><body><article><p>{ARTICLE}</p></article></body></html>"
        link = web.publish(
            f"/{host}/article", Reply(page.encode(), headers={"Content-Type": "text/html"})
        )
        return web.publish(f"/{host}/feed", rss(item("Green hydrogen leaves Brazil", link=link)))

    return re.sub(r"\w+://\S+", feed, sources)


def test_readme_from_a_new_project_to_a_digest(tmp_path, web, sample):
    start, by_hand, new_project, live = map(commands, README.blocks("sh"))
    assert (start, by_hand) == ([], ["sayn run"])  # as the fixture `sample` does
    [front_page] = [span for span in README.spans() if span.startswith("output/dev/")]
    assert (sample.folder / front_page).exists()

    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}
    [line] = new_project
    # The rest of this run is the fixture's too.
    assert "fictional sample" in shell(f"{line} -t load_data", tmp_path, offline)
    project = Project(tmp_path / "mydesk", exists=True)

    sources, desks = README.blocks("yaml")
    project.write("config/sources.yaml", publish_in_place_of(sources, web))
    exported = web.publish("/exported", rss("Ferries resume"))
    project.write(
        "config/subscriptions.opml", f'<opml><body><outline xmlUrl="{exported}"/></body></opml>'
    )
    project.write("config/desks.yaml", desks)
    hook = web.publish("/hook", Reply()).replace("http", "json")
    project.write(".env", f"DIGEST_URL={hook}\n")

    said = {line.split()[1]: shell(line, project.folder, offline) for line in live}
    assert [status for status, _ in project.health().values()] == ["ok"] * 3
    assert project.count("dim_summaries") == 1
    assert "Green hydrogen" in project.page("desks/latin_america.html").text_content()
    [digest] = [request for request in web.requests if request.path == "/hook"]
    assert b"Green hydrogen leaves Brazil" in digest.body
    assert "words alone" in said["run"]
    assert "succeeded" in said["status"]
    assert "Green hydrogen leaves Brazil" in said["search"]
    assert "sayn run -p prod" in said["schedule"]

    add, serve = (span for span in README.spans() if span.startswith("newsdesk "))
    site = web.publish("/", b'<link rel="alternate" type="application/rss+xml" href="/news">')
    web.publish("/news", rss("Comet spotted"))
    assert "Added" in shell(add.replace("URL", site), project.folder, offline)
    assert serve == "newsdesk serve -p prod"  # which `serving` runs, on a free port
    with (
        project.serving() as url,
        build_opener(ProxyHandler({})).open(f"{url}search?q=ferries") as page,
    ):
        assert b"Ferries resume" in page.read()


@pytest.mark.slow
def test_tutorial_from_the_sample_to_a_digest(tmp_path, web):
    tutorial = Page("docs/tutorial.md")
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}
    hook = web.publish("/hook", Reply()).replace("http", "json")
    folder, said = tmp_path, ""
    for step in tutorial.tree.xpath("pre/code | p/code[starts-with(., 'output/')]"):
        match step.get("class", "page").removeprefix("language-"):
            case "sh":
                for line in commands(step.text):
                    said = shell(line, folder, offline)
                    folder /= line.partition("&& cd ")[2]
            case "text":
                assert set(step.text.splitlines()) <= set(said.splitlines())
            case "page":
                assert "Brazil" in (folder / step.text).read_text()
            case "yaml":
                [name] = step.xpath("../preceding-sibling::p[1]/code[contains(., '.yaml')]/text()")
                (folder / name).write_text(publish_in_place_of(step.text, web))
            case "ini":
                (folder / ".env").write_text(re.sub(r"\w+://\S+", hook, step.text))
            case other:
                raise AssertionError(f"The tutorial has a step in {other}, which is not followed.")

    [digest] = [request for request in web.requests if request.path == "/hook"]
    assert b"Green hydrogen leaves Brazil" in digest.body
    assert "sayn run -p prod" in said


def test_model_and_task_of_the_guide_follow_new_and_edited_documents(project, web):
    page = Page("docs/extending.md")
    for code in page.tree.xpath("pre/code[@class != 'language-sh']"):
        [name] = code.xpath("../preceding-sibling::p[1]/code/text()")
        project.write(name, code.text)
    [run] = page.blocks("sh")

    def questions(*items):
        project.sources(web.feed("wire", rss(*items)))
        shell(run, project.folder, project.env)
        return project.column("SELECT question FROM f_questions")

    assert questions(item("Will it rain?", guid="1"), "Comet spotted") == ["Will it rain?"]
    assert questions(item("It rained", guid="1"), "Will it stop?") == ["Will it stop?"]
    assert project.rows("SELECT * FROM busy_sources") == [("wire", 3)]


def test_field_of_the_guide_reaches_rules_search_pages_and_exports(project, web):
    for code in Page("docs/extending.md").tree.xpath("pre/code[@class != 'language-sh']"):
        project.write(code.xpath("../preceding-sibling::p[1]/code/text()")[-1], code.text)
    project.sources(web.feed("wire", rss("Ferry strike begins", "Choir wins a prize")))
    project.desks(trouble="mood:bad")
    project.sayn("-x", "wordcloud")

    assert [(hit["title"], hit["mood"]) for hit in project.search("mood:Good")] == [
        ("Choir wins a prize", ["good"])
    ]
    [card] = project.page("desks/trouble.html").xpath("//article")
    assert "strike" in card.xpath("string(p[@class='why'])")
    [export] = project.output.glob("exports/trouble/*/*.avro")
    with export.open("rb") as file:
        assert [record["fields"] for record in fastavro.reader(file)] == [{"mood": ["bad"]}]


def test_pandas_example_reads_the_sample(sample, monkeypatch):
    [example] = Page("docs/tables.md").blocks("python")
    monkeypatch.chdir(sample.folder)
    exec(example, variables := {})
    variables["db"].close()
    assert len(variables["stats"]) == sample.count("dim_documents_nlp_stats")
