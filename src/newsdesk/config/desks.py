"""desks.yaml: who needs which documents."""

from pathlib import Path
from typing import NamedTuple

from newsdesk.config.yaml import Node, read_yaml

DESK_KEYS = ("title", "match")


class Desk(NamedTuple):
    name: str
    title: str
    match: str
    place: str = ""  # of the rule, for messages


def read_desks(config_dir: Path) -> list[Desk]:
    path = config_dir / "desks.yaml"
    sections = read_yaml(path).fields(("desks",)) if path.exists() else {}
    desks: dict[str, Desk] = {}
    for name, node in sections["desks"].mapping().items() if sections else []:
        if name.lower() in desks:
            raise node.error(f'"{name}" differs from another desk\'s name only in letter case.')
        desks[name.lower()] = _desk(name, node)
    return list(desks.values())


def _desk(name: str, node: Node) -> Desk:
    fields = {"match": node} if isinstance(node.value, str) else node.fields(DESK_KEYS)
    if "match" not in fields:
        raise node.error(f'the desk "{name}" needs a "match".')
    title = (
        fields["title"].text()
        if "title" in fields
        else name[0].upper() + name[1:].replace("_", " ")
    )
    return Desk(name, title, fields["match"].text(), fields["match"].place)
