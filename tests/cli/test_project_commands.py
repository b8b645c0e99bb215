import hashlib
import json
import shutil
import site
import subprocess
import sys

import pytest

from support import ROOT, Reply, rss


def test_add_finds_the_feed_behind_a_site_and_keeps_comments(project, web):
    project.write("config/sources.yaml", "# mine\nfeeds: []\n")
    feed = web.publish("/news/atom.xml", rss("One"))
    page = web.publish(
        "/", b'<html><link rel="alternate" type="application/atom+xml" href="/news/atom.xml">'
    )
    assert "1 entry" in project.newsdesk("add", page, "--name", "site")
    assert "already listed, as site" in project.newsdesk("add", feed)
    assert (
        project.folder / "config/sources.yaml"
    ).read_text() == f"# mine\nfeeds:\n  - name: site\n    url: {feed}\n"


def test_add_refuses_a_site_without_a_feed_and_leaves_the_sample_alone(project, web):
    page = web.publish("/", b"<html></html>")
    assert (
        "no working feed" in project.command("newsdesk", "add", "-p", "prod", page, status=1).stderr
    )
    refusal = project.command("newsdesk", "add", page, status=1).stderr
    assert "-p prod" in refusal
    assert "default_profile" in refusal


def test_command_without_a_profile_says_that_it_shows_the_sample(sample):
    assert "fictional sample" in sample.command("newsdesk", "status").stderr
    assert sample.command("newsdesk", "status", "-p", "dev").stderr == "Profile: dev\n"


def test_status_lists_the_worst_source_first_with_advice(project, web):
    project.sources(web.feed("good", rss("One")), web.feed("dead", Reply(status=404)))
    project.sayn("-t", "load_data")
    [worst] = json.loads(project.newsdesk("status", "--json", "--limit", "1"))
    assert (worst["source"], worst["status"]) == ("dead", "failing")
    assert "newsdesk add" in worst["detail"]


def test_upgrade_refreshes_only_what_the_user_has_not_edited(project):
    manifest = json.loads((project.folder / ".newsdesk-files.json").read_text())
    for name in ("sql/dim_documents.sql", "sql/macros.sql", "sql/withdrawn.sql"):
        project.write(name, "older release")
        manifest[name] = hashlib.sha256(b"older release").hexdigest()
    project.write(".newsdesk-files.json", json.dumps(manifest))
    project.write("sql/macros.sql", "mine")
    project.command("newsdesk", "init", ".", status=1)
    assert (
        "Kept your sql/macros.sql" in project.command("newsdesk", "init", ".", "--upgrade").stdout
    )
    assert (project.folder / "sql/macros.sql").read_text() == "mine"
    assert "SELECT" in (project.folder / "sql/dim_documents.sql").read_text()
    assert not (project.folder / "sql/withdrawn.sql").exists()


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout_it_makes_a_working_project(tmp_path, origin):
    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if origin == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        [package] = tmp_path.glob("*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("git or the repository is missing")
    # The dependencies are borrowed from this environment, but not its link to the checkout.
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python = tmp_path / "env/bin/python"
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(site.getsitepackages()[0])
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        package,
    )
    assert str(packages) in run(python, "-c", "import newsdesk; print(newsdesk.__file__)")
    run(tmp_path / "env/bin/newsdesk", "init", "d")
    assert (tmp_path / "d/docs/configuration.md").exists()
    assert "new documents" in run(
        python, "-c", "from sayn.cli import cli; cli()", "run", cwd=tmp_path / "d"
    )


@pytest.mark.slow
def test_importing_the_tasks_and_commands_stays_light():
    code = "import sys, newsdesk.cli, newsdesk.graph.run, newsdesk.graph.stage; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "nltk", "aiohttp", "lxml", "PIL", "sayn", "pyspark"} & set(modules)
