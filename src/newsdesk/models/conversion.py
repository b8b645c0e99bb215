"""Download a transformer once, and rewrite it as an int8 CTranslate2 model without PyTorch."""

import errno
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from newsdesk.files import fingerprint
from newsdesk.models import download
from newsdesk.models.cache import Progress, prepared

_, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
INT8_SHARE = 0.3  # of the size of float32 weights, with room to spare
ROWS_AT_ONCE = 20_000
MB = 1_000_000

Config = dict[str, Any]


class Architecture(NamedTuple):
    model_type: str  # as config.json has it
    activation_key: str
    format: int  # raise it when `specify` gives something else
    specify: Callable[[Config, "Checkpoint", Path, Progress], Any]

    @property
    def config_file(self) -> str:
        """The original config.json, since CTranslate2 has one of its own."""
        return f"{self.model_type}.json"


def converted(name: str, architecture: Architecture, label: str, progress: Progress) -> Path:
    """The converted model's folder. `name` is a folder, or a repository on the hub."""
    if folder := download.local_folder(name):
        stats = [download.find(name, file).stat() for file in FILES]
        key = fingerprint(str(folder.resolve()))
        version = fingerprint([(stat.st_size, stat.st_mtime_ns) for stat in stats])
    else:
        key, version = name, "main"

    def report(done: int, total: int) -> None:
        progress(f"downloading {label}: {done // MB:,} of {total // MB:,} MB")

    def converting(step: str) -> None:
        progress(f"converting {label}: {step}")

    def build(originals: Path, into: Path) -> None:
        config_file, tokenizer = (
            download.find(name, file, originals, lambda *_: None) for file in FILES[:2]
        )
        config = _read_config(config_file, architecture)
        _check_room(name, originals)
        weights = download.find(name, WEIGHTS, originals, report)
        shutil.copyfile(config_file, into / architecture.config_file)
        shutil.copyfile(tokenizer, into / TOKENIZER)
        spec = architecture.specify(config, Checkpoint(weights), into / TOKENIZER, converting)
        converting("saving")
        spec.validate()
        spec.optimize()
        spec.save(str(into))

    version = f"{architecture.format}-{version}"
    return prepared(
        architecture.model_type, key, version, build, lambda: progress(f"preparing {label}")
    )


def _read_config(file: Path, architecture: Architecture) -> Config:
    config: Config = json.loads(file.read_bytes())
    found = config.get("model_type"), config.get(architecture.activation_key, "gelu")
    if found != (architecture.model_type, "gelu"):
        wanted = architecture.model_type.upper()
        raise ValueError(f"{file} does not describe a {wanted} model with GELU activation")
    return config


def _check_room(name: str, originals: Path) -> None:
    if weights := download.at_hand(name, WEIGHTS, originals):
        needed = weights.stat().st_size * INT8_SHARE
    else:
        begun = sum(path.stat().st_size for path in originals.rglob("*.incomplete"))
        needed = download.download_size(name, WEIGHTS) * (1 + INT8_SHARE) - begun
    if needed > (free := shutil.disk_usage(originals.parent).free):
        lack = f"{originals.parent} has {free // MB:,} MB free and needs {needed // MB:,.0f} MB"
        raise OSError(errno.ENOSPC, lack)


class Checkpoint:
    """Fills a specification a matrix at a time, so the float32 model is never in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as file:
            stored = file.keys()
        self._keys = {key.removeprefix("model.").removeprefix("bert."): key for key in stored}

    def has(self, name: str) -> bool:
        return name in self._keys

    def read(self, *synonyms: str) -> Any:
        with self._open() as file:  # closing it lets go of the pages that were read
            return file.get_tensor(self._key(*synonyms)).astype("float32", copy=False)

    def fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self.read(f"{name}.weight"), self.read(f"{name}.bias")

    def fill_linear(self, linear: Any, *names: str) -> None:
        """Several names are fused into one matrix."""
        import numpy as np

        linear.weight = np.concatenate([self.read(f"{name}.weight") for name in names])
        linear.bias = np.concatenate([self.read(f"{name}.bias") for name in names])
        quantise(linear)

    def fill_embeddings(self, embeddings: Any, name: str) -> None:
        """In slices, since a vocabulary for many languages is most of its model."""
        import numpy as np
        from ctranslate2.specs.common_spec import EmbeddingsSpec

        with self._open() as file:
            rows = file.get_slice(self._key(name)).get_shape()[0]
        parts = []
        for start in range(0, rows, ROWS_AT_ONCE):
            parts.append(part := EmbeddingsSpec())
            with self._open() as file:
                stored = file.get_slice(self._key(name))[start : min(start + ROWS_AT_ONCE, rows)]
            part.weight = stored.astype("float32")
            quantise(part)
        embeddings.weight = np.concatenate([part.weight.numpy() for part in parts])
        embeddings.weight_scale = np.concatenate([part.weight_scale.numpy() for part in parts])

    def _key(self, *synonyms: str) -> str:
        name = next(filter(self.has, synonyms), None)
        if name is None:
            raise ValueError(f"{self._path} lacks {synonyms[0]}")
        return str(self._keys[name])

    def _open(self) -> Any:
        from safetensors import safe_open

        return safe_open(self._path, "numpy")


def quantise(layer: Any) -> None:
    layer.validate()
    layer.optimize("int8")
