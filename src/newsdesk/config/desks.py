"""desks.yaml: who needs which documents."""

from pathlib import Path
from typing import NamedTuple

from newsdesk.config.schedule import Schedule, read_schedule
from newsdesk.config.yaml import Node, read_yaml

DESK_KEYS = ("title", "match", "deliver", "at", "limit")
DEFAULT_LIMIT = 30


class Desk(NamedTuple):
    name: str
    title: str
    match: str
    place: str = ""  # of the rule, for messages
    deliver: tuple[str, ...] = ()  # as written, with their ${VARIABLES}
    schedule: Schedule = Schedule()
    limit: int = DEFAULT_LIMIT  # full cards in a digest
    error: str = ""  # why the last run could not apply its rule


def read_desks(config_dir: Path, file_name: str = "desks.yaml") -> list[Desk]:
    sections = _sections(config_dir / file_name)
    desks: dict[str, Desk] = {}
    for name, node in sections["desks"].mapping().items() if "desks" in sections else []:
        if name.lower() in desks:
            raise node.error(f'"{name}" differs from another desk\'s name only in letter case.')
        desks[name.lower()] = _desk(name, node)
    return list(desks.values())


def read_mutes(config_dir: Path, file_name: str = "desks.yaml") -> list[tuple[str, str]]:
    """Each rule with its place."""
    mute = _sections(config_dir / file_name).get("mute")
    return [(rule.text(), rule.place) for rule in _one_or_more(mute)]


def _sections(path: Path) -> dict[str, Node]:
    return read_yaml(path).fields(("desks", "mute")) if path.exists() else {}


def _one_or_more(node: Node | None) -> list[Node]:
    return [] if not node else [node] if isinstance(node.value, str) else node.items()


def _desk(name: str, node: Node) -> Desk:
    fields = {"match": node} if isinstance(node.value, str) else node.fields(DESK_KEYS)
    if "match" not in fields:
        raise node.error(f'the desk "{name}" needs a "match".')
    title = (
        fields["title"].text()
        if "title" in fields
        else name[0].upper() + name[1:].replace("_", " ")
    )
    urls = _one_or_more(fields.get("deliver"))
    return Desk(
        name=name,
        title=title,
        match=fields["match"].text(),
        place=fields["match"].place,
        deliver=tuple(dict.fromkeys(url.text() for url in urls)),
        schedule=read_schedule(fields["at"]) if "at" in fields else Schedule(),
        limit=_limit(fields["limit"]) if "limit" in fields else DEFAULT_LIMIT,
    )


def _limit(node: Node) -> int:
    if not (text := str(node.value)).isdecimal() or len(text) > 4:
        raise node.error('"limit" takes a whole number from 0 to 9999.')
    return int(text)
