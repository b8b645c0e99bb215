"""A newsletter's body as the lines that a reader sees, each with its links. Nothing is fetched."""

import re
from typing import Any, NamedTuple

from lxml import etree

from newsdesk.ingest.text import plain_text, tidy_lines

MAX_BODY_LENGTH = 2_000_000  # characters
WRAPPED_LENGTH = 60  # from which a line of plain text is taken to go on in the next

# Marks carry links and footers through `plain_text`. Unicode keeps them for such inner use.
_LINK_START, _LABEL_START, _LINK_END, _FOOTER = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_LINK = re.compile(f"{_LINK_START}([0-9]{{1,9}}){_LABEL_START}([^{_LINK_START}{_LINK_END}]*)")
_MARK = re.compile(f"{_LINK_START}[0-9]*{_LABEL_START}|[{_LINK_START}-{_FOOTER}]")
_PADDING = re.compile("[\u034f\u200b\u2800]|(?<!\\w)[\u200c\u200d](?=[\\s\u200c\u200d]|$)")
_ADDRESS = re.compile(
    r"[<(\[]? ?((?:https?://|mailto:|www\.[\w.-]{1,250}+/)[^\s<>\]]++)(?: ?[>)\]])?", re.I
)
_HIDING = re.compile(
    r"(?<![\w-])(?:display:none|visibility:hidden|opacity:0(?![.\d])|max-height:0(?![.\d]))"
)
_TINY = re.compile(r"(?<![\w-])font-size:[01](?:px|pt)?(?![.\w%])")
_PREHEADER = re.compile(r"pre-?header|preview-?_?text")


class Link(NamedTuple):
    label: str
    url: str


class Line(NamedTuple):
    text: str  # without addresses, any of which may be personal
    links: tuple[Link, ...] = ()
    opens_footer: bool = False  # as the markup itself says


def html_lines(markup: str) -> list[Line]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root: Any = etree.fromstring(_MARK.sub("", markup[:MAX_BODY_LENGTH]).encode(), parser)
    if root is None:
        return []
    for element in list(root.iter(etree.Element)):
        if _is_hidden(element):
            element.clear(keep_tail=True)
        element.attrib.pop("style", None)  # most of the markup, which need not be read again
    # Text cannot be set again where it has control characters, so each mark is an element.
    urls: list[str] = []
    for element in list(root.iter(etree.Element)):
        if element.tag == "a" and (url := element.get("href")):
            element.addprevious(_mark(f"{_LINK_START}{len(urls)}{_LABEL_START}"))
            element.append(_mark(_LINK_END))
            urls.append(url.strip())
        elif element.tag == "footer" or ("footer" in _names(element) and element is not root):
            element.addprevious(_mark(_FOOTER))
    lines: list[Line] = []
    carried: list[str] = []
    for marked in plain_text(etree.tostring(root, encoding="unicode", method="html")).split("\n"):
        if not _MARK.sub("", marked).strip() and not marked.endswith(_LINK_END):
            carried.append(marked)  # a link or footer whose words are in a block of their own
            continue
        marked, carried = "".join([*carried, marked]), []
        links = [
            Link(label.strip(), urls[int(n)])
            for n, label in _LINK.findall(marked)
            if int(n) < len(urls)
        ]
        line = _line(_MARK.sub("", marked))
        lines.append(Line(line.text, (*links, *line.links), _FOOTER in marked))
    return [line for line in lines if line.text or line.links]


def text_lines(text: str) -> list[Line]:
    joined: list[list[str]] = []
    goes_on = False
    for row in map(str.strip, text[:MAX_BODY_LENGTH].splitlines()):
        if joined and row and (goes_on or _ADDRESS.fullmatch(row)):
            joined[-1].append(row)
        elif row:
            joined.append([row])
        goes_on = len(_ADDRESS.sub("", row)) >= WRAPPED_LENGTH
    lines = (_line(tidy_lines(" ".join(rows))) for rows in joined)
    return [line for line in lines if line.links or any(map(str.isalnum, line.text))]


def _line(text: str) -> Line:
    """An address that is spelt out is labelled by the words before it."""
    pieces = _ADDRESS.split(_PADDING.sub("", text))
    words, urls = pieces[::2], pieces[1::2]
    links = (Link(w.strip(), url.rstrip(".,;)")) for w, url in zip(words, urls, strict=False))
    return Line(" ".join(" ".join(words).split()), tuple(links))


def _mark(text: str) -> Any:
    element = etree.Element("span")
    element.text = text
    return element


def _names(element: Any) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}".lower()


def _is_hidden(element: Any) -> bool:
    if element.tag in ("title", "style", "script"):
        return True
    style = "".join(element.get("style", "").lower().split())
    # Layouts set a size of 0 on cells whose children then set their own.
    if _HIDING.search(style) or (not len(element) and _TINY.search(style)):
        return element.tag not in ("html", "body")
    return bool(_PREHEADER.search(_names(element))) and element.find(".//a") is None
