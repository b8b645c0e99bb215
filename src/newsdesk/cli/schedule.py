import os
import shlex
from pathlib import Path

import click

from newsdesk.cli import common
from newsdesk.config.desks import read_desks
from newsdesk.config.project import Profile
from newsdesk.config.sources import read_sources
from newsdesk.config.urls import VARIABLE, cluster_variables
from newsdesk.files import write_if_changed
from newsdesk.graph.refresh import find_sayn
from newsdesk.render.schedules import FAILURE_LOG, Job, crontab_line, systemd_units

USER_UNITS = "~/.config/systemd/user"


@click.command()
@common.profile_option
@click.option("--systemd", is_flag=True, help="Print a user service and its timer instead.")
@click.option(
    "--write",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"Write the systemd units into this folder, such as {USER_UNITS}.",
)
def schedule(profile_name: str | None, systemd: bool, folder: Path | None) -> None:
    """Print a crontab line, or systemd units, that collect every hour.

    \b
    Example: newsdesk schedule -p prod
    """
    profile = common.live_profile(profile_name)
    job = Job(Path.cwd(), find_sayn(), profile.name)
    warnings = _lost_variables(profile)
    again = f"newsdesk schedule -p {shlex.quote(profile.name)}"
    if folder:
        advice = _write_units(job, folder.expanduser())
    elif systemd:
        units = systemd_units(job).items()
        click.echo("\n".join(f"# {name}\n{text}" for name, text in units), nl=False)
        advice = f"These are two files. To write them:\n  {again} --write {USER_UNITS}"
    else:
        click.echo(crontab_line(job))
        advice = (
            "Paste this line into `crontab -e`, or add it, once, with:\n"
            f"  (crontab -l 2>/dev/null; {again}) | crontab -\n"
            f"A good run prints nothing. The latest failed one is kept in {FAILURE_LOG}."
        )
    click.echo("\n".join([advice, *warnings]), err=True)


def _write_units(job: Job, folder: Path) -> str:
    units = systemd_units(job)
    for name, text in units.items():
        write_if_changed(folder / name, text.encode())
    return "\n".join(
        [
            *(f"Wrote {folder / name}" for name in units),
            f"With both in {USER_UNITS}, start collecting:",
            "  systemctl --user daemon-reload",
            f"  systemctl --user enable --now {job.unit_name}.timer",
            "  loginctl enable-linger  # so that it goes on while you are logged out",
            f"Read the output with `journalctl --user -u {job.unit_name}`.",
        ]
    )


def _lost_variables(profile: Profile) -> list[str]:
    """A warning for each variable that a scheduled run will lack, as it has only `.env`."""
    from dotenv import dotenv_values

    urls = {
        "sources.yaml": [s.url or s.imap or "" for s in read_sources(profile.config_dir)],
        "desks.yaml": [url for desk in read_desks(profile.config_dir) for url in desk.deliver],
    }
    saved = dotenv_values(".env", interpolate=False, encoding="utf-8-sig")
    unsaved = sorted(cluster_variables(os.environ).keys() - saved.keys())
    warning = f"Warning: a scheduled run will not have {', '.join(unsaved)}. Add them to .env."
    return [warning] * bool(unsaved and profile.is_on_server) + [
        f"Warning: {profile.config_dir / file} uses ${{{name}}}, which is "
        f"{'set only in this shell' if os.environ.get(name) else 'not set'}. "
        "A scheduled run will not have it: add it to .env."
        for file, templates in urls.items()
        for name in sorted(set(VARIABLE.findall(" ".join(templates))))
        if not saved.get(name)
    ]
