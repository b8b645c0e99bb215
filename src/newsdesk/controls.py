"""Text without the characters that steer a terminal or reorder a line."""

import re

# Joiners and the left-to-right and right-to-left marks stay: scripts and emoji need them.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ESCAPE_SEQUENCE = re.compile(
    r"""(?:\x1b\[|\x9b(?=[\d?]))[0-?]*+[!-/]*+[@-~]       # colours and cursor movements
      | \x1b[\]PX^_][^\x07\x1b\x9c\n]*+(?:[\x07\x9c]|\x1b\\)  # window titles and hyperlinks
      | \x1b(?:[#$%()*+]{1,2}[0-~]|[78=>DEHMc])           # character sets and resets
    """,
    re.VERBOSE,
)
_BREAKS = dict.fromkeys("\x0b\x0c\x1c\x1d\x1e\x85", "\n") | {"\x1f": " "}


def has_controls(text: str) -> bool:
    return not text.isprintable() and _CONTROL.search(text) is not None


def without_controls(text: str) -> str:
    """Tabs and line ends stay, and a control that parts words still parts them."""
    if not has_controls(text):
        return text
    return _CONTROL.sub(lambda found: _BREAKS.get(found[0], ""), _ESCAPE_SEQUENCE.sub("", text))
