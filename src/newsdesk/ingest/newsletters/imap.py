"""The new messages of an IMAP folder. Nothing on the server is changed or marked."""

import logging
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from newsdesk.config.mailboxes import Mailbox
from newsdesk.errors import SourceError, did_you_mean
from newsdesk.files import fingerprint
from newsdesk.ingest.messages.containers import MAX_MESSAGE_BYTES, TOO_LARGE, RawMessage
from newsdesk.ingest.messages.folders import printable
from newsdesk.records import Skipped

MAX_SILENCE_SECONDS = 20
MAX_SECONDS = 600  # of one run, after which the rest waits for the next
MESSAGES_PER_PART = 250
BYTES_PER_PART = 4_000_000  # a part ends with the message that takes it past this
FOLDERS_SHOWN = 20

Part = list[RawMessage | Skipped]


class Cursor(NamedTuple):
    """How far a folder was read. A UID holds only within its numbering (RFC 3501, 2.3.1.1)."""

    numbering: str = ""
    last_uid: int = 0

    def saved(self) -> str:
        return f"{self.numbering} {self.last_uid}"

    @classmethod
    def of(cls, saved: str | None) -> "Cursor":
        numbering, _, uid = (saved or "").partition(" ")
        return cls(numbering, int(uid)) if uid.isdecimal() else cls()


class Folder:
    """An open folder. `cursor` moves only past messages that `parts` has handed over."""

    def __init__(self, client: IMAPClient, mailbox: Mailbox, cursor: Cursor) -> None:
        self._client = client
        self._host = mailbox.host
        status = _examine(client, mailbox.folder)
        # A variable may come to name another account, whose folder has the same UIDVALIDITY.
        numbering = fingerprint(
            mailbox.user, mailbox.host, mailbox.folder, status.get(b"UIDVALIDITY")
        )
        self.cursor = cursor if cursor.numbering == numbering else Cursor(numbering)
        self.fault: str | None = None  # why `parts` ended early
        self.waiting: list[int] = []
        first = self.cursor.last_uid + 1
        if status.get(b"EXISTS") and status.get(b"UIDNEXT") != first:
            # "n:*" includes the last message, even if its UID is below n (RFC 3501, 6.4.8).
            self.waiting = sorted(u for u in client.search(["UID", f"{first}:*"]) if u >= first)

    def parts(self) -> Iterator[Part]:
        """Oldest first. A lost connection ends them without an error, so that they can be kept."""
        deadline = time.monotonic() + MAX_SECONDS
        try:
            with _explained(self._host):
                for sizes in self._groups():
                    part = self._fetch(sizes)
                    self.cursor = self.cursor._replace(last_uid=max(sizes))
                    del self.waiting[: len(sizes)]
                    yield part
                    if time.monotonic() > deadline:
                        return
        except SourceError as error:
            self.fault = str(error)

    def _groups(self) -> Iterator[dict[int, int]]:
        while uids := self.waiting[:MESSAGES_PER_PART]:
            found = self._client.fetch(uids, ["RFC822.SIZE"])
            sizes: dict[int, int] = {}
            for uid in uids:
                sizes[uid] = found.get(uid, {}).get(b"RFC822.SIZE") or 0
                if uid == uids[-1] or sum(sizes.values()) >= BYTES_PER_PART:
                    yield sizes
                    sizes = {}

    def _fetch(self, sizes: dict[int, int]) -> Part:
        wanted = [uid for uid, size in sizes.items() if size <= MAX_MESSAGE_BYTES]
        found = self._client.fetch(wanted, ["BODY.PEEK[]"])
        part: Part = []
        for uid in sizes:
            if content := found.get(uid, {}).get(b"BODY[]"):
                part.append(RawMessage(f"UID {uid}", content))
            else:
                reason = "empty, or deleted meanwhile" if uid in wanted else TOO_LARGE
                part.append(Skipped(f"UID {uid}", reason))
        return part


@contextmanager
def opened(mailbox: Mailbox, cursor: Cursor) -> Iterator[Folder]:
    logging.getLogger("imapclient").setLevel(logging.ERROR)  # or it would log the conversation
    with _explained(mailbox.host):
        context = ssl.create_default_context()
        client = IMAPClient(
            mailbox.host, mailbox.port, ssl_context=context, timeout=MAX_SILENCE_SECONDS
        )
    with client:
        with _explained(mailbox.host):
            if client.has_capability("AUTH=PLAIN"):  # LOGIN takes only ASCII
                client.plain_login(mailbox.user, mailbox.password)
            else:
                client.login(mailbox.user, mailbox.password)
            folder = Folder(client, mailbox, cursor)
        yield folder


def _examine(client: IMAPClient, folder: str) -> dict[bytes, object]:
    """Opens it read-only. The address has "/" between levels, where the server may have "."."""
    try:
        return dict(client.select_folder(folder, readonly=True))
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        names = {
            str(name).replace((separator or b"/").decode(), "/"): name
            for _, separator, name in client.list_folders()
        }
    if folder in names:
        return dict(client.select_folder(names[folder], readonly=True))
    shown = [printable(name[:100]) for name in sorted(names)]
    raise SourceError(
        f'the mailbox has no folder "{printable(folder)}". '
        f"It has: {', '.join(shown[:FOLDERS_SHOWN])}.{did_you_mean(folder, shown)}"
    )


@contextmanager
def _explained(host: str) -> Iterator[None]:
    """The server's own words are never repeated, since they could quote the password."""
    try:
        yield
    except SourceError:
        raise
    except Exception as error:  # even a reply that cannot be parsed must not stop other sources
        raise SourceError(_cause(error, printable(host))) from None


def _cause(error: BaseException, host: str) -> str:
    match error:
        case LoginError() if isinstance(error.__context__, IMAPClientAbortError):
            return _cause(error.__context__, host)
        case LoginError():
            return (
                f"{host} refused the user name or the password. Check both. "
                "Many providers want an app password here, and not the account's own."
            )
        case ssl.SSLCertVerificationError():
            return (
                f"the certificate of {host} is not trusted ({error.verify_message}), so the "
                "password was not sent. For a private authority, set SSL_CERT_FILE."
            )
        case TimeoutError():
            return f"{host} was silent for {MAX_SILENCE_SECONDS} s. The next run resumes here."
        case socket.gaierror():
            return f"the host {host} was not found. Check its name."
        case ConnectionRefusedError():
            return f"{host} refused the connection. Check the host and the port."
        case ssl.SSLError() if error.reason == "WRONG_VERSION_NUMBER":
            return f"{host} does not start with TLS on this port. IMAP over TLS is usually on 993."
        case OSError() | IMAPClientAbortError():
            return f"the connection to {host} was lost. The next run resumes here."
    return f"{host} could not be read as an IMAP server ({type(error).__name__}). Try again later."
