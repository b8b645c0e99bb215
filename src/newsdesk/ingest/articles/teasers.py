"""Tell a whole article from its first few lines."""

import re

MIN_WHOLE_WORDS = 180

_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]+")
_UNSPACED_ALPHABETS = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+")
_FEED_FOOTER = re.compile(
    r"(?:The post|The article|Der Beitrag|L[’']article|La entrada|O post|L[’']articolo) .{1,300}"
    r" (?:appeared first|first appeared|erschien zuerst|est apparu en premier|se publicó primero"
    r"|apareceu primeiro|proviene da) .{1,120}\Z"
)
_ELLIPSIS = re.compile(r"(?:…|\.\.\.|\. \. \.)[\s\])>»→]*\Z")
_READ_ON = re.compile(
    r"(?:\A|[\n\[(]|[.…!?。\]”\"] ?)(?:click here to )?"
    r"(?:(?:continue|keep) reading|read (?:the )?(?:full|rest|entire|whole|remaining)"
    r"|(?:read (?:more|on)|(?:learn |see |view )?more|continued?)"
    r"(?=\W*\Z| (?:at|on|of this|here)\b)"
    r"|weiterlesen|mehr lesen|lire la suite|lire l[’']article|leer más|(?:seguir|sigue) leyendo"
    r"|leia mais|continue lendo|continua a leggere|leggi tutto|lees (?:verder|meer)|läs mer"
    r"|czytaj (?:dalej|więcej)|devamını oku|читать (?:далее|дальше|полностью)|читати далі"
    r"|続きを読む|阅读全文|閱讀全文|查看全文|더 ?보기|اقرأ المزيد|baca selengkapnya"
    r"|this (?:post|article|story) is (?:only )?for (?:paid |paying )?(?:subscribers|members))"
    r"[^\n]{0,150}(?:\n[^\n]{0,20})?\Z",
    re.IGNORECASE,
)


def is_whole_article(text: str) -> bool:
    """Whether the plain text that a feed carried is the whole article, not a teaser."""
    return length_in_words(text) >= MIN_WHOLE_WORDS and not breaks_off(text)


def breaks_off(text: str) -> bool:
    """Whether the text ends in an ellipsis or an invitation to read on."""
    ending = _FEED_FOOTER.sub("", text.rstrip()[-800:]).rstrip()
    return bool(_ELLIPSIS.search(ending[-20:]) or _READ_ON.search(ending))


def length_in_words(text: str) -> int:
    """The number of words, estimated from the letters where a script has no spaces."""
    ideographs = sum(map(len, _UNSPACED.findall(text)))
    letters = sum(map(len, _UNSPACED_ALPHABETS.findall(text)))
    return len(text.split()) + ideographs // 2 + letters // 5
