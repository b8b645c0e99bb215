"""One item of a list: the part of the page around a link, and its title, date and teaser."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from lxml.html import HtmlElement

from newsdesk.ingest.listings import times
from newsdesk.ingest.sameness import without_counters

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
MAX_TITLE = 300
MAX_TEASER = 1000
MIN_TEASER = 60
MAX_LINES = 40  # of one item, which may be a whole article
MAX_STEPS_BACK = 30  # to the heading that dates a day's items
_INLINE = frozenset({"a", "abbr", "b", "cite", "code", "em", "font", "i", "mark", "q", "span"})
_INLINE |= {"strong", "sub", "sup", "u", "wbr"}
SAYS_NOTHING = re.compile(
    r"\W*(?:(?:read|learn|find out|see|view) (?:more|the rest|(?:the )?full)\b.{0,16}"
    r"|(?:(?:see|view) )?(?:more|all|older|newer)(?: (?:news|articles|posts|stories|releases))?"
    r"|continue reading.*|details|(?:download|pdf|html)\b.{0,4}(?:pdf\b)?[^a-z]*(?:[km]b)?"
    r"|.{0,24}\d ?[km]b|\d* ?comments?|[\d\W]*)\W*",
    re.I,
)
_CAPTIONS = ".//figcaption | .//*[contains(@class, 'caption') or contains(@class, 'credit')]"
_TITLE_CLASS = re.compile(r"title|headline|heading", re.I)
_ASIDE_CLASS = re.compile(r"date|time|meta|byline|author|caption|credit|comment|categor", re.I)


class Anchor(NamedTuple):
    element: HtmlElement
    link: str
    text: str  # empty where it says nothing of its own, as "Read more" or a picture does


class Item(NamedTuple):
    anchor: Anchor
    box: HtmlElement  # all that belongs to this item alone
    title: str
    dateline: str
    teaser: str


def lines_of(element: HtmlElement) -> list[str]:
    """Its text, broken wherever a block, a date or a byline starts or ends."""
    parts: list[str] = []

    def gather(node: HtmlElement) -> None:
        is_apart = (
            node.tag not in _INLINE
            or _ASIDE_CLASS.search(node.get("class", ""))
            or (not len(node) and _is_stamp(node))
        )
        edge = "\0" if is_apart else ""
        parts.extend((edge, node.text or ""))
        for child in node:
            gather(child)
            parts.append(child.tail or "")
        parts.append(edge)

    gather(element)
    lines = (" ".join(line.split()) for line in "".join(parts).split("\0"))
    return list(islice(filter(None, lines), MAX_LINES))


def _is_stamp(leaf: HtmlElement) -> bool:
    text = " ".join((leaf.text or "").split())
    return times.is_only_time(text) or (leaf.tag == "span" and _changes_by_itself(text))


def _changes_by_itself(line: str) -> bool:
    return times.is_age(line) or not without_counters(line).strip(" ()[]")


def own_title(anchor: HtmlElement) -> str:
    """A link may wrap a whole card, with its label, date and teaser."""
    inner = (e for e in anchor.iterdescendants() if _TITLE_CLASS.search(e.get("class", "")))
    for element in (*anchor.iter(*HEADINGS), *inner):
        if lines := _wording(element):
            return " ".join(lines)
    lines = _wording(anchor)
    if next(anchor.iterancestors(*HEADINGS), None) is not None:
        return " ".join(lines)
    title = next((line for line in lines if weight(line) >= 25), max(lines, key=len, default=""))
    whole = " ".join(anchor.get("title", "").split())
    is_cut = title.endswith(("...", "…")) and whole.startswith(title.rstrip(".… "))
    return whole if is_cut else title


def weight(text: str) -> int:
    """Its length, in which a Chinese, Japanese or Korean character counts as three letters."""
    return len(text) + 2 * sum(character >= "\u2e80" for character in text)


def items_of(anchors: Sequence[Anchor]) -> list[Item]:
    """The items that these links, which all differ, stand for."""
    holders = Counter(e for anchor in anchors for e in anchor.element.iterancestors())
    boxes = []
    for anchor in anchors:
        box = anchor.element
        for parent in box.iterancestors():
            if holders[parent] > 1 or parent.tag in ("body", "main", "html"):
                break
            box = parent
            if len(anchors) == 1 and box.tag in ("li", "tr", "article"):
                break
        boxes.append(box)
    taken = {*boxes, *holders}
    return [_item(anchor, box, taken) for anchor, box in zip(anchors, boxes, strict=True)]


def _item(anchor: Anchor, box: HtmlElement, taken: set[HtmlElement]) -> Item:
    lines = lines_of(box)
    opening, title = times.opening_date(anchor.text or _borrowed_title(anchor.element, box))
    others = [line for line in lines if title not in line and line not in title]
    beside = [line.replace(title, " ") for line in lines if title in line and line != title]
    dateline = (
        next(filter(times.states_date, box.xpath(".//time/@datetime")), "")
        or opening
        or next(filter(times.is_only_time, filter(times.states_date, others)), "")
        or next((line for line in others + beside if _is_dateline(line)), "")
        or next(filter(None, (times.opening_date(line)[0] for line in others)), "")
        or _date_nearby(box, taken)
    )
    captions = {line for e in box.xpath(_CAPTIONS) for line in lines_of(e)}
    teasers = (
        times.without_age(times.opening_date(line)[1])
        for line in others
        if weight(line) >= MIN_TEASER
        and line not in captions
        and title[:30] not in line[:40]  # the title again, cut short
        and not (_is_dateline(line) or times.is_age(times.without_age(line)))
    )
    teaser = _cut(next(teasers, ""), MAX_TEASER)
    return Item(anchor, box, _cut(title, MAX_TITLE), str(dateline), teaser)


def _is_dateline(line: str) -> bool:
    """A sentence that names a day does not date its article."""
    is_sentence = len(line.split()) > 8 and line.endswith((".", "…"))
    return not is_sentence and times.states_date(line)


def _wording(element: HtmlElement) -> list[str]:
    """Its lines without dates, ages and counts of comments, which would edit it on each poll."""
    lines = [times.without_age(line) for line in lines_of(element) if not times.is_only_time(line)]
    longest = max(lines, key=len, default="")
    return [line for line in lines if line and (line == longest or not _changes_by_itself(line))]


def _borrowed_title(anchor: HtmlElement, box: HtmlElement) -> str:
    """Where nothing else is on offer, words that every item repeats are its title after all."""
    said = own_title(anchor)
    headings = (" ".join(_wording(heading)) for heading in box.iter(*HEADINGS))
    rests = (line.removesuffix(said).strip() for line in _wording(box))
    lines = (line for line in rests if weight(line) >= 20 and not times.is_only_time(line))
    labels = (" ".join(text.split()) for text in anchor.xpath("@aria-label | @title | .//img/@alt"))
    repeated = "" if SAYS_NOTHING.fullmatch(said) else said
    return next(filter(None, (*headings, *lines, *labels)), repeated)


def _date_nearby(box: HtmlElement, taken: set[HtmlElement]) -> str:
    """A date outside the item: after it in a flat list, or before it as a <dt> or a heading."""
    parent = box.getparent()
    first = next(e for e in parent if e in taken)
    leads = (parent.text or "", *(e.text_content() for e in first.itersiblings(preceding=True)))
    before = list(islice(box.itersiblings(preceding=True), MAX_STEPS_BACK))
    if any(_is_bare_date(text) for text in leads):
        texts = [text for e in before for text in (e.tail or "", _unless_taken(e, taken))]
        texts += [parent.text or ""] if len(before) < MAX_STEPS_BACK else []
    else:
        texts = [box.tail or ""]
        for sibling in islice(box.itersiblings(), 3):
            if sibling in taken:
                break
            texts += [*lines_of(sibling)[:2], sibling.tail or ""]
        heading = parent.getprevious()
        if heading is not None and heading.tag in HEADINGS:
            texts.append(heading.text_content())
    return next((" ".join(text.split()) for text in texts if _is_bare_date(text)), "")


def _unless_taken(element: HtmlElement, taken: set[HtmlElement]) -> str:
    return "" if element in taken else element.text_content()


def _is_bare_date(text: str) -> bool:
    text = " ".join(text.split())
    return times.states_date(text) and times.is_only_time(text)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit].rsplit(' ', 1)[0]}…"
