"""Models in the form that newsdesk runs, made once and shared by all of a user's projects."""

import errno
import json
import os
import shutil
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

CHECKSUMS = "checksums.json"

Progress = Callable[[str], None]
Build = Callable[[Path, Path], None]  # gets a folder for its downloads, and one to fill


def prepared(kind: str, key: str, version: str, build: Build, waiting: Callable[[], None]) -> Path:
    """The model's folder. It gets its name only when it is complete, and is remade if damaged."""
    from filelock import FileLock
    from huggingface_hub import cached_assets_path

    home = cached_assets_path("newsdesk", kind, key)
    model = home / f"int8-{version}"
    if not _is_whole(model):
        waiting()
    elif not (home / "download").exists():
        return model

    with FileLock(home / "lock"):  # another project may have made it meanwhile
        if not _is_whole(model):
            _make(model, build)
        shutil.rmtree(home / "download", ignore_errors=True)
    return model


def show_downloads(message: str) -> None:
    """Progress outside a run, where only a download is worth a line."""
    if message.startswith("downloading"):
        print(message, file=sys.stderr, flush=True)


def advice_on_disk(error: Exception) -> str:
    """The next step, if the fault lies with the cache's disk."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some space, or set HF_HOME to a folder on another disk."
    if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return "Set HF_HOME to a folder that you may write to."
    return ""


def _make(model: Path, build: Build) -> None:
    # Fixed names, so that each attempt takes over what a killed one left.
    downloads, partial = model.with_name("download"), model.with_name("partial")
    for outdated in model.parent.glob("int8-*"):
        shutil.rmtree(partial, ignore_errors=True)
        outdated.rename(partial)
    shutil.rmtree(partial, ignore_errors=True)
    try:
        partial.mkdir()
        build(downloads, partial)
        checksums = {path.name: _checksum(path) for path in partial.iterdir()}
        (partial / CHECKSUMS).write_text(json.dumps(checksums))
        for path in partial.iterdir():  # or a power cut could leave the name without the data
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        partial.rename(model)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _is_whole(model: Path) -> bool:
    if not (model / CHECKSUMS).exists():  # 0.2.0 wrote none
        return (model / "model.bin").is_file()
    try:
        checksums = dict(json.loads((model / CHECKSUMS).read_bytes()))
        return all(_checksum(model / name) == value for name, value in checksums.items())
    except (FileNotFoundError, TypeError, ValueError):
        return False


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            value = zlib.crc32(block, value)
    return value
