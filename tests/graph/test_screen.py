"""What `sayn run` prints."""

import subprocess
import time
from pathlib import Path

import pytest

from newsdesk import terminal
from support import BIN


def test_good_run_prints_its_closing_message_and_no_list_of_tasks(project):
    output = project.load()
    assert "lists no sources yet" in output
    assert "dim_documents" not in output


def test_debug_keeps_sayns_own_account(project):
    output = project.sayn("-t", "+dim_documents", "--debug")
    assert "Tasks executed" in output
    assert "lists no sources yet" in output


def test_failed_sql_names_its_task_its_cause_and_what_did_not_run(project):
    project.write("sql/broken.sql", "SELECT * FROM nowhere")
    project.write(
        "tasks/mine.yaml",
        "tasks:\n  broken: {type: sql, file_name: broken.sql, materialisation: script}\n"
        "  later: {type: dummy, parents: [broken]}",
    )
    output = project.sayn("-t", "+later", status=255)
    assert "broken failed: no such table: nowhere. What was stored before is kept." in output
    assert "1 task did not run: later." in output


def test_unknown_task_is_named(project):
    assert 'Task not found in the project: "nope"' in project.sayn("-t", "nope", status=255)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_log_on_a_full_disk_does_not_stop_the_run(project):
    (project.folder / "logs").mkdir(exist_ok=True)
    (project.folder / "logs/sayn.log").symlink_to("/dev/full")
    command = [BIN / "sayn", "run", "-p", "prod", "-t", "+dim_documents"]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert "lists no sources yet" in done.stdout
    assert done.returncode == 0


def test_only_a_long_task_shows_progress(monkeypatch, capsys):
    terminal.Progress("quick").stop()
    monkeypatch.setattr(terminal, "FIRST_PROGRESS_SECONDS", 0.2)
    progress = terminal.Progress("long")
    progress.message = "500 of 900"
    time.sleep(1)
    progress.stop()
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith("long: 500 of 900 (")
