"""Writing output so that a reader never sees half a file, under names that are safe anywhere."""

import hashlib
import re
from pathlib import Path

MAX_FILE_NAME = 60  # characters; at four bytes each they still fit a 255-byte name
RESERVED_NAMES = {"all", "index", "con", "nul", "aux", "prn"}  # ours, then Windows's
RESERVED_NAMES |= {f"{port}{number}" for port in ("com", "lpt") for number in range(10)}


def write_if_changed(path: Path, content: bytes) -> bool:
    """Replace the file in one step, unless it already holds this content."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    # One fixed name per folder, so that what a killed run leaves is reused by the next.
    draft = path.with_name(".draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def file_name(name: str) -> str:
    """The name itself where it is safe in a path and a link, or else a unique stand-in."""
    # A dot may join words, as in a newsgroup's name. One before a digit marks a page's number.
    words = re.sub(r"\.(?=[a-z])", "_", name)
    is_plain = _safe_part(words) == words
    # Names are unique in lower case, but macOS also takes "ß" for "ss".
    is_distinct = name.lower() == name.casefold()
    if is_plain and is_distinct and name.lower().partition(".")[0] not in RESERVED_NAMES:
        return name
    return unique_file_name(name)


def unique_file_name(name: str) -> str:
    """Always the stand-in: for names that may differ only in case, which many disks ignore."""
    return f"{_safe_part(name)}_{fingerprint(name)[:8]}"


def _safe_part(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name).strip("_-")[: MAX_FILE_NAME - 10]


def fingerprint(*values: object) -> str:
    """A short digest of plain values, the same in every process."""
    return hashlib.blake2b(repr(values).encode(), digest_size=12).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
