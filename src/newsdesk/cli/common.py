"""What the commands share: their options, their profile and how they print."""

import json
import re
from collections.abc import Mapping, Sequence

import click

from newsdesk.config.project import Profile, read_profile
from newsdesk.controls import without_controls
from newsdesk.errors import NewsdeskError

profile_option = click.option("-p", "--profile", "profile_name", help="A profile of settings.yaml.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print an array of objects.")


def announce_profile(name: str | None) -> Profile:
    profile = read_profile(name)
    # Someone who has gone live and forgets -p must not take the sample for their own news.
    note = " (the fictional sample; -p picks another)" if profile.is_sample and not name else ""
    click.echo(f"Profile: {profile.name}{note}", err=True)
    return profile


def live_profile(name: str | None) -> Profile:
    """As `announce_profile`, but the sample has to be asked for by name."""
    profile = announce_profile(name)
    if profile.is_sample and name is None:
        raise NewsdeskError(
            f'The profile "{profile.name}" is the fictional sample. Add `-p prod`, '
            "or set `default_profile: prod` in settings.yaml."
        )
    return profile


def say(text: str = "") -> None:
    """Print text that may come from a feed, which must not be able to steer the terminal."""
    click.echo(re.sub(r"[\t\r]", " ", without_controls(text)))


def print_json(rows: Sequence[Mapping[str, object]]) -> None:
    click.echo(json.dumps(rows, indent=2))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [["" if value is None else str(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(map(str.ljust, row, widths)).rstrip())
