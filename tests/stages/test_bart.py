"""BART: the real model once, and a tiny random one for downloads and conversion."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsdesk.errors import NewsdeskError
from newsdesk.models.bart import Bart, whole_sentences
from support import Reply

pytestmark = pytest.mark.slow

FICTIONAL_ARTICLE = """The harbour at Port Ellery closed on Monday after a storm tore a hole in
its sea wall. Nobody was hurt, but twelve fishing boats sank at their moorings. The harbour board
said repairs would take six weeks and cost four million pounds. Ferries will sail from Marram Bay
until the work is done. The wall was built in 1894 and last inspected two years ago. Shopkeepers
fear that the closure will keep visitors away during the spring holidays."""

# Loads a model, and is killed outright at the first message that starts as given.
LOAD = """
import os, signal, sys
from newsdesk.errors import NewsdeskError
from newsdesk.models.bart import Bart

def progress(text):
    print(text, flush=True)
    if text.startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
try:
    Bart(progress, sys.argv[1]).summarise(["rain fell"])
except NewsdeskError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def load(tmp_path, web):
    env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    env |= {"HF_HOME": str(tmp_path / "cache"), "HF_ENDPOINT": web.url}

    def run(name, kill_at="never"):
        command = [sys.executable, "-c", LOAD, str(name), kill_at]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    return run


def tiny_bart(folder, padding=0):
    from safetensors.numpy import save_file
    from tokenizers import Tokenizer, models

    words, width = ["<s>", "<pad>", "</s>", "<unk>", "rain", "fell", "."], 16
    shapes = {"shared.weight": (len(words), width), "padding": (padding // 4 + 1,)}
    config = {"model_type": "bart", "decoder_start_token_id": 2, "max_position_embeddings": 160}
    for side, attentions in (("encoder", ["self"]), ("decoder", ["self", "encoder"])):
        config |= {f"{side}_layers": 1, f"{side}_attention_heads": 2}
        shapes[f"{side}.embed_positions.weight"] = (162, width)
        parts = ["fc1", "fc2", "final_layer_norm"]
        for kind in attentions:
            parts += [f"{kind}_attn.{p}_proj" for p in ("q", "k", "v", "out")]
            parts += [f"{kind}_attn_layer_norm"]
        for part in ["layernorm_embedding", *(f"layers.0.{part}" for part in parts)]:
            shapes[f"{side}.{part}.weight"] = (width,) if "norm" in part else (width, width)
            shapes[f"{side}.{part}.bias"] = (width,)
    random = np.random.default_rng(0)
    folder.mkdir()
    tensors = {f"model.{name}": random.random(shape, np.float32) for name, shape in shapes.items()}
    save_file(tensors, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    vocabulary = {word: number for number, word in enumerate(words)}
    Tokenizer(models.WordLevel(vocabulary, "<unk>")).save(str(folder / "tokenizer.json"))
    return folder


def publish(web, folder):
    """Serve the folder as the hub serves the repository tiny/bart."""
    handler = web.server.RequestHandlerClass
    handler.do_HEAD = handler.do_GET

    def reply(request):
        name = request.path.rpartition("/")[2]
        body = (folder / name).read_bytes()
        headers = {"ETag": f'"{name}"', "X-Repo-Commit": "a" * 40}
        if request.command == "HEAD":
            return Reply(headers=headers | {"Content-Length": len(body)})
        start = int(request.headers.get("Range", "0").strip("bytes=-"))
        return Reply(body[start:], 206 if start else 200, headers)

    for file in folder.iterdir():
        web.publish(f"/tiny/bart/resolve/main/{file.name}", reply)


def kept(tmp_path):
    folders = (tmp_path / "cache").glob("assets/newsdesk/bart/*/*")
    return sorted(path.name.partition("-")[0] for path in folders if path.is_dir())


def test_real_model_writes_a_short_summary_in_whole_sentences():
    bart = Bart(print)
    nothing, summary = bart.summarise([" \n", FICTIONAL_ARTICLE])
    bart.close()
    assert nothing == ""
    assert "Port Ellery" in summary and "storm" in summary and summary.endswith(".")
    assert len(summary) < len(FICTIONAL_ARTICLE) * 0.8


def test_killed_conversion_leaves_no_model_and_is_done_again(load, tmp_path):
    folder = tiny_bart(tmp_path / "tiny")
    for moment in ("converting BART: layer 2", "converting BART: saving"):
        assert load(folder, kill_at=moment).returncode == -signal.SIGKILL
        assert kept(tmp_path) == ["partial"]
    assert load(folder).returncode == 0
    assert kept(tmp_path) == ["int8"]


def test_killed_download_resumes_and_the_hub_is_then_left_alone(load, tmp_path, web):
    publish(web, tiny_bart(tmp_path / "tiny", padding=25_000_000))
    killed = load("tiny/bart", kill_at="downloading BART: 20 of 25 MB")
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    resumed = load("tiny/bart")
    assert resumed.returncode == 0, resumed.stderr
    assert web.requests[-1].headers["Range"] == f"bytes={10 * 2**20}-"
    assert "BART: 0 of" not in resumed.stdout
    assert kept(tmp_path) == ["int8"]
    web.requests.clear()
    assert load("tiny/bart").stdout == "loading BART\n"
    assert not web.requests


def test_model_too_large_for_the_disk_is_not_downloaded(load, tmp_path, web):
    publish(web, tiny_bart(tmp_path / "tiny"))
    headers = {"ETag": '"huge"', "X-Repo-Commit": "a" * 40, "Content-Length": 10**18}
    web.publish("/tiny/bart/resolve/main/model.safetensors", Reply(headers=headers))
    assert "Free some space" in load("tiny/bart").stderr
    assert web.requests[-1].command == "HEAD"


def test_missing_model_is_named_with_the_next_step(load, tmp_path, web):
    assert load("no/such").stderr.startswith('Summary model "no/such" cannot be prepared')
    assert len(web.requests) <= 1
    with pytest.raises(NewsdeskError, match=r"config\.json does not exist\. The folder needs"):
        Bart(print, str(tmp_path))


@pytest.mark.parametrize(
    ("text", "was_cut", "expected"),
    [
        ("It rained . Boats sank .", False, "It rained. Boats sank."),
        ("It rained. Boats sank in", False, "It rained."),
        ('It rained. They call it "a disaster"', False, 'It rained. They call it "a disaster"'),
        ("It rained. Boats sank.", True, "It rained. Boats sank."),
        ("It rained. They blame Mr.", True, "It rained."),
        ("Boats sank in", True, ""),
    ],
)
def test_unfinished_tail_is_dropped(text, was_cut, expected):
    assert whole_sentences(text, was_cut) == expected


@given(
    st.lists(st.sampled_from(["It rained.", "Did Dr. Ash go?", "It cost $1.5m!"])), st.integers(0)
)
def test_summary_cut_at_any_word_keeps_exactly_its_whole_sentences(sentences, cut):
    words = " ".join(sentences).split()
    text = " ".join(words[: cut % (len(words) + 1)])
    openings = (" ".join(sentences[:count]) for count in range(len(sentences) + 1))
    assert whole_sentences(text, was_cut=True) == max(filter(text.startswith, openings), key=len)
