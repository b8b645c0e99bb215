"""Publishers' markup, headlines and bylines as plain text."""

import re
from html import unescape
from html.entities import html5

from newsdesk.controls import without_controls

_BLOCKS = (
    "address|article|aside|blockquote|br|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr"
    "|li|ol|p|pre|section|table|tr|ul"
)
_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|mark|q|ruby|s|small|span|strong|sub|sup|tt|u"

# No pattern scans past the next "<" unless it is sure to match, which keeps time linear.
_ATTRIBUTES = r"""(?:(?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*+>|(?:="[^"]{0,2000}+"|[^<>])*+>)"""
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|svg|template)(?=[\s>])[^<>]*+(?<!/)>.*?(?:</\1\s*>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
# A ruby reading needs no end tag.
_READING = re.compile(r"<r[tp](?=[\s>])(?:[^<]|<(?!/?(?:r[tpb]|ruby|p|div)\b))*+", re.IGNORECASE)
_NAMED_TAG = re.compile(rf"<(/?)([a-zA-Z][\w:-]*+)(?=[\s/>]){_ATTRIBUTES}")
_ATTRIBUTE = re.compile(r"""\s([\w:-]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+))?""")
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_VOID = frozenset({"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"})
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})(?=[\s/>]){_ATTRIBUTES}", re.IGNORECASE)
_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_TAG = re.compile(rf"</?[a-zA-Z][\w:-]*+(?=[\s/>]){_ATTRIBUTES}|<[?!][^<>]*+>")
_SURE_MARKUP = re.compile(rf"</(?:{_INLINE}|{_BLOCKS})>|<br ?/?>|<img\s+\w+=", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([a-zA-Z][a-zA-Z0-9]{1,31}));")
_INVISIBLE = re.compile(r"[\xad\ud800-\udfff\ufeff]")

_ADDRESS_THEN_NAME = re.compile(r"[^\s@]++@\S++ \((.+)\)")
_NAME_THEN_ADDRESS = re.compile(r"(.+) [<(][^\s@]++@\S+[>)]")
_CAPITAL_WORD = re.compile(r"[^\W\d_]+")
_JOINING_WORDS = frozenset({"and", "with", "for", "in", "und", "et", "y", "e"})
_ACRONYMS = re.compile(
    r"AAP|ABC|AFP|ANI|ANSA|AP|CNA|DPA|EFE|ESPN|EU|IANS|II|III|ITV|IV|NASA|NYT|PA|PTI|RFI|RTE|RTÉ"
    r"|TASS|UK|UN|UPI|US|USA|(?!(?:NG|JR|SR|DR|MR|MRS|MS|ST)$)[B-DF-HJ-NP-TV-XZ]+"  # or no vowel
)


def plain_text(markup: str, *, as_shown: bool = True) -> str:
    """HTML as plain text, one line per paragraph. `as_shown` drops readings and hidden blocks."""
    if "<" in markup:
        markup = _HIDDEN.sub("", _CDATA.sub("", markup))
        if as_shown:
            markup = _displayed(_READING.sub("", markup))
        markup, blocks = _BLOCK_TAG.subn("\r", markup.replace("\r", " "))
        if blocks:  # then the tags say where lines end, not the source's own line breaks
            markup = markup.replace("\n", " ")
        markup = _TAG.sub("", _CELL_END.sub(" ", markup))
    return tidy_lines(_unescaped(_unescaped(markup)))


def _displayed(markup: str) -> str:
    """Without the elements that a browser hides. One that is never closed hides nothing."""
    lowered = markup.lower()
    if "none" not in lowered and "hidden" not in lowered:
        return markup
    kept, shown_from, hidden_from, hiding, depth = [], 0, 0, "", 0
    for tag in _NAMED_TAG.finditer(markup):
        name = tag[2].lower()
        if name in _VOID or tag[0].endswith("/>"):
            continue
        if depth and name == hiding:
            depth += -1 if tag[1] else 1
            if not depth:
                kept.append(markup[shown_from:hidden_from])
                shown_from = tag.end()
        elif not depth and not tag[1] and _hides(tag[0].lower()):
            hidden_from, hiding, depth = tag.start(), name, 1
    return "".join(kept) + markup[shown_from:]


def _hides(tag: str) -> bool:
    if "none" not in tag and "hidden" not in tag:
        return False
    attributes = dict(_ATTRIBUTE.findall(tag))
    return "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", "")))


def tidy_lines(text: str) -> str:
    """Text that is already plain, without blank lines, runs of spaces or control characters."""
    lines = (" ".join(line.split()) for line in _visible(text).splitlines())
    return "\n".join(filter(None, lines))


def has_markup(text: str) -> bool:
    """Whether text of unknown type is HTML: "<em>a</em>" is, "the <dialog> element" is not."""
    return _SURE_MARKUP.search(text) is not None


def plain_title(text: str) -> str:
    """One line of plain text, also from a headline that was escaped twice."""
    if "&" in text:
        text = _unescaped(_unescaped(text))
    if "<" in text:
        text = _CDATA.sub("", text) if "<![CDATA[" in text else text
        if has_markup(text):
            text = plain_text(text)
    return " ".join(_visible(text).split())


def author_name(text: str | None) -> str | None:
    """A byline without "By", a mail address beside the name, or shouting."""
    name = plain_title(text or "")
    if "@" in name and (
        found := _ADDRESS_THEN_NAME.fullmatch(name) or _NAME_THEN_ADDRESS.fullmatch(name)
    ):
        name = found[1].strip('" ')
    if name[:3].lower() == "by ":
        name = name[3:]
    words = [word for word in name.split() if word not in _JOINING_WORDS]
    # A single word in capitals is more often an acronym or a user name than a shouted name.
    if len(words) > 1 and "".join(words).replace("Mc", "").isupper():
        name = _CAPITAL_WORD.sub(_calm_word, name).replace("'S ", "'s ")
    return name or None


def _calm_word(match: re.Match[str]) -> str:
    word = match[0]
    if _ACRONYMS.fullmatch(word) or word in _JOINING_WORDS:
        return word
    if word == "AND":
        return "and"
    return "Mc" + word[2:].capitalize() if word[:2] in ("MC", "Mc") else word.capitalize()


def _visible(text: str) -> str:
    return text if text.isprintable() else _INVISIBLE.sub("", without_controls(text))


def _unescaped(text: str) -> str:
    """Only whole references: `html.unescape` alone reads "?a=1&copy=2" as holding a ©."""
    return _REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    if reference[0].lower() in ("&#27;", "&#x1b;"):  # `unescape` would leave the sequence's tail
        return "\x1b"
    return html5.get(f"{reference[1]};", reference[0]) if reference[1] else unescape(reference[0])
