"""URLs from the config: their variables, the secrets they may hold, and names derived from them."""

import os
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlsplit

from newsdesk.errors import NewsdeskError, SourceError

VARIABLE = re.compile(r"\$\{(\w+)\}")
WORD = re.compile(r"[A-Z]?[a-z]{1,14}|[A-Z]{1,4}|[a-z]*\d{1,4}")
SECRET_PARAMETER = re.compile(r"token|key|auth|secret|pass|sig|access|code|session", re.IGNORECASE)
HARMLESS_NAME = re.compile(  # these only look like a secret's, and their values are in the news
    r"keyword|author(?!i[sz])|design|signal"
    r"|(?:area|category|country|currency|lang|language|post|postal|region|zip)[_-]?code",
    re.IGNORECASE,
)
RANDOM_RUN = re.compile(r"(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{16,}")
MIN_SECRET_LENGTH = 6  # replacing anything shorter would damage ordinary text
FILLER_WORDS = {"www", "feed", "feeds", "rss", "rss2", "atom", "xml", "json", "rdf", "php", "index"}
FILLER_WORDS |= {"services", "default", "posts", "aspx", "html"}
SECOND_LEVEL_DOMAINS = {"co", "com", "org", "net", "gov", "ac", "edu"}


def environment(root: Path = Path()) -> dict[str, str]:
    """The process's variables, over those of the project's `.env`."""
    if not (root / ".env").is_file():
        return dict(os.environ)
    from dotenv import dotenv_values

    try:
        saved = dotenv_values(root / ".env", interpolate=False, encoding="utf-8-sig")
    except UnicodeDecodeError as error:  # its own message would show the bytes of a token
        line = error.object[: error.start].count(b"\n") + 1
        raise NewsdeskError(
            f"{root / '.env'}, line {line}: this is not UTF-8 text. Save the file as UTF-8."
        ) from None
    except OSError as error:
        raise NewsdeskError(f"{root / '.env'}: {error.strerror}.") from None
    return {name: value for name, value in saved.items() if value} | dict(os.environ)


def cluster_variables(variables: Mapping[str, str]) -> dict[str, str]:
    """Those that configure libpq and Spark."""
    starts = ("PG", "SPARK_", "PYSPARK_", "HADOOP_", "YARN_", "JAVA_HOME")
    return {name: value for name, value in variables.items() if name.startswith(starts)}


def expand(template: str, variables: Mapping[str, str]) -> str:
    for name in VARIABLE.findall(template):
        if not variables.get(name):
            raise SourceError(f"the variable {name} is not set. Set it, or add it to .env.")
    return VARIABLE.sub(lambda found: variables[found[1]], template)


def split_web_url(url: str) -> SplitResult | None:
    """The parts of an http(s) URL with a host and a valid port, or None for anything else."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if valid and not re.search(r"\s", parts.netloc) else None


def could_hold_secret(url: str) -> bool:
    """True unless the URL is only a host and a path of plain words."""
    parts = urlsplit(url)
    words = re.findall(r"[^/._-]+", parts.path)
    return "@" in parts.netloc or bool(parts.query) or not all(map(WORD.fullmatch, words))


def secrets_of(template: str, variables: Mapping[str, str]) -> list[str]:
    """The pieces of a URL that must be removed wherever a feed repeats them, longest first."""
    parts = urlsplit(expand(template, variables))
    found = [parts.password or parts.username or "", *RANDOM_RUN.findall(parts.path)]
    found += RANDOM_RUN.findall(parts.username or "")
    for name, _, value in (pair.partition("=") for pair in parts.query.split("&")):
        is_public_id = name.endswith("_id") or name == "q"
        is_named_secret = SECRET_PARAMETER.search(HARMLESS_NAME.sub(" ", name))
        if is_named_secret or (RANDOM_RUN.search(value) and not is_public_id):
            found.append(value)
    for value in (variables[name] for name in VARIABLE.findall(template)):
        if "://" in value:
            found += [part for part in parts.path.split("/") if could_hold_secret(f"/{part}")]
        elif value not in parts.netloc.rpartition("@")[2]:
            found.append(value)
    spellings = {
        spelling
        for text in (*found, *map(unquote, found))
        for spelling in (text, quote(text, safe=""), escape(text), text.replace("/", r"\/"))
    }
    return sorted((s for s in spellings if len(s) >= MIN_SECRET_LENGTH), key=lambda s: (-len(s), s))


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "REDACTED")
    return text


def is_reddit(url: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith(".reddit.com")


def derive_name(template: str) -> str:
    """A name from the host and the plain words of the path. Nothing that could be a token."""
    if variable := VARIABLE.match(template):
        return variable[1].lower().removesuffix("_url")
    parts = urlsplit(VARIABLE.sub("", template))
    if subreddit := re.match(r"/r/([\w+]+)(?:/(\w+))?", parts.path):
        return "_".join(filter(None, subreddit.groups())).replace("+", "_")
    labels = (parts.hostname or "").split(".")
    if len(labels) > 1 and not labels[-1].isdigit():
        labels.pop()
        if len(labels) > 1 and labels[-1] in SECOND_LEVEL_DOMAINS:
            labels.pop()
    words = re.findall(r"[^\W_]+", ".".join(labels))
    for segment in parts.path.split("/"):
        if len(segment) < 32 and not could_hold_secret(f"/{segment}"):
            words += re.findall(r"[^\W_]+", segment.lower())
    useful = [word for word in words if word not in FILLER_WORDS]
    return "_".join(useful)[:40].rstrip("_") or "feed"
