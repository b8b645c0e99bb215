"""The address of a folder of newsletters: imaps://USER:PASSWORD@HOST/FOLDER."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from newsdesk.config.secrets import Secret, find_secrets
from newsdesk.config.urls import VARIABLE, expand
from newsdesk.errors import SourceError

FORM = (
    "a mailbox is written imaps://USER:${MAIL_PASSWORD}@HOST/FOLDER, and is only read over TLS. "
    "Outside a variable, write / in a password as %2F, and @ in a folder's name as %40."
)
DEFAULT_PORT = 993

# A folder holds no "@", or a piece of a password could be taken for the host.
_ADDRESS = re.compile(
    r"imaps://(?P<user>[^:/]+):(?P<password>[^/]+)@(?P<host>[^@/:\s]+|\[[0-9a-fA-F:]+\])"
    r"(?::(?P<port>\d+|\$\{\w+\}))?/(?P<folder>[^@]*[^@/])/?"
)


@dataclass(frozen=True)
class Mailbox:
    user: str
    password: str = field(repr=False)
    host: str
    port: int
    folder: str

    def secrets(self) -> list[Secret]:
        url = f"imaps://user:{quote(self.password, safe='', errors='replace')}@host"
        return find_secrets(url, {"PASSWORD": self.password})


def is_mailbox_template(template: str) -> bool:
    return bool(VARIABLE.fullmatch(template) or _ADDRESS.fullmatch(template))


def mailbox_at(template: str, variables: Mapping[str, str]) -> Mailbox:
    """The address is split before its variables are filled in, so they may hold any character."""
    is_one_variable = VARIABLE.fullmatch(template)
    if not (
        parts := _ADDRESS.fullmatch(expand(template, variables) if is_one_variable else template)
    ):
        raise SourceError(FORM)

    def value(name: str) -> str:
        if is_one_variable:
            return unquote(parts[name] or "")
        pieces = VARIABLE.split(parts[name] or "")  # text and names take turns
        return "".join(
            expand(f"${{{piece}}}", variables) if n % 2 else unquote(piece)
            for n, piece in enumerate(pieces)
        )

    port = value("port") or str(DEFAULT_PORT)
    if not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 2**16):
        raise SourceError("its port is not a number from 1 to 65535.")
    host = value("host").strip("[]")
    return Mailbox(value("user"), value("password"), host, int(port), value("folder"))


def without_password(template: str) -> str:
    """So that a new password does not make it another source."""
    if not (parts := _ADDRESS.fullmatch(template)):
        return template
    return template[: parts.start("password")] + template[parts.end("password") :]


def mailbox_name(template: str) -> str:
    parts = _ADDRESS.fullmatch(template)
    folder = unquote(VARIABLE.sub("", parts["folder"])) if parts else ""
    return "_".join(re.findall(r"[^\W_]+", folder.lower()))[:40] or "newsletters"
