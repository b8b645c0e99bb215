"""The real sentence models and word vectors, and what happens when their files are not right."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest

from newsdesk.errors import NewsdeskError
from newsdesk.models import loaded
from newsdesk.models.download import ENGLISH_MODEL, MULTILINGUAL_MODEL
from newsdesk.models.sentences import SentenceModel

pytestmark = pytest.mark.slow

WORDS = "bank cuts jobs as storm shuts the port of Zürich [SEP] </s> 9,000 workers 港口 grève"
MODELS = {
    "english": lambda: loaded.sentence_model(ENGLISH_MODEL, "sentence_model", print),
    "multilingual": lambda: loaded.sentence_model(MULTILINGUAL_MODEL, "multilingual_model", print),
    "static": lambda: loaded.static_model(print),
}


@pytest.mark.parametrize("kind", MODELS)
def test_vector_does_not_depend_on_its_batch(kind):
    model, draw = MODELS[kind](), random.Random(1)
    texts = [" ".join(draw.choices(WORDS.split(), k=draw.choice([3, 4, 90]))) for _ in range(40)]
    *together, nothing = model.vectors([*texts, ""])
    assert np.array_equal(together, [model.vectors([text])[0] for text in texts])
    assert np.allclose(np.linalg.norm(together, axis=1), 1)
    assert not nothing.any()


@pytest.mark.parametrize("kind", MODELS)
def test_retelling_is_nearer_than_other_news(kind):
    first, retold, other = MODELS[kind]().vectors(
        ["carmaker to cut 9,000 jobs", "auto firm lays off workers", "choir wins national prize"]
    )
    assert first @ retold > first @ other + 0.1


def test_folder_without_the_weights_says_what_it_needs(tmp_path):
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(NewsdeskError, match=r"model.safetensors does not exist. The folder needs"):
        SentenceModel(str(tmp_path))


def python(code, **variables):
    env = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)


def test_damaged_conversion_is_made_again(tmp_path):
    code = (
        "from newsdesk.models.sentences import SentenceModel\n"
        f"print(SentenceModel('{ENGLISH_MODEL}', print).embed(['rain'])[0].hex())"
    )
    first = python(code, HF_ASSETS_CACHE=tmp_path).stdout.splitlines()
    assert "converting all-MiniLM-L6-v2: saving" in first
    assert python(code, HF_ASSETS_CACHE=tmp_path, HF_HUB_OFFLINE=1).stdout.split() == first[-1:]
    with next(tmp_path.rglob("model.bin")).open("r+b") as weights:
        weights.seek(15_000_000)
        weights.write(bytes(1_000))
    again = python(code, HF_ASSETS_CACHE=tmp_path).stdout.splitlines()
    assert again[-2:] == first[-2:]


def test_conversion_that_does_not_fit_blames_the_disk_and_leaves_nothing(tmp_path):
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2**23, 2**23))\n"
        f"from newsdesk.models.sentences import SentenceModel; SentenceModel('{ENGLISH_MODEL}')"
    )
    assert "Free some space" in python(code, HF_ASSETS_CACHE=tmp_path).stderr.splitlines()[-1]
    assert not list(tmp_path.rglob("model.bin"))


def test_word_vectors_out_of_reach_name_the_next_step(tmp_path):
    code = "from newsdesk.models.static import StaticModel; StaticModel(print)"
    nowhere = {"PIP_NO_INDEX": 1, "PIP_FIND_LINKS": tmp_path, "PIP_CONFIG_FILE": os.devnull}
    done = python(code, HF_ASSETS_CACHE=tmp_path, **nowhere)
    assert done.stdout == "downloading WordLlama: 19 MB\n"
    assert "pip install --no-deps wordllama" in done.stderr.splitlines()[-1]
