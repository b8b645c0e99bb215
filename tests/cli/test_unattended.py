import json
import re
import shutil
import subprocess
import threading
from contextlib import closing
from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk import clock
from newsdesk.errors import NewsdeskError
from newsdesk.render.schedules import Job, crontab_line, systemd_units
from support import BIN, ROOT, Project, Reply, item, rss

AWKWARD = """my news 'a' "b" 100%d $HOME \\% \\\\ x\\"""


def cron_command(line, halves_backslashes=True):
    """What cron gives the shell. Some crons also turn two backslashes into one."""
    command = ""
    for piece in re.findall(r"\\.|.", line.rstrip("\n").split(" ", 5)[5]):
        if piece == "%":
            break
        command += piece[1] if piece == r"\%" or (halves_backslashes and piece == r"\\") else piece
    return command


def run_as_cron(line):
    command = ["/bin/sh", "-c", cron_command(line)]
    return subprocess.run(command, env={}, cwd="/", capture_output=True, text=True)


def verify(folder):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    units = sorted(folder.iterdir())
    assert [unit.suffix for unit in units] == [".service", ".timer"]
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "newsdesk-" not in done.stderr


def complaint(project, *options):
    return project.command("newsdesk", "status", "-p", project.profile, *options, status=1).stderr


@pytest.mark.slow
def test_cron_line_collects_silently_and_keeps_only_the_latest_failure(tmp_path, web):
    project = Project(tmp_path / AWKWARD).without_sentence_model()
    project.sources(web.feed("a", rss("One")))
    line = project.newsdesk("schedule")
    assert re.fullmatch(r"[1-5]?\d \* \* \* \* .+\n", line)
    assert f"{BIN}/sayn" in line
    good = run_as_cron(line)
    assert (good.returncode, good.stdout, good.stderr) == (0, "", "")
    assert project.count("dim_documents") == 1
    assert "\x1b" not in project.newsdesk("status")
    project.write("logs/cron-failure.log", "an earlier failure")
    project.write("config/sources.yaml", "fedes: []")
    bad = run_as_cron(line)
    assert bad.returncode == 1
    assert "fedes" in bad.stdout
    assert "\x1b" not in bad.stdout
    assert (project.folder / "logs/cron-failure.log").read_text() == bad.stdout
    assert "failed" in complaint(project)


@pytest.mark.slow
def test_failure_to_start_sayn_is_kept(tmp_path):
    assert run_as_cron(crontab_line(Job(tmp_path, tmp_path / "gone", "prod"))).returncode == 1
    assert "gone" in (tmp_path / "logs/cron-failure.log").read_text()


@pytest.mark.slow
@given(st.text("a %\\'\"$`;#é)", min_size=1, max_size=12), st.booleans())
def test_any_name_reaches_the_program_through_either_kind_of_cron(name, halves_backslashes):
    line = crontab_line(Job(PurePath("/"), PurePath("echo"), name))
    script = 'echo() { printf %s "$3"; }; ' + cron_command(line, halves_backslashes)
    assert (
        subprocess.check_output(["/bin/sh", "-c", script + '; printf %s "$out"']) == name.encode()
    )


@pytest.mark.parametrize("folder", ["/two\nlines", "/long" * 200])
def test_path_that_cron_cannot_take_is_refused(folder):
    with pytest.raises(NewsdeskError):
        crontab_line(Job(PurePath(folder), BIN / "sayn", "prod"))


@pytest.mark.slow
def test_written_units_are_the_printed_ones_and_systemd_accepts_them(tmp_path):
    project = Project(tmp_path / AWKWARD)
    assert project.newsdesk("schedule", "--write", tmp_path / "units") == ""
    written = [f"# {p.name}\n{p.read_text()}" for p in sorted((tmp_path / "units").iterdir())]
    assert project.newsdesk("schedule", "--systemd") == "\n".join(written)
    verify(tmp_path / "units")


@pytest.mark.parametrize("name", [AWKWARD, "my 100%d venv"])
@pytest.mark.slow
def test_systemd_accepts_a_venv_with_an_awkward_name(tmp_path, name):
    (tmp_path / name).symlink_to(BIN)
    (tmp_path / "units").mkdir()
    for file, text in systemd_units(Job(tmp_path, tmp_path / name / "sayn", "prod")).items():
        (tmp_path / "units" / file).write_text(text)
    verify(tmp_path / "units")


