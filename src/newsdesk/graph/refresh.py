"""Running the graph from a command or a page, through `sayn run` and so under its lock."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError
from newsdesk.store.database import ANOTHER_RUN

REACH_OUTSIDE = ("load_data", "load_collections", "summaries", "digests")


class LockTaken(NewsdeskError):
    """Another run was at work, so this one did nothing."""


def find_sayn() -> Path:
    """The one installed with this newsdesk. Links are not followed: they may leave the venv."""
    folders = [str(Path(sys.executable).parent), sysconfig.get_path("scripts")]
    if found := shutil.which("sayn", path=os.pathsep.join(folders)) or shutil.which("sayn"):
        return Path(found).absolute()
    raise NewsdeskError(f"There is no sayn in {folders[0]} or on PATH. Install newsdesk again.")


def refresh(profile: Profile, *, fetch: bool = False) -> None:
    """Bring tables, pages and exports in line with the log, or first `fetch` the feeds.

    Nothing is ever sent.
    """
    left_out = [task for task in REACH_OUTSIDE if not (fetch and task == "load_data")]
    command = [str(find_sayn()), "run", "-p", profile.name, "-x", *left_out]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if not done.returncode:
        return
    advice = f"Run {profile.command('sayn run')}."
    if ANOTHER_RUN.encode() in done.stdout:
        raise LockTaken(f"The pages could not be renewed while another run is at work. {advice}")
    raise NewsdeskError(f"The pages could not be renewed: see logs/sayn.log. {advice}")
