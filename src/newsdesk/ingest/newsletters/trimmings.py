"""What a mailing service puts around a newsletter: the link to its web version, and the footer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote, urlsplit

from newsdesk.ingest.links import clean_link
from newsdesk.ingest.newsletters.lines import Line, Link

MAX_NOTICE_LENGTH = 400  # of a line that is only about the mailing
MAX_OFFER_LENGTH = 160  # of one that offers the web version
MAX_LABEL_WORDS = 7
MAX_FOOTER_LENGTH = 2_000
SENTENCE_WORDS = 8

_OFFER = re.compile(
    r"""\b(?:view|read|open|see)\ (?:(?:this|it|the|our|full
            |e-?mail|message|newsletter|issue|post)\ )*
        (?:(?:in|on|as)\ (?:(?:a|your|the|web)\ )*(?:browser|web(?:\ ?page)?)\b|online\b)
    | \b(?:web|online|browser)[\ -]?(?:version|ansicht|versie)\b
    | \b(?:trouble|problems?|difficulty)\ (?:viewing|reading|seeing)\ this
    | \bnot\ display(?:ing|ed)\ (?:correctly|properly) | \bcan(?:['’]t|not)\ (?:see|read|view)\ this
    | \bim\ (?:web)?browser\ (?:an|öffnen|lesen)
    | \bnicht\ (?:richtig|korrekt)\ (?:dargestellt|angezeigt)
    | \bversion\ (?:en\ ligne|web) | \bversi[oó]ne?\ web
    | \b(?:voir|afficher|ouvrir|ver|abrir|visualizza|apri|bekijk)\b.{0,30}
        \b(?:navigateur|navegador|browser)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_LEAVING = re.compile(
    r"""unsubscribe | \bopt[\ -]?out\b | \b(?:update|manage|change|edit)\ (?:\w+\ ){0,2}
        (?:preferences|profile|subscriptions?|settings)
    | \be-?mail\ (?:preferences|settings) | \bstop\ receiving
    | no\ longer\ (?:wish|want)\ to\ receive
    | abmelden | abbestellen | austragen | d[ée]sabonn | d[ée]sinscri | dar[st]e\ de\ baja
    | cancelar\ (?:\w+\ )?(?:suscripci|inscri|subscri) | descadastr | disiscri
    | annulla\ (?:l['’])?iscrizione | afmelden | uitschrijven""",
    re.IGNORECASE | re.VERBOSE,
)
# Whole steps of an address, so that an article about opting out is not taken for one.
_LEAVING_URL = re.compile(
    r"[/.?&=](?:unsub(?:scribe)?|opt[_-]?out|disable_email|(?:manage[_-]?)?preferences)(?![\w-])",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"""you(?:['’]re|\ are|\ have)?\ receiv(?:ed|ing)\ this\ (?:e-?mail|message|newsletter|because)
    | this\ (?:e-?mail|message|newsletter)\ (?:was|has\ been)\ sent\ (?:to|by)
    | \bto\ unsubscribe,|^to\ unsubscribe|^unsubscribe\W*$ | (?:reply|send).{0,40}\bunsubscribe
    | sie\ erhalten\ diese[n]?\ (?:e-?mail|newsletter|nachricht) | vous\ recevez\ ce
    | recib(?:es?|ido)\ este\ (?:correo|mensaje|bolet)""",
    re.IGNORECASE | re.VERBOSE,
)
_SMALL_PRINT = re.compile(
    r"""^\W*(?:©|\(c\)|copyright\b) | all\ rights\ reserved | ^our\ mailing\ address | ^follow\ us\b
    | ^(?:\W*(?:privacy(?:\ policy)?|terms(?:\ of\ \w+)?|contact(?:\ us)?|impressum|datenschutz
        |facebook|twitter|x|linkedin|instagram|youtube|forward\ to\ a\ friend)\b)+\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_CLICK = re.compile(r"\b(?:here|hier|ici|aqu[ií]|qui|link)\b", re.IGNORECASE)
_TO_THE_READER = re.compile(
    r"\b(?:your?|our|these|click|e-?mails?|newsletters?|sie|du|vous|votre|tu|usted|você|je|u)\b",
    re.IGNORECASE,
)
_ABOUT_MAIL = re.compile(r"\b(?:th(?:is|ese)|our) (?:e-?mail|newsletter|mailing)", re.IGNORECASE)
_PERSONAL = re.compile(
    r"e|r|m|uid|uuid|key|sig|signature|hash|jwt|\w*token|e?mail\w*|user_?(?:id)?|sub_?id|sid"
    r"|(?:subscriber|recipient|contact|member|ck_subscriber)_?(?:id)?|_bhlid|jwt_\w+",
    re.IGNORECASE,
)


def own_text(lines: Sequence[Line], leaving_urls: set[str]) -> str:
    """`leaving_urls` are those that the headers give for unsubscribing."""
    notices = [_is_notice(line, leaving_urls) for line in lines]
    kept = zip(lines[: _footer_start(lines, notices)], notices, strict=False)
    return "\n".join(
        line.text for line, is_notice in kept if line.text and not (is_notice or _is_offer(line))
    )


def web_version(
    named: Iterable[str], lines: Sequence[Line], leaving_urls: set[str], readers: Sequence[str]
) -> str | None:
    """The first address, `named` by a header or offered in a line, that is not personal."""
    for url in (*named, *_offered(lines, leaving_urls)):
        if _is_exit(url, leaving_urls):
            continue
        if link := _impersonal(url, readers):
            return link
    return None


def _offered(lines: Sequence[Line], leaving_urls: set[str]) -> Iterator[str]:
    """Links that say so themselves, and then a "click here" in a line that says so."""
    links = [(line, link) for line in lines for link in line.links]
    leaving = {link.url for _, link in links if _leaves(link, leaving_urls)}
    for line, link in links:
        is_short = len(link.label) <= MAX_OFFER_LENGTH
        if (
            is_short
            and link.url not in leaving
            and _OFFER.search(link.label)
            and (_is_offer(line) or _is_notice(line, leaving_urls))
        ):
            yield link.url
    for line in lines:
        if len(line.links) == 1 and _is_offer(line) and not _LEAVING.search(line.text):
            yield from {line.links[0].url} - leaving


def _impersonal(url: str, readers: Sequence[str]) -> str | None:
    if not (link := clean_link(url)):
        return None

    def names_reader(text: str) -> bool:
        return any(reader in unquote(unquote(text)).lower() for reader in readers)

    page, _, query = link.partition("#")[0].partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    kept = [p for p in pairs if not (_PERSONAL.fullmatch(p.partition("=")[0]) or names_reader(p))]
    # What is left of /view?token=... would lead to no issue at all.
    names_no_issue = not kept and re.fullmatch(r"/?[a-z_]*(?:\.\w+|/)?", urlsplit(page).path)
    if names_reader(page) or (pairs and names_no_issue):
        return None
    return f"{page}?{'&'.join(kept)}" if kept else page


def _leaves(link: Link, leaving_urls: set[str]) -> bool:
    label = " ".join(link.label.split()[-MAX_LABEL_WORDS:])
    is_spelt_out = link.label.endswith(":")
    is_short = is_spelt_out or label == link.label
    return _is_exit(link.url, leaving_urls) or bool(is_short and _LEAVING.search(label))


def _is_exit(url: str, leaving_urls: set[str]) -> bool:
    return url in leaving_urls or bool(_LEAVING_URL.search(url))


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= SENTENCE_WORDS and text.endswith(tuple('.!?"”'))


def _is_offer(line: Line) -> bool:
    """An offer has a link, and is no sentence of the news that happens to use its words."""
    if not line.links or len(line.text) > MAX_OFFER_LENGTH:
        return False
    if not (found := _OFFER.search(line.text)):
        return False
    other_words = len(
        re.findall(r"\w+", f"{line.text[: found.start()]} {line.text[found.end() :]}")
    )
    is_label = any(_OFFER.search(link.label) for link in line.links)
    return other_words < (SENTENCE_WORDS if is_label or _CLICK.search(line.text) else 3) or bool(
        is_label and "?" in line.text
    )


def _is_notice(line: Line, leaving_urls: set[str]) -> bool:
    if len(line.text) > MAX_NOTICE_LENGTH:
        return len(line.text) <= MAX_FOOTER_LENGTH and bool(_NOTICE.match(line.text))
    if _NOTICE.search(line.text) or any(_is_exit(link.url, leaving_urls) for link in line.links):
        return True
    if any(_leaves(link, leaving_urls) for link in line.links):
        # News may link the words "opt out" too, but it does not speak to the reader.
        return not _is_sentence(line.text) or bool(_TO_THE_READER.search(line.text))
    is_invited = any(_CLICK.search(link.label[-20:]) for link in line.links)
    return is_invited and bool(_LEAVING.search(line.text))


def _footer_start(lines: Sequence[Line], notices: Sequence[bool]) -> int:
    """From the last notice near the end, upwards through small print until the news resumes."""

    def is_small_print(n: int) -> bool:
        text = lines[n].text
        return notices[n] or (len(text) <= MAX_NOTICE_LENGTH and bool(_SMALL_PRINT.search(text)))

    start = len(lines)
    above = sum(len(line.text) for n, line in enumerate(lines) if not notices[n])
    below = news_below = 0
    has_met_news = False
    for n in reversed(range(len(lines))):
        text = lines[n].text
        above -= 0 if notices[n] else len(text)
        if below > MAX_FOOTER_LENGTH or not above:
            break
        is_found = start < len(lines)
        if is_found and lines[n].opens_footer and above >= news_below:
            start, news_below, has_met_news = n, 0, False
        elif is_small_print(n):
            # A notice at the top, or a picture's credit, has the news below it.
            may_end_news = notices[n] and not is_found and above >= news_below
            if may_end_news or (not has_met_news and above >= news_below):
                start, news_below, has_met_news = n, 0, False
        else:
            news_below += len(text)
            has_met_news |= _is_sentence(text) and not _ABOUT_MAIL.search(text)
        below += len(text)
    return start
