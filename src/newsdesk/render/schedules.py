"""The text of a crontab line and of systemd units that collect hourly."""

import re
import shlex
from pathlib import PurePath
from typing import NamedTuple

from newsdesk.errors import NewsdeskError
from newsdesk.files import fingerprint

MAX_CRON_COMMAND = 990  # bytes; cron cuts or refuses a command at about 1,000
MAX_RUN_HOURS = 6
FAILURE_LOG = "logs/cron-failure.log"

SERVICE = """\
[Unit]
Description=Collect news with newsdesk

[Service]
Type=oneshot
WorkingDirectory={folder}/
ExecStart={command}
TimeoutStartSec={hours}h
"""

TIMER = """\
[Unit]
Description=Collect news with newsdesk every hour

[Timer]
OnCalendar=*-*-* *:{minute:02}:00
Persistent=true

[Install]
WantedBy=timers.target
"""


class Job(NamedTuple):
    folder: PurePath
    sayn: PurePath
    profile: str

    @property
    def command(self) -> list[str]:
        return [str(self.sayn), "run", "-p", self.profile]

    @property
    def minute(self) -> int:
        """Fixed for a project and never 0, so that publishers are not all asked on the hour."""
        return 1 + int(fingerprint(str(self.folder)), 16) % 59

    @property
    def unit_name(self) -> str:
        words = re.findall(r"[A-Za-z0-9]+", f"{self.folder.name[:40]} {self.profile[:40]}")
        return "-".join(["newsdesk", *words, fingerprint(str(self.folder), self.profile)[:6]])


def crontab_line(job: Job) -> str:
    """Silent after a good run. A failed run's output is mailed, and replaces the last one's."""
    _check_one_line(job)
    run = " ".join(map(_cron_word, job.command))
    report = f'{{ date; printf "%s\\n" "$out"; }} | tee {FAILURE_LOG}'
    command = (
        f"cd {_cron_word(str(job.folder))} && "
        f"{{ out=$({run} 2>&1) || {{ mkdir -p logs; {report}; exit 1; }}; }}"
    ).replace("%", r"\%")
    if len(command.encode()) > MAX_CRON_COMMAND:
        raise NewsdeskError(
            f"{job.folder}: the paths are too long for a crontab line. "
            "Use --systemd, or move the project."
        )
    return f"{job.minute} * * * * {command}"


def systemd_units(job: Job) -> dict[str, str]:
    """The service and its timer, by file name."""
    _check_one_line(job)
    command = job.command
    if re.search(r"""["'\\$]""", command[0]):  # systemd takes these only in arguments
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    # WorkingDirectory has no quoting. The slash after it protects a final space or backslash.
    service = SERVICE.format(
        folder=job.folder, command=" ".join(map(_systemd_word, command)), hours=MAX_RUN_HOURS
    )
    return {
        f"{job.unit_name}.service": service.replace("%", "%%"),
        f"{job.unit_name}.timer": TIMER.format(minute=job.minute),
    }


def _cron_word(text: str) -> str:
    # Crons differ on a backslash before another or before %. An empty '' keeps them apart.
    return shlex.quote(text).replace("\\", "\\''")


def _systemd_word(text: str) -> str:
    if re.fullmatch(r"[\w/.-]+", text, re.ASCII):
        return text
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("$", "$$") + '"'


def _check_one_line(job: Job) -> None:
    for text in map(str, job):
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
            raise NewsdeskError(
                f"{text!r} holds a control character or is not UTF-8, "
                "so it cannot be scheduled. Rename it."
            )
