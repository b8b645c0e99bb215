"""A run on other people's machines: what it prints, and what it lets out."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import BIN, Project, Reply, item, rss

TASK = """
from functools import partial
from .base import NewsdeskTask

def count(documents, weight=1):
    return weight * len(documents)

class Count(NewsdeskTask):
    def run(self):
        for analyse in (count, partial(count, weight=1), lambda documents: len(documents)):
            counts = []
            self.stage.drain(self.stage.queue(everything=True), analyse, lambda _, n: counts.append(n))
            self.warning(f"counted {sum(counts)}")
        return self.success()
"""


def test_own_function_drains_a_queue_of_several_batches(project):
    project.write("config/a.csv", "title\n" + "".join(f"Headline {n}\n" for n in range(2100)))
    project.sources(collections=[{"kind": "news", "path": "a.csv"}])
    project.write("python/mine.py", TASK)
    project.write("tasks/mine.yaml", "tasks:\n  count:\n    type: python\n    class: mine.Count\n")
    assert project.sayn("-t", "+count").count("counted 2100") >= 3


@pytest.mark.skipif(not Path("/usr/share/i18n/charmaps").is_dir(), reason="no `locales` package")
def test_narrow_encoding_stops_no_command_and_loses_no_line_of_the_log(project, web, tmp_path):
    subprocess.run(["localedef", "-i", "en_US", "-f", "CP1252", tmp_path / "windows"], check=True)
    project.env |= {"PYTHONIOENCODING": "cp1252", "LOCPATH": str(tmp_path), "LC_ALL": "windows"}
    project.sources(
        {"name": "wire", "url": web.publish("/a", rss("Harbour of Łódź 東京"))},
        {"name": "Новости", "url": web.publish("/b", Reply(status=404))},
    )
    assert "404" in project.sayn(encoding="cp1252")
    assert "Новости" in (project.folder / "logs/sayn.log").read_text("utf-8")
    assert "404" in project.newsdesk("status", status=None, encoding="cp1252")
    assert "Harbour of \\u0141ód" in project.newsdesk("search", "harbour", encoding="cp1252")


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
def test_whole_run_contacts_only_its_sources_and_leaves_no_device_id(sample, tmp_path, web):
    """strace sees native code too. The sample's run has fetched the model."""
    from huggingface_hub.constants import HF_HOME

    project, home, trace = Project(tmp_path / "project"), tmp_path / "home", tmp_path / "trace"
    home.mkdir()
    ours = re.compile(r"TELEMETRY|DO_NOT_TRACK|^XDG_|^CI$|_proxy$", re.IGNORECASE)
    project.env = {name: value for name, value in project.env.items() if not ours.search(name)}
    project.env |= {"HOME": str(home), "HF_HOME": HF_HOME}
    page = web.publish("/a", b"<p>" + b"The harbour strike ended on Monday. " * 30)
    entries = (item("Harbour strike ends in Peru", link=page), "Dockers return to work")
    project.sources(web.feed("wire", rss(*entries), summarise=True))
    hook = web.publish("/hook", Reply()).replace("http", "json")
    project.desks(ports={"match": "harbour", "deliver": hook})

    calls = "trace=connect,sendto,sendmsg,sendmmsg"
    strace = (shutil.which("strace"), "-f", "--seccomp-bpf", "-e", calls, "-o", trace)
    output = project.command(*strace, BIN / "sayn", "run", "-p", "prod").output

    assert "sentence_model" not in output
    assert {"/wire.xml", "/a", "/hook"} <= set(web.paths())
    contacted = set(re.findall(r'sin6?_port=htons\((\d+)\).*?"(.*?)"', trace.read_text()))
    assert contacted == {(str(web.server.server_port), "127.0.0.1")}
    left = [path.relative_to(home).as_posix() for path in home.rglob("*") if path.is_file()]
    assert [path for path in left if not re.search("matplotlib|fontconfig", path)] == []
