"""A post's own words, without quotations, its signature and encoded blocks."""

import re
from collections.abc import Iterator

MAX_ATTRIBUTION_LINES = 3
MAX_SHORT_RULE_SIGNATURE = 10  # lines; "--" without its space may also be a divider

_QUOTED = re.compile(r"\s{0,12}(?:[|:#@+*=]?\s?>|[A-Za-z]{1,8}>|[:|](?![-^]?[()DPp](?:\s|$)))")
_ATTRIBUTION_END = re.compile(
    r"\b(?:writes?|wrote|says|said|schrieb(?: .{1,80})?|a écrit|escribió|ha scritto) ?(?::|\.\.\.)$"
)
_ATTRIBUTION_START = re.compile(r"(?:In (?:article|message|a previous article)\b|In <|On .*\d)")
_ADDRESS = re.compile(r"\w@\w")
_ORIGINAL = re.compile(r"-{2,10} ?Original Message ?-{2,10}", re.IGNORECASE)
_UU_BEGIN = re.compile(r"begin [0-7]{3,4} \S")
_UU_FULL_LINE = re.compile(r"M[ -`]{60}[ -~]?")
_UU_LINE = re.compile(r"[!-M][ -`]*|`?")
_FENCE = re.compile(r"\s*+```++\w*+\s*+")
_PGP_BEGIN = re.compile(r"-----BEGIN PGP (SIGNED )?")


def own_words(text: str) -> str:
    lines = list(_without_blocks(text.splitlines()))
    kept: list[str] = []
    fresh = 0  # lines before this one were already searched for an attribution
    for number, line in enumerate(lines):
        if line == "-- " or _ORIGINAL.fullmatch(line.strip()):
            break
        if line.rstrip() == "--" and len(lines) - number <= MAX_SHORT_RULE_SIGNATURE + 1:
            break
        if _FENCE.fullmatch(line):
            continue
        if _QUOTED.match(line):
            del kept[_attribution_start(kept, fresh) :]
            fresh = len(kept)
        elif not ("@" in line and _introduces(line)):  # whatever marks the quotation that follows
            kept.append(line)
    return "\n".join(kept).strip()


def _introduces(line: str) -> bool:
    return _ATTRIBUTION_END.search(line.rstrip()[-100:]) is not None


def _attribution_start(lines: list[str], fresh: int) -> int:
    """Where the "X writes:" that ends these lines starts. It may be wrapped."""
    last = len(lines) - 1
    while last >= fresh and not lines[last].strip():
        last -= 1
    if last < fresh or not _introduces(lines[last]):
        return len(lines)
    start = last
    for number in range(last, max(fresh - 1, last - MAX_ATTRIBUTION_LINES), -1):
        if not lines[number].strip():
            break
        if _ATTRIBUTION_START.match(lines[number]):
            return number
        if start == last and number == last - 1 and not _ADDRESS.search(lines[last]):
            start = number if _ADDRESS.search(lines[number]) else start
    return start


def _without_blocks(lines: list[str]) -> Iterator[str]:
    """Drops uuencoded files and PGP armour, and keeps the text that a signature covers."""
    block = None
    for line in lines:
        if block == "armour":
            block = None if line.startswith("-----END PGP") else block
        elif block == "signed" and line.startswith(("Hash:", "Charset:")):
            continue
        elif block == "uuencoded" and (line == "end" or _UU_LINE.fullmatch(line)):
            block = None if line == "end" else block
        elif pgp := _PGP_BEGIN.match(line):
            block = "signed" if pgp[1] else "armour"
        elif _UU_BEGIN.match(line) or (_UU_FULL_LINE.fullmatch(line) and line.count(" ") < 4):
            block = "uuencoded"  # the later posts of a split file have no "begin"
        elif block == "signed":
            yield line.removeprefix("- ")
        else:
            block = None
            yield line
