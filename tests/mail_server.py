"""A real Dovecot on loopback, and newsletters to put in it."""

import grp
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from itertools import count
from pathlib import Path

from imapclient import IMAPClient
from servers import HOST, Daemon, free_port, wait_for

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
PASSWORD = 'p@ss/wörd:#7%41 "x"'

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
mail_fsync = never
ssl = required
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
mail_location = maildir:~/Maildir
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class Dovecot:
    def __init__(self):
        self.port = free_port()
        self._numbers = count(1)

    def __enter__(self):
        # It keeps no mail for root, and another user cannot enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="newsdesk-dovecot-"))
        account = pwd.getpwnam("dovecot") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        shutil.chown(self.folder, account.pw_uid, account.pw_gid)
        options = {"cwd": self.folder}
        if os.geteuid() == 0:
            options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        self.certificate = self.folder / "cert.pem"
        subprocess.run(
            [
                "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2",
                "-keyout", "key.pem", "-out", "cert.pem", "-subj", "/CN=test",
                "-addext", f"subjectAltName=IP:{HOST}",
            ],
            check=True, capture_output=True, **options,
        )  # fmt: skip
        (self.folder / "users").write_text(
            f"ada@example.org:{{PLAIN.HEX}}{PASSWORD.encode().hex()}\n"
        )
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        config = CONFIG.format(folder=self.folder, host=HOST, port=self.port, **names)
        (self.folder / "conf").write_text(config)
        self._process = Daemon([PROGRAM, "-F", "-c", "conf"], self.folder / "output", **options)
        try:
            wait_for(lambda: self._process.check_alive() and self._listens(), "Dovecot", 30)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        self._process.end()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    @contextmanager
    def client(self):
        context = ssl.create_default_context(cafile=self.certificate)
        with IMAPClient(HOST, self.port, ssl_context=context, timeout=60) as client:
            client.plain_login("ada@example.org", PASSWORD)
            yield client

    def new_folder(self, *messages, name=None):
        name = name or f"Letters{next(self._numbers)}"
        with self.client() as client:
            client.create_folder(name)
        self.deliver(name, *messages)
        return name

    def deliver(self, folder, *messages):
        with self.client() as client:
            if messages:
                client.multiappend(folder, messages)

    def feed(self, folder, port=None):
        address = f"ada@example.org:${{MAIL_PASSWORD}}@{HOST}:{port or self.port}/{folder}"
        return {"name": "letters", "imap": f"imaps://{address}"}

    def variables(self):
        return {"MAIL_PASSWORD": PASSWORD, "SSL_CERT_FILE": str(self.certificate)}


@contextmanager
def relay(port, limits):
    """A port that leads to another, and cuts each connection after the next of `limits` bytes."""

    def copy(source, target, limit=float("inf")):
        with suppress(OSError):
            while limit > 0 and (data := source.recv(4096)):
                target.sendall(data)
                limit -= len(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            for limit in limits:
                with listener.accept()[0] as near, socket.create_connection((HOST, port)) as far:
                    threading.Thread(target=copy, args=(near, far), daemon=True).start()
                    copy(far, near, limit)

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


def newsletter(subject, html=None, plain=None, sender="Tide Weekly <news@tide.example>", **headers):
    message = EmailMessage()
    usual = {"From": sender, "To": "ada@example.org", "Subject": subject}
    usual |= {"Date": "Mon, 04 Mar 2024 09:00:00 +0100"}
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        message[name] = value
    message.set_content(plain or ("" if html else f"About {subject}."))
    if html:
        message.add_alternative(html, subtype="html")
    return message.as_bytes()