def test_schedule_warns_of_variables_outside_dot_env_and_skips_the_sample(project, web):
    project.sources(web.url + "/${SAVED}/${IN_SHELL}")
    project.desks(all={"match": "harbour", "deliver": "${HOOK}"})
    project.write(".env", "SAVED=1\n")
    project.env["IN_SHELL"] = "hush1234"
    done = project.command("newsdesk", "schedule", "-p", "prod")
    assert re.findall(r"uses \$\{(\w+)", done.stderr) == ["IN_SHELL", "HOOK"]
    assert "hush1234" not in done.output
    assert project.command("newsdesk", "schedule", status=1).stdout == ""


def test_status_tells_what_runs_did_and_a_partial_run_hides_no_delay(project, web):
    project.sources(web.feed("a", rss("One", "Two")), web.feed("dead", Reply(status=404)))
    project.load()
    assert re.search(r"load_data \d+\.\d", project.newsdesk("status"))
    project.rows("UPDATE logs_fetches SET fetched = ?", clock.shifted(clock.now(), hours=-4))
    project.sayn("-t", "nlp")
    assert "Collecting is overdue" in complaint(project, "--json")
    partial, first = json.loads(
        project.newsdesk("status", "--runs", "--json", "--overdue-after", "5")
    )
    assert [first[key] for key in ("new", "edited", "sources", "failing")] == [2, 0, 2, 1]
    assert [task["task"] for task in partial["tasks"]] == ["nlp"]
    project.edit("settings.yaml", "config_dir: config", "config_dir: sample")
    project.newsdesk("status")


def test_status_tells_a_live_run_from_a_hung_and_a_killed_one(project, web):
    asked, answer = threading.Event(), threading.Event()
    project.sources(web.feed("slow", lambda _: asked.set() or (answer.wait(30) and None)))
    run = project.start_sayn()
    try:
        assert asked.wait(30)
        assert "running" in project.newsdesk("status")
        project.rows("UPDATE nd_runs SET started = ?", clock.shifted(clock.now(), hours=-4))
        assert "has gone on for 4.0 hours" in complaint(project)
    finally:
        run.kill()
        run.wait()
        answer.set()
    assert "was killed" in complaint(project)


def follow_the_docs(heading, project, backup):
    page = (ROOT / "docs/unattended.md").read_text()
    script = re.search(rf"## {heading}\n.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    env = project.env | {"BACKUP": str(backup), "PATH": f"{BIN}:{project.env['PATH']}"}
    subprocess.run(["/bin/sh", "-c", script], cwd=project.folder, env=env, check=True)


def test_documented_backup_of_a_checkout_holds_the_tokens(project, tmp_path):
    (project.folder / ".newsdesk-files.json").unlink()  # only `newsdesk init` writes it
    project.write(".env", "KEY=hush1234\n")
    project.connect().close()
    follow_the_docs("Backup", project, tmp_path / "backup")
    assert (tmp_path / "backup/.env").exists()


def test_documented_backup_during_a_write_restores_everything(project, web, tmp_path):
    def contents(project):
        tables = ("logs_documents", "dim_documents_nlp", "f_document_countries", "f_desk_documents")
        files = [*project.output.glob("clouds/*.png"), *project.output.rglob("*.avro")]
        return (
            [sorted(project.rows(f"SELECT * FROM {table}")) for table in tables],
            sorted(project.stamps()),
            {path.relative_to(project.output): path.read_bytes() for path in files},
        )

    old = [item(f"Harbour {n} reopens in Brazil", pubDate=f"2020-0{n}-10") for n in (1, 2, 3)]
    web.publish("/hush1234", rss(*old))
    project.sources({"name": "wire", "url": web.url + "/${KEY}"})
    project.write(".env", "KEY=hush1234\n")
    project.desks(ports="harbour")
    project.sayn()
    expected = contents(project)
    assert {path.suffix for path in expected[2]} == {".png", ".avro"}
    fresh = Project(tmp_path / "fresh")
    with closing(project.connect()) as writer:
        writer.execute("UPDATE nd_runs SET finished = 'only in the WAL'")
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("DELETE FROM logs_documents")
        follow_the_docs("Backup", project, tmp_path / "my backup")
        shutil.copy(project.folder / "prod.db-wal", fresh.folder)
    web.publish("/hush1234", rss())
    follow_the_docs("Restore", fresh, tmp_path / "my backup")
    assert contents(fresh) == expected
    assert fresh.column("SELECT finished FROM nd_runs WHERE run_id = 1") == ["only in the WAL"]
    assert len(fresh.search("brazil")) == 3
