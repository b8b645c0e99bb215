"""Running the graph from a command or a page, through `sayn run` and so under its lock."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from newsdesk.config.project import Profile
from newsdesk.errors import NewsdeskError

REACH_OUTSIDE = ("load_data", "load_collections", "summaries", "digests")


def find_sayn() -> Path:
    """The one installed with this newsdesk. Links are not followed: they may leave the venv."""
    folders = [str(Path(sys.executable).parent), sysconfig.get_path("scripts")]
    if found := shutil.which("sayn", path=os.pathsep.join(folders)) or shutil.which("sayn"):
        return Path(found).absolute()
    raise NewsdeskError(f"There is no sayn in {folders[0]} or on PATH. Install newsdesk again.")


def refresh(profile: Profile) -> None:
    """Bring tables, pages and exports in line with the log. Nothing is fetched or sent."""
    command = [str(find_sayn()), "run", "-p", profile.name, "-x", *REACH_OUTSIDE]
    if subprocess.run(command, capture_output=True).returncode:
        raise NewsdeskError(
            f"The pages could not be renewed: see logs/sayn.log. Run {profile.command('sayn run')}."
        )
