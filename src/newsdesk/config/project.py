"""A profile's parameters and database: from SAYN in a run, and from its files otherwise."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from newsdesk import clock
from newsdesk.config.yaml import Node, read_yaml
from newsdesk.errors import NewsdeskError, did_you_mean

MAX_RETENTION_DAYS = 36_500


@dataclass(frozen=True)
class Profile:
    name: str
    parameters: Mapping[str, Any]
    credentials: Mapping[str, Any]

    @property
    def config_dir(self) -> Path:
        return self._folder("config_dir")

    @property
    def output_dir(self) -> Path:
        return self._folder("output_dir")

    def _folder(self, parameter: str) -> Path:
        value = self.parameters.get(parameter)
        if not isinstance(value, str | int | date) or not str(value).strip():
            raise NewsdeskError(f"The parameter {parameter} needs a folder. See settings.yaml.")
        return Path(os.path.expanduser(str(value)))  # noqa: PTH111  # which never raises

    @property
    def zone(self) -> ZoneInfo:
        name = str(self.parameters.get("timezone") or "UTC")
        try:
            return ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            hint = did_you_mean(name, available_timezones()) or ' Use a name like "Europe/Paris".'
            raise NewsdeskError(
                f'The parameter timezone is "{name}", which is unknown.{hint}'
            ) from None

    @property
    def language(self) -> str:
        """Of the headline that speaks for a story told in several. YAML reads `no` as false."""
        given = self.parameters.get("language")
        code = "no" if given is False else str(given or "en").lower().partition("-")[0]
        if not re.fullmatch("[a-z]{2,3}", code):
            raise NewsdeskError(
                f'The parameter language is "{given}". It takes a code, such as fr.'
            )
        return code

    @property
    def site_url(self) -> str:
        """With a final slash, or empty."""
        url = str(self.parameters.get("site_url") or "")
        if url and not url.startswith(("http://", "https://")):
            raise NewsdeskError("The parameter site_url must start with http:// or https://.")
        return url and url.removesuffix("index.html").rstrip("/") + "/"

    def kept_since(self, now: str) -> str:
        """Documents published before this time are removed. Empty when all are kept."""
        days = str(self.parameters.get("retention_days") or "for ever").lower()
        if days in ("for ever", "forever", "none"):
            return ""
        if not (days.isdecimal() and 0 < int(days) <= MAX_RETENTION_DAYS):
            raise NewsdeskError(
                f'The parameter retention_days is "{days}". '
                f'It takes a whole number from 1 to {MAX_RETENTION_DAYS}, or "for ever".'
            )
        return clock.shifted(f"{now[:10]}T00:00:00Z", days=-int(days))

    def command(self, words: str) -> str:
        """A command to quote in advice, for this profile."""
        return f"`{words} -p {self.name}`" if self.name else f"`{words}`"

    def advice(self, text: str) -> str:
        """The text, with this profile in each command that it quotes."""
        quoted = r"`((?:newsdesk|sayn) (?:(?! -p )[^`])*)`"
        return re.sub(quoted, lambda command: self.command(command[1]), text)

    @property
    def is_on_server(self) -> bool:
        return self.credentials.get("type") == "postgresql"

    @property
    def engine(self) -> str:
        engine = str(self.parameters.get("engine") or "local").lower()
        if engine not in ("local", "spark"):
            raise NewsdeskError(f'The parameter engine is "{engine}". It takes local or spark.')
        if engine == "spark" and not self.is_on_server:
            raise NewsdeskError("engine: spark needs PostgreSQL. Use the profile cluster.")
        return engine

    @property
    def is_sample(self) -> bool:
        return self.config_dir == Path("sample")

    @property
    def user_prefix(self) -> str:
        prefix = str(self.parameters.get("user_prefix") or "")
        if not re.fullmatch(r"([A-Za-z_]\w{0,19})?", prefix, re.ASCII):
            raise NewsdeskError(
                f'user_prefix is "{prefix}". It takes up to 20 letters, digits and underscores, '
                "and does not start with a digit."
            )
        return prefix


def read_profile(name: str | None) -> Profile:
    """The profile that `sayn run -p NAME` would use in the current folder."""
    if not Path("project.yaml").is_file():
        raise NewsdeskError(
            "This folder has no project.yaml. Change to your project, "
            "or make one with `newsdesk init DIR`."
        )
    project = read_yaml(Path("project.yaml"))
    settings = read_yaml(Path("settings.yaml"))
    profiles = _required(settings, "profiles").mapping()
    default = settings.mapping().get("default_profile")
    chosen = name or (default.text() if default else next(iter(profiles), ""))
    if chosen not in profiles:
        raise NewsdeskError(
            f'settings.yaml has no profile "{chosen}".{did_you_mean(chosen, profiles)}'
        )
    profile = profiles[chosen]
    parameters = _values(project.mapping().get("parameters"))
    parameters |= _values(profile.mapping().get("parameters"))
    if name is None:  # SAYN reads its variables only when no profile is named
        variables = {key: os.environ.get(f"SAYN_PARAMETER_{key}") for key in parameters}
        parameters |= {key: value for key, value in variables.items() if value is not None}
    database = _required(project, "default_db").text()
    credential = _required(_required(profile, "credentials"), database).text()
    return Profile(
        chosen, parameters, _values(_required(_required(settings, "credentials"), credential))
    )


def _required(parent: Node, key: str) -> Node:
    if key not in parent.mapping():
        raise parent.error(f'"{key}" is missing from {parent.label}.')
    return parent.mapping()[key]


def _values(node: Node | None) -> dict[str, Any]:
    return {key: child.value for key, child in node.mapping().items()} if node else {}
