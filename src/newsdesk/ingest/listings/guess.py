"""Which of a page's links are its list of articles.

A template gives every item the same path of tags. So links are grouped by that path, the group
that reads most like dated headlines wins, and lead items in another layout then join it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice
from urllib.parse import urlsplit

from lxml.html import HtmlElement

from newsdesk.ingest.links import link_key
from newsdesk.ingest.listings import times
from newsdesk.ingest.listings.items import HEADINGS, SAYS_NOTHING, Anchor, Item, items_of, weight

MIN_UNDATED = 3  # fewer links are a list only if they have dates or teasers
MIN_HEADLINE = 22  # the usual length of a title, where nothing else speaks for a list
MAX_GROUPS = 40  # with the most text: only these are looked at closely
_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|csv|zip|mp[34]|jpe?g|png|gif)(?:[?#]|$)", re.I)
_NOT_AN_ARTICLE = re.compile(
    r"/(?:tags?|categor(?:y|ies)|authors?)/[^/]+/?$|/page/\d+/?$|[?&](?:page|paged|start)=\d+$",
    re.I,
)
_FURNITURE = re.compile(
    r"(?!(?:has|with|no|is|js|not|card|entry|post)[-_]|.*(?:content|layout).*sidebar)"
    r"(?:[a-z]+[-_]+){0,2}"
    r"(?:nav|navbar|navigation|(?:sub|mega)?menu|footer|sidebar|breadcrumbs?|pager|pagination"
    r"|related|popular|trending|cookies?|share|social)(?:[-_]+[a-z\d]+){0,2}",
    re.I,
)
_ROLES = ("navigation", "contentinfo", "banner", "complementary", "menu", "dialog")
_MAIN = ".//main | .//*[@role='main'] | .//h1[not(.//a or ancestor::a)]"


def guess_items(anchors: Sequence[Anchor]) -> list[Item]:
    """In the page's order. None where nothing reads like a list of articles."""
    anchors = with_own_words([a for a in anchors if _may_be_article(a)])
    standing = cache(_standing)

    def place(anchor: Anchor) -> float:
        return min(map(standing, anchor.element.iterancestors()), default=1.0)

    groups: dict[tuple[object, ...], list[Anchor]] = defaultdict(list)
    for anchor in anchors:
        if factor := place(anchor):
            tags = tuple(e.tag for e in anchor.element.iterancestors())
            key = (factor, tags, bool(anchor.text), bool(_FILE.search(anchor.link)))
            groups[key].append(anchor)
            groups[*key, _styling(anchor.element)].append(anchor)
    distinct = {tuple(_one_per_row(group)) for group in groups.values()}
    order = {anchor: n for n, anchor in enumerate(anchors)}
    largest = sorted(
        distinct, key=lambda g: (-sum(weight(a.text) or 20 for a in g), [order[a] for a in g])
    )
    lists = [[i for i in items_of(group) if i.title] for group in largest[:MAX_GROUPS]]
    lists = [items for items in lists if items]
    sound = [items for items in lists if _is_list(items, place(items[0].anchor))]
    if not sound:
        return []
    best = max(sound, key=lambda items: _score(items) * place(items[0].anchor))
    others = [i for items in lists for i in items if place(i.anchor) >= place(best[0].anchor)]
    return sorted(_with_kin(best, others), key=lambda item: order[item.anchor])


def _may_be_article(anchor: Anchor) -> bool:
    """Not a tag, a pager, the home page or some words within a sentence."""
    element, address = anchor.element, urlsplit(anchor.link)
    if {"tag", "author", "next", "prev"} & set(element.get("rel", "").split()):
        return False
    if not (address.path.strip("/") or address.query):
        return False
    if _NOT_AN_ARTICLE.search(anchor.link) and weight(anchor.text) < MIN_HEADLINE:
        return False
    previous = element.getprevious()
    before = " ".join(
        ((element.getparent().text if previous is None else previous.tail) or "").split()
    )
    if times.states_date(before) or times.is_age(before) or times.is_age(before.split(" ")[0]):
        return True
    return not (
        anchor.text and re.search(r"[^\W\d]{2,},? [^\W\d]+,?$", before) and len(before) > 20
    )


def with_own_words(anchors: list[Anchor]) -> list[Anchor]:
    """Words that lead to many places, in whatever language, are a button and not a title."""
    uses = Counter(text for text, _ in {(a.text, a.link) for a in anchors})

    def is_button(text: str) -> bool:
        return bool(SAYS_NOTHING.fullmatch(text)) or (uses[text] > 2 and weight(text) < 20)

    return [a._replace(text="") if is_button(a.text) else a for a in anchors]


