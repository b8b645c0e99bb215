"""Whether a document is about something or mentions it, from where and how often it is named."""

import re
from collections.abc import Sequence
from math import prod

IN_TITLE = 0.9
IN_FIRST_SENTENCE, IN_OPENING, FURTHER_DOWN, IN_DATELINE = 0.41, 0.27, 0.1, 0.05
PER_DENSITY = 0.16  # for each naming per thousand characters: a subject keeps coming back
MOST_FOR_TEXT = 0.85
OPENING_CHARACTERS = 300
MOST_FOR_A_TAG, FOR_ALL_TAGS = 0.7, 2.2  # so a tag among five or more is a mention

# "DUBAI (Reuters) -", "Lima, Peru (AP) —" and "NEW DELHI:" say where the reporter was.
_DATELINE = re.compile(
    r"\s*(?:By [^\n]{3,150}?\s)?"
    r"(?:[A-Z][\w.,/' -]{1,60}\([\w .&/-]{2,30}\)\s*[-–—]+"
    r"|[A-Z][A-Z./' -]{3,30}(?:, [\w., ]{2,30})?(?:\s[-–]+\s|\s?—|(?<=.{5}):\s))"
)
_SENTENCE_END = re.compile(r"(?<=[a-z\d]{2})(?<![A-Z][a-z]{2})[.!?][\"”’]?\s|[。！？\n]")
_ONE_OF_A_LIST = re.compile(r"(?<=, )[^,.]{1,25}, |(?<=, and )")


def prominence(is_in_title: bool, offsets: Sequence[int], text: str) -> float:
    """From 0 to 1, given the offsets at which the text names it. From 0.5 it is the subject."""
    in_text = _in_text(offsets, text) if offsets else 0
    return IN_TITLE + (1 - IN_TITLE) * in_text if is_in_title else in_text


def tag_prominence(tags: int) -> float:
    """Of one among this many of the publisher's tags."""
    return min(MOST_FOR_A_TAG, FOR_ALL_TAGS / tags)


def together(*prominences: float) -> float:
    """Of independent signs for one thing."""
    return 1 - prod(1 - prominence for prominence in prominences)


def dateline_end(text: str) -> int:
    found = _DATELINE.match(text)
    return found.end() if found else 0


def _in_text(offsets: Sequence[int], text: str) -> float:
    start = dateline_end(text)
    if not (offsets := [offset for offset in offsets if offset >= start]):
        return IN_DATELINE
    first, opening_end = offsets[0], start + OPENING_CHARACTERS
    if first >= opening_end:
        place = FURTHER_DOWN
    elif _SENTENCE_END.search(text, start, first) or _ONE_OF_A_LIST.match(text, first):
        place = IN_OPENING
    else:
        place = IN_FIRST_SENTENCE
    density = len(offsets) / (1 + len(text) / 1000)
    return min(place + PER_DENSITY * density, MOST_FOR_TEXT)
