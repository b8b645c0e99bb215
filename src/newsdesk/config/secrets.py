"""Tells a URL's secrets from its words and public ids, and removes them from what repeats them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import pairwise
from urllib.parse import quote, unquote, unquote_plus, urlsplit

Secret = re.Pattern[str]

MIN_LENGTH = 6  # anything shorter occurs by chance, and is removed only from under its own name
SECRET_NAME = re.compile(r"token|key|auth|secret|pass|pwd|credential|jwt|access.?code", re.I)
DOUBTFUL_NAME = re.compile(r"sig|access|code|session|subscriber|member", re.I)  # as in code=AAPL
HARMLESS_NAME = re.compile(  # these only look like a secret's, and their values are in the news
    r"key_?word|author(?!i[sz])|design|signal|(?:tur|hoc|mon|whis)key|passenger|compass"
    r"|(?:area|category|country|currency|lang|language|post|postal|region|zip)[_-]?code",
    re.I,
)
PUBLIC_NAME = re.compile(  # of a parameter, or the path segment before
    r".*_id|q|query|search|(?:play)?lists?|categor(?:y|ies)|keywords?"
    r"|(?:article|author|channel|collection|group|profile|section|show|tag|topic)s?(?:-?id)?",
    re.I,
)
PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
RUN = re.compile(r"[A-Za-z0-9]+")
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
HEX = re.compile(r"(?=.*[a-f])(?=.*\d)[0-9a-f]{12,}", re.I)
WORD = r"[^\W\d_]{1,20}+"
WORDS = re.compile(rf"(?:{WORD}|\d{{1,4}})(?:[ +,._'-]+(?:{WORD}|\d{{1,4}}))*")
SLUG = re.compile(r"(?:[^\W\d]|[ +,.'-]|\d{1,4}+(?!\d))++")  # as in parisolympics2024
END = r"(?![\w-]|\.\w)"


def is_token(text: str) -> bool:
    """Whether some of it looks drawn at random: a UUID, hex, base64, a JWT or a short key."""
    runs = RUN.findall(text)
    if UUID.search(text) or any(map(_is_random, runs)):
        return True
    # Base64url is cut into short runs by its own dashes, but no slug mixes cases as it does.
    return len(re.findall(r"[a-z0-9][A-Z]", text)) >= 3 and _word_share(text) < 0.5


def _is_random(run: str) -> bool:
    if len(run) < 8 or run.isdigit():
        return False
    if HEX.fullmatch(run):
        return True
    pieces = len(PIECE.findall(run))
    if pieces >= max(4, len(run) / 4) and _word_share(run) < (0.7 if pieces >= 7 else 0.5):
        return True
    letters = re.sub(r"\d", "", run.lower())
    vowels = len(re.findall("[aeiouy]", letters))
    return len(run) >= 16 and vowels < 0.27 * len(letters) and len(set(letters) & set("jqxz")) > 1


def _word_share(text: str) -> float:
    """How much of it is years, and letters that can be spoken."""
    pieces = PIECE.findall(text)
    words = (
        piece
        for piece in pieces
        if re.fullmatch(r"(19|20)\d\d", piece)
        or (len(piece) > 2 and 4 * len(re.findall("[aeiouy]", piece.lower())) >= len(piece) - 1)
    )
    return sum(map(len, words)) / max(1, sum(map(len, pieces)))


def find_secrets(url: str, variables: Mapping[str, str]) -> list[Secret]:
    """What to remove wherever a feed repeats it. `variables` are those that went into the URL."""
    tokens: set[str] = set()
    in_links: list[str] = []
    for name, before, value in _places(url, variables):
        text = unquote_plus(value)
        name = HARMLESS_NAME.sub("tag", name)
        is_declared = SECRET_NAME.search(name) or (
            DOUBTFUL_NAME.search(name) and not WORDS.fullmatch(text) and len(text) > MIN_LENGTH
        )
        if not is_declared:
            if PUBLIC_NAME.fullmatch(name):
                continue
            if is_token(text):
                tokens |= _tokens_in(unquote(value))
            elif value in variables.values() and re.fullmatch(r"\S{8,}", text):
                tokens |= set() if SLUG.fullmatch(text) or "/" in text else {value}
        elif len(text) >= MIN_LENGTH and not _could_be_news(text, value in variables.values()):
            tokens |= {value, *_tokens_in(unquote(value))}
        elif value:
            # It may be a word of the news too, so it goes only from its place in a link.
            starts = [_spelt(before)] if before else []
            if len(text) >= MIN_LENGTH:
                starts.append(rf"(?i:(?:{SECRET_NAME.pattern})(?:=|%3D))")
                starts += [] if text.isalpha() else [r"(?<=\w)[/=]"]
            in_links += [f"({start}){_spelt(value)}{END}" for start in starts]
    longest_first = sorted(tokens, key=lambda token: (-len(token), token))
    return [re.compile(p) for p in (*(f"(){_spelt(t)}" for t in longest_first), *in_links)]


def _could_be_news(secret: str, is_variable: bool) -> bool:
    is_passphrase = is_variable and re.search(r"[^\W\d][-_.][^\W\d]", secret)
    return bool(SLUG.fullmatch(secret)) and not is_token(secret) and not is_passphrase


def _places(url: str, variables: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Each value in the URL, after its name and the text that leads up to it in a link."""
    parts = urlsplit(url)
    if parts.password:
        yield "password", f"{parts.username}:", parts.password
        yield "", "", parts.username or ""
    elif parts.username:
        yield "password", "://", parts.username
    for previous, segment in pairwise(parts.path.split("/")):
        # A folder named "keys" or "passes" declares nothing, but one named "tag" does.
        name = previous if PUBLIC_NAME.fullmatch(previous) else ""
        yield name, "", re.sub(r"\.[a-z]{2,4}\d?$", "", segment.partition(";")[0])
    for pair in re.split("[&;]", f"{parts.path.partition(';')[2]}&{parts.query}"):
        name, equals, value = pair.partition("=")
        yield (name, f"{name}=", value) if equals else ("", "", name)
    for name, value in variables.items():
        if "://" not in value and SECRET_NAME.search(HARMLESS_NAME.sub("", name)):
            before = re.search(rf"(?:[\w.-]*[/=:]|[\w.-]+)(?={re.escape(value)}(?!\w))", url)
            yield name, before[0] if before else "", value
        elif value in f"{parts.path}?{parts.query}" and not _is_whole_part(value, url):
            yield "", "", value


