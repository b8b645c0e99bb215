import os
import subprocess
import sys

import pytest

from newsdesk.models.download import REVISIONS
from support import Reply

pytestmark = pytest.mark.slow

NAME = "sentence-transformers/all-MiniLM-L6-v2"
FIND = f"""
from newsdesk.models import download
print(download.find("{NAME}", "tokenizer.json").read_text())
"""


@pytest.fixture
def find(tmp_path, web):
    env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    env |= {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": web.url}
    # The download must get past the proxy, however the other exceptions are written.
    env |= {
        "http_proxy": "http://127.0.0.1:1",
        "no_proxy": "[::1], [::1]:80,fd00::/8,<local>,127.0.0.1",
    }
    return lambda: subprocess.check_output([sys.executable, "-c", FIND], env=env, text=True).split()


def test_default_model_comes_from_its_commit_and_is_then_found_without_a_request(find, web):
    def reply(request):
        headers = {"ETag": '"a"', "X-Repo-Commit": REVISIONS[NAME], "Content-Length": 6}
        return Reply(b"pinned" * (request.command == "GET"), 200, headers)

    handler = web.server.RequestHandlerClass
    handler.do_HEAD = handler.do_GET
    web.publish(f"/{NAME}/resolve/{REVISIONS[NAME]}/tokenizer.json", reply)
    assert find() == ["pinned"]
    # The client names itself and its versions, and nothing else about the machine.
    assert all(request.headers["User-Agent"].count(";") == 2 for request in web.requests)
    web.requests.clear()
    assert find() == ["pinned"]
    assert not web.requests


def test_other_commit_in_the_cache_needs_no_request(find, web, tmp_path):
    model = tmp_path / f"models--{NAME.replace('/', '--')}"
    for path, text in {
        "refs/main": "a" * 40,
        f"snapshots/{'a' * 40}/tokenizer.json": "own",
    }.items():
        (model / path).parent.mkdir(parents=True)
        (model / path).write_text(text)
    assert find()[0] == "own"
    assert not web.requests
