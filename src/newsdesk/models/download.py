"""Find a model's files, in a folder or on the Hugging Face hub."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HUB_SECONDS = 5
PLAIN_HOST = re.compile(r"(\w+://)?[\w.*-]+(:\d+|/\d+)?|[\da-fA-F:]*::[\da-fA-F:]*", re.ASCII)
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The default models as they were measured: a later upload must not change results.
REVISIONS = {
    ENGLISH_MODEL: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL_MODEL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
}


def local_folder(name: str) -> Path | None:
    """The folder that a model's name stands for, or None if it names a repository."""
    folder = Path(name).expanduser()
    return folder if folder.is_dir() or name.startswith(("/", ".", "~")) else None


def at_hand(name: str, file: str, cache: Path | None = None) -> Path | None:
    """The file, unless it has yet to be downloaded. Makes no request."""
    if folder := local_folder(name):
        if not (folder / file).is_file():
            raise FileNotFoundError(f"{folder / file} does not exist")
        return folder / file

    import huggingface_hub as hub

    found = (
        hub.try_to_load_from_cache(name, file, place, revision)
        for revision in (REVISIONS.get(name), "main")
        for place in (None, cache)
    )
    return next((Path(path) for path in found if isinstance(path, str)), None)


def download_size(name: str, file: str) -> int:
    """A download retries for minutes when there is no network. This asks once."""
    import huggingface_hub as hub

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    url = hub.hf_hub_url(name, file, revision=REVISIONS.get(name))
    with _plain_no_proxy():
        return hub.get_hf_file_metadata(url, timeout=HUB_SECONDS).size or 0


def find(
    name: str,
    file: str,
    cache: Path | None = None,
    report: Callable[[int, int], None] | None = None,
) -> Path:
    """The file, downloaded if need be into `cache`, or else the hub's own.

    `report` gets the bytes so far and the total, in place of the hub's progress bar.
    """
    if path := at_hand(name, file, cache):
        return path

    import huggingface_hub as hub
    from huggingface_hub import constants

    size = download_size(name, file)
    # Plain HTTP resumes an interrupted download, whereas Xet starts it again.
    constants.HF_HUB_DISABLE_XET = True
    bar = _reporting_bar(report, size) if report else None
    revision = REVISIONS.get(name)
    with _plain_no_proxy():
        saved = hub.hf_hub_download(name, file, revision=revision, cache_dir=cache, tqdm_class=bar)
    return Path(saved)


def cause_of(error: Exception) -> str:
    """The first line of a library's message, to quote in one of ours."""
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


@contextmanager
def _plain_no_proxy() -> Iterator[None]:
    """Hides the entries of no_proxy on which the hub's client fails, such as IPv6 ranges."""
    before = {name: value for name, value in os.environ.items() if name.lower() == "no_proxy"}
    for name, value in before.items():
        entries = (re.sub(r"^\[(.*)\](:\d+)?$", r"\1", entry.strip()) for entry in value.split(","))
        os.environ[name] = ",".join(filter(PLAIN_HOST.fullmatch, entries))
    try:
        yield
    finally:
        os.environ.update(before)


def _reporting_bar(report: Callable[[int, int], None], size: int) -> Any:
    class Bar:
        """As much of tqdm as a download uses. The real one starts a thread that never ends."""

        def __init__(self, initial: int = 0, **_: object) -> None:
            self._done = initial

        def __enter__(self) -> "Bar":
            self.update(0)
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def update(self, count: int) -> None:
            self._done += count
            report(self._done, size)

    return Bar
