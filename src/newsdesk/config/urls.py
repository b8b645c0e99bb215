"""URLs from the config: their variables, the secrets they may hold, and names derived from them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from newsdesk.config.secrets import Secret, find_secrets, is_token
from newsdesk.errors import NewsdeskError, SourceError

VARIABLE = re.compile(r"\$\{(\w+)\}")
WORD = re.compile(r"[A-Z]?[a-z]{1,14}|[A-Z]{1,4}|[a-z]*\d{1,4}")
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
    is_plain = all(map(WORD.fullmatch, words)) and not is_token(parts.path)
    return "@" in parts.netloc or bool(parts.query) or not is_plain


def secrets_of(template: str, variables: Mapping[str, str]) -> list[Secret]:
    url = expand(template, variables)
    return find_secrets(url, {name: variables[name] for name in VARIABLE.findall(template)})


def is_address(text: str) -> bool:
    """Whether what should be a key or a file's path is a URL, which no message may repeat."""
    has_host = re.match(r"[a-z\d.-]+\.[a-z]{2,}(:\d+)?/", text)
    return bool(re.search(r"\w://|\?[\w-]+=", text) or (has_host and is_token(text)))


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
