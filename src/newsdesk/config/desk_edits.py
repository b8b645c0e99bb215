"""The changes that forms make to desks.yaml."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from newsdesk.config.desks import read_desks, read_mutes
from newsdesk.config.editing import Draft, editing, spelling
from newsdesk.errors import NewsdeskError

MAX_TITLE = 60

#: Gets every desk's rule as it would be, and the changed desk's name. Raises if it would not load.
CheckRules = Callable[[Mapping[str, str], str], object]


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff]", " ", text).split())


def add_desk(config_dir: Path, title: str, rule: str, check: CheckRules) -> str:
    """Returns the desk's name, which is made of the title's words."""
    name = re.sub(r"\W+", "_", title.lower()).strip("_")
    if not name or len(title) > MAX_TITLE:
        raise NewsdeskError(
            f"A desk needs a name with a word in it, of at most {MAX_TITLE} characters."
        )
    with _editing(config_dir) as draft:
        desks = read_desks(config_dir)
        for desk in desks:
            if name == desk.name.lower() or title.lower() == desk.title.lower():
                raise NewsdeskError(
                    f'The name "{title}" is taken by the desk {desk.title}. Choose another.'
                )
        check({desk.name: desk.match for desk in desks} | {name: rule}, name)
        draft.put([spelling(draft.values, "desks"), name], {"title": title, "match": rule})
    return name


def change_rule(config_dir: Path, name: str, was: str, rule: str, check: CheckRules) -> None:
    """`was` is the rule that the user saw, so that nobody else's change is overwritten unseen."""
    with _editing(config_dir) as draft:
        rules = {desk.name: desk.match for desk in read_desks(config_dir)}
        if name not in rules:
            raise NewsdeskError(f'There is no desk "{name}" any more.')
        if one_line(rules[name]) not in (was, rule):
            raise NewsdeskError(
                f"The rule was changed meanwhile, to `{rules[name]}`. Save again to replace it."
            )
        check(rules | {name: rule}, name)
        section = spelling(draft.values, "desks")
        desk = draft.values[section][name]
        draft.put(
            [section, name, *([] if isinstance(desk, str) else [spelling(desk, "match")])], rule
        )


def add_mute(config_dir: Path, rule: str) -> None:
    with _editing(config_dir) as draft:
        if rule not in dict(read_mutes(config_dir)):
            draft.append(spelling(draft.values, "mute"), rule)


def remove_mute(config_dir: Path, rule: str) -> None:
    with _editing(config_dir) as draft:
        for position, (muted, _) in reversed(list(enumerate(read_mutes(config_dir)))):
            if one_line(muted) == rule:
                draft.remove(spelling(draft.values, "mute"), position)


def _editing(config_dir: Path) -> AbstractContextManager[Draft]:
    def check(file: Path) -> object:
        return read_desks(file.parent, file.name), read_mutes(file.parent, file.name)

    return editing(config_dir / "desks.yaml", check)
