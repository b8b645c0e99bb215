"""Which files of a folder or an archive are read, and in what order."""

import os
import re
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from newsdesk.records import Skipped

HIDDEN = "hidden file or folder"
NOT_A_FILE = "link or special file"
UNDELIVERED = "still in a Maildir's tmp"

_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|__MACOSX(?:/|$))")
_UNDELIVERED = re.compile(r"(?:^|/)tmp/\d{9,}\.[^/.]+\.[^/]+$")


def printable(name: str) -> str:
    """A file's name, which may hold any bytes, as text that can be stored and shown."""
    return name if name.isprintable() else "".join(c if c.isprintable() else "?" for c in name)


def passed_over(name: str, is_plain: bool) -> Skipped | None:
    if _HIDDEN.search(name):
        return Skipped(printable(name), HIDDEN)
    if not is_plain:
        return Skipped(printable(name), NOT_A_FILE)
    return Skipped(printable(name), UNDELIVERED) if _UNDELIVERED.search(name) else None


def folder_files(folder: Path) -> Iterator[str | Skipped]:
    """Names relative to the folder: each folder's files in sorted order, then its subfolders."""
    waiting = [""]
    while waiting:
        prefix, inner = waiting.pop(), []
        with os.scandir(folder / prefix) as listing:
            files = sorted(listing, key=lambda file: file.name)
        for file in files:
            name, is_folder = prefix + file.name, file.is_dir(follow_symlinks=False)
            if skipped := passed_over(name, is_folder or file.is_file(follow_symlinks=False)):
                yield skipped
            elif is_folder:
                inner.append(f"{name}/")
            else:
                yield name
        waiting += reversed(inner)


def folder_stamp(folder: Path) -> str:
    """Changes when a file that would be read is added, removed, renamed or written to."""
    digest = blake2b(digest_size=12)
    for name in folder_files(folder):
        if isinstance(name, str):
            status = (folder / name).stat()
            digest.update(repr((name, status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()