def _is_whole_part(value: str, url: str) -> bool:
    return value in re.split("[/?&=]", url)


def _tokens_in(value: str) -> set[str]:
    """The value if it is a token, and those parts that a link might repeat alone."""
    if re.search(r"\s|://", value):
        return {token for part in re.split(r"[\s/?&=]+", value) for token in _tokens_in(part)}
    uuids = UUID.findall(value)
    runs = (run for run in RUN.findall(value) if len(run) >= 12 and _is_random(run))
    found = {*uuids, *(uuid.replace("-", "") for uuid in uuids), *runs}
    return found | {value} if is_token(value) else found


def _spelt(text: str) -> str:
    """A pattern for the text as it is written in URLs, XML and JSON."""
    spellings = {
        spelling
        for form in (text, unquote(text))
        for spelling in (form, quote(form, safe=""), escape(form), form.replace("/", r"\/"))
    }
    flag = "i" if UUID.fullmatch(text) or HEX.fullmatch(text) else ""
    return f"(?{flag}:{'|'.join(map(re.escape, sorted(spellings, key=lambda s: (-len(s), s))))})"


def redact(text: str, secrets: Iterable[Secret]) -> str:
    for secret in secrets:
        text = secret.sub(r"\1REDACTED", text)
    return text


def redact_bytes(body: bytes, secrets: list[Secret]) -> bytes:
    if not secrets:
        return body
    return redact(body.decode(errors="surrogateescape"), secrets).encode(errors="surrogateescape")