def _standing(element: HtmlElement) -> float:
    """How far links within this element can be the page's own list: 0 for menus and footers."""
    if element.tag in ("html", "body", "main", "article"):
        return 1.0
    if element.tag == "footer" and any(e.tag in ("article", "li") for e in element.iterancestors()):
        return 1.0  # of one item, and not of the page
    names = f"{element.get('class', '')} {element.get('id', '')}".split()
    is_frame = element.tag in ("nav", "footer")
    is_margin = element.tag == "aside" or element.get("role") in _ROLES
    if element.tag == "header":
        is_margin = element.getparent().tag == "body"
    if not (is_frame or is_margin or any(map(_FURNITURE.fullmatch, names))) or element.xpath(_MAIN):
        return 1.0
    return 0.0 if is_frame else 0.15


def _styling(element: HtmlElement) -> tuple[str, ...]:
    near = (element, *islice(element.iterancestors(), 2))
    return tuple(re.sub(r"\d+", "", "".join(e.get("class", "").split()[:1])) for e in near)


def _one_per_row(group: list[Anchor]) -> list[Anchor]:
    """Of the links that share a line or a table's row, the one with most words. Each link once."""
    rows: dict[HtmlElement, list[Anchor]] = defaultdict(list)
    for anchor in group:
        parent = anchor.element.getparent()
        if parent.tag in ("td", "th"):
            parent = parent.getparent()
        is_line = parent.tag in ("tr", "li", "p", "dd", *HEADINGS) and len(parent) <= 12
        is_line = is_line and len(parent.findall(".//br")) < 2
        rows[parent if is_line else anchor.element].append(anchor)
    once: dict[str, Anchor] = {}
    for row in rows.values():
        longest = max(row, key=lambda anchor: len(anchor.text))
        once.setdefault(link_key(longest.link), longest)
    return list(once.values())


def _is_dated(item: Item) -> bool:
    return bool(item.dateline) or any(
        times.is_age(text.strip()) for text in islice(item.box.itertext(), 60) if text.strip()
    )


def _is_heading(item: Item) -> bool:
    link = item.anchor.element
    return any(True for _ in (*link.iterancestors(*HEADINGS), *link.iter(*HEADINGS)))


def _is_list(items: list[Item], place: float) -> bool:
    usual_title = sorted(weight(item.title) for item in items)[len(items) // 2]
    if 2 * sum(map(_is_dated, items)) > len(items):
        return usual_title >= (10 if len(items) > 1 else MIN_HEADLINE)
    has_teasers = all(item.teaser and _is_heading(item) for item in items)
    is_enough = len(items) >= MIN_UNDATED or (len(items) > 1 and has_teasers)
    return place == 1 and is_enough and (usual_title >= MIN_HEADLINE or has_teasers)


def _score(items: list[Item]) -> float:
    def worth(item: Item) -> float:
        points = min(weight(item.title), 70) - 15
        points += 60 * _is_dated(item) + 30 * _is_heading(item) + 40 * bool(item.teaser)
        is_second_choice = not item.anchor.text or _FILE.search(item.anchor.link)
        return points * (0.5 if is_second_choice else 1)

    # The root keeps a long archive or index in the margin from winning by its length alone.
    return float(sum(map(worth, items)) / len(items) ** 0.3)


def _shape(link: str) -> tuple[object, ...]:
    address = urlsplit(link)
    folders = re.sub(r"\d+", "0", address.path).strip("/").split("/")[:-1]
    return address.netloc, len(folders), folders[0] if folders else ""


def _with_kin(best: list[Item], others: list[Item]) -> list[Item]:
    """The list, with items that a lead story's layout or a second column set apart from it."""
    shapes = {_shape(item.anchor.link) for item in best}
    stylings = {_styling(item.anchor.element) for item in best}
    are_dated, are_headings, have_teasers = (
        2 * sum(map(bool, map(has, best))) > len(best)
        for has in (_is_dated, _is_heading, lambda item: item.teaser)
    )
    boxes = {item.box for item in best}
    rows = {(box.getparent(), box.tag) for box in boxes}
    found = {link_key(item.anchor.link): item for item in best}
    for item in others:
        element = item.anchor.element
        if not boxes.isdisjoint((element, *element.iterancestors())):
            continue
        if are_dated and not _is_dated(item):
            continue
        is_row = (item.box.getparent(), item.box.tag) in rows
        is_row = is_row and _styling(element) in stylings and weight(item.title) >= 10
        is_lead = (
            _shape(item.anchor.link) in shapes
            and weight(item.anchor.text) >= MIN_HEADLINE
            and (_is_heading(item) if are_headings else are_dated)
            and bool(item.teaser or not have_teasers)
        )
        key = link_key(item.anchor.link)
        if ((is_row and item.anchor.text) or is_lead) and key not in found:
            found[key] = item
            boxes.add(item.box)
    return list(found.values())
