"""desks.yaml: who needs which documents."""

from pathlib import Path
from typing import NamedTuple

from newsdesk.config.schedule import Schedule, read_schedule
from newsdesk.config.yaml import Node, read_yaml

DESK_KEYS = ("title", "match", "deliver", "at")


class Desk(NamedTuple):
    name: str
    title: str
    match: str
    place: str = ""  # of the rule, for messages
    deliver: tuple[str, ...] = ()  # as written, with their ${VARIABLES}
    schedule: Schedule = Schedule()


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
    deliver = fields.get("deliver")
    urls = [] if not deliver else [deliver] if isinstance(deliver.value, str) else deliver.items()
    return Desk(
        name=name,
        title=title,
        match=fields["match"].text(),
        place=fields["match"].place,
        deliver=tuple(dict.fromkeys(url.text() for url in urls)),
        schedule=read_schedule(fields["at"]) if "at" in fields else Schedule(),
    )
