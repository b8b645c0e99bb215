"""Download BART once, and rewrite it as an int8 CTranslate2 model without PyTorch."""

import errno
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from newsdesk.files import fingerprint
from newsdesk.models import download

_, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
ORIGINAL_CONFIG = "bart.json"  # CTranslate2 has a config.json of its own
FORMAT = 1  # raise it when `_convert` writes something else
INT8_SHARE = 0.3  # of the size of float32 weights, with room to spare
UNUSED_POSITIONS = 2  # BART numbers its positions from 2
MB = 1_000_000


def converted(name: str, progress: Callable[[str], None]) -> Path:
    """The converted model's folder. It gets its name only when it is complete."""
    from filelock import FileLock
    from huggingface_hub import cached_assets_path

    if folder := download.local_folder(name):
        stats = [download.find(name, file).stat() for file in FILES]
        key = fingerprint(str(folder.resolve()))
        version = fingerprint([(stat.st_size, stat.st_mtime_ns) for stat in stats])
    else:
        key, version = name, "main"
    home = cached_assets_path("newsdesk", "bart", key)
    model = home / f"int8-{FORMAT}-{version}"
    if model.is_dir() and not (home / "download").exists():
        return model

    lock = FileLock(home / "lock")
    if not model.is_dir():
        progress("preparing BART")
    with lock:  # projects share the cache, and another may have converted it meanwhile
        if not model.is_dir():
            _build(name, model, progress)
        shutil.rmtree(home / "download", ignore_errors=True)
    return model


def _build(name: str, model: Path, progress: Callable[[str], None]) -> None:
    def report(done: int, total: int) -> None:
        progress(f"downloading BART: {done // MB:,} of {total // MB:,} MB")

    # Fixed names, so that each attempt takes over what a killed one left.
    originals, partial = model.with_name("download"), model.with_name("partial")
    for outdated in model.parent.glob("int8-*"):
        shutil.rmtree(partial, ignore_errors=True)
        outdated.rename(partial)
    shutil.rmtree(partial, ignore_errors=True)

    config_file, tokenizer = (download.find(name, f, originals, lambda *_: None) for f in FILES[:2])
    config = json.loads(config_file.read_bytes())
    if (config.get("model_type"), config.get("activation_function", "gelu")) != ("bart", "gelu"):
        raise ValueError(f"{config_file} does not describe a BART model with GELU activation")
    _check_room(name, originals)
    weights = download.find(name, WEIGHTS, originals, report)
    try:
        partial.mkdir()
        shutil.copyfile(config_file, partial / ORIGINAL_CONFIG)
        shutil.copyfile(tokenizer, partial / TOKENIZER)
        _convert(config, weights, partial, progress)
        for path in partial.iterdir():  # or a power cut could leave the name without the data
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        partial.rename(model)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _check_room(name: str, originals: Path) -> None:
    if weights := download.at_hand(name, WEIGHTS, originals):
        needed = weights.stat().st_size * INT8_SHARE
    else:
        begun = sum(path.stat().st_size for path in originals.rglob("*.incomplete"))
        needed = download.download_size(name, WEIGHTS) * (1 + INT8_SHARE) - begun
    if needed > (free := shutil.disk_usage(originals.parent).free):
        lack = f"{originals.parent} has {free // MB:,} MB free and needs {needed // MB:,.0f} MB"
        raise OSError(errno.ENOSPC, lack)


def _convert(
    config: dict[str, Any], weights: Path, into: Path, progress: Callable[[str], None]
) -> None:
    from ctranslate2.specs import Activation, TransformerSpec
    from tokenizers import Tokenizer

    depths = config["encoder_layers"], config["decoder_layers"]
    spec = TransformerSpec.from_config(
        depths,
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    source = _Checkpoint(weights)
    done = 0
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = bool(config.get("scale_embedding"))
        positions = source.read(f"{side}.embed_positions.weight")
        stack.position_encodings.encodings = positions[UNUSED_POSITIONS:]
        source.fill_norm(stack.layernorm_embedding, f"{side}.layernorm_embedding")
        for number, layer in enumerate(stack.layer):
            progress(f"converting BART: layer {(done := done + 1)} of {sum(depths)}")
            source.fill_layer(layer, f"{side}.layers.{number}")

    # One matrix reads words on both sides, and writes them.
    words = spec.decoder.projection
    words.weight = source.read("shared.weight", "decoder.embed_tokens.weight")
    if source.has("final_logits_bias"):
        words.bias = source.read("final_logits_bias").ravel()
    _quantise(words)
    for embeddings in (spec.encoder.embeddings[0], spec.decoder.embeddings):
        embeddings.weight, embeddings.weight_scale = words.weight, words.weight_scale

    tokenizer = Tokenizer.from_file(str(into / TOKENIZER))
    tokens = [tokenizer.id_to_token(n) or f"<unused{n}>" for n in range(words.weight.shape[0])]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.decoder_start_token = tokens[config["decoder_start_token_id"]]
    progress("converting BART: saving")
    spec.validate()
    spec.optimize()
    spec.save(str(into))


class _Checkpoint:
    """Fills a specification a matrix at a time, so the float32 model is never in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as file:
            stored = file.keys()
        self._keys = {key.removeprefix("model."): key for key in stored}

    def has(self, name: str) -> bool:
        return name in self._keys

    def read(self, *synonyms: str) -> Any:
        name = next(filter(self.has, synonyms), None)
        if name is None:
            raise ValueError(f"{self._path} lacks {synonyms[0]}")
        with self._open() as file:  # closing it lets go of the pages that were read
            return file.get_tensor(self._keys[name]).astype("float32", copy=False)

    def fill_layer(self, layer: Any, name: str) -> None:
        self._fill_attention(layer.self_attention, f"{name}.self_attn", ("qkv",))
        if name.startswith("decoder"):
            self._fill_attention(layer.attention, f"{name}.encoder_attn", ("q", "kv"))
        self._fill_linear(layer.ffn.linear_0, f"{name}.fc1")
        self._fill_linear(layer.ffn.linear_1, f"{name}.fc2")
        self.fill_norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

    def fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self.read(f"{name}.weight"), self.read(f"{name}.bias")

    def _fill_attention(self, attention: Any, name: str, fused: tuple[str, ...]) -> None:
        *inputs, output = attention.linear
        for linear, letters in zip(inputs, fused, strict=True):
            self._fill_linear(linear, *(f"{name}.{letter}_proj" for letter in letters))
        self._fill_linear(output, f"{name}.out_proj")
        self.fill_norm(attention.layer_norm, f"{name}_layer_norm")

    def _fill_linear(self, linear: Any, *names: str) -> None:
        import numpy as np

        linear.weight = np.concatenate([self.read(f"{name}.weight") for name in names])
        linear.bias = np.concatenate([self.read(f"{name}.bias") for name in names])
        _quantise(linear)

    def _open(self) -> Any:
        from safetensors import safe_open

        return safe_open(self._path, "numpy")


def _quantise(linear: Any) -> None:
    linear.validate()
    linear.optimize("int8")
