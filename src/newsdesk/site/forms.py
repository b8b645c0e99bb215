"""The forms: the page that each is on, and what it saves."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

from newsdesk.config import desk_edits
from newsdesk.config.desk_edits import one_line
from newsdesk.config.desks import read_desks, read_mutes
from newsdesk.config.project import Profile
from newsdesk.config.secrets import is_token
from newsdesk.errors import NewsdeskError
from newsdesk.files import file_name
from newsdesk.query.nodes import Query
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.matching import Matcher
from newsdesk.reading.search import Search
from newsdesk.reading.session import reading_documents
from newsdesk.reading.warnings import warnings_about
from newsdesk.render.views import Page, Story
from newsdesk.site.changes import Change
from newsdesk.site.stories import story_page
from newsdesk.site.visits import Visit
from newsdesk.store.stories import merged_into

PREVIEWED = 20


class Form(NamedTuple):
    page: Callable[[DocumentReader, Visit], Page]  # shown for a GET, and again with a refusal
    save: Callable[[Profile, Visit], Change]


def overview_page(reader: DocumentReader, visit: Visit) -> Page:
    profile, address = reader.db.profile, visit.text("address")
    values: dict[str, object] = {"listed": [], "mutes": [], "fault": None, "refusal": None}
    try:
        values["listed"] = read_desks(profile.config_dir)
        values["mutes"] = [
            (rule, _story_of(reader, rule)) for rule, _ in read_mutes(profile.config_dir)
        ]
    except NewsdeskError as error:
        values["fault"] = str(error)
    may_be_secret = is_token(address) or any(sign in address for sign in "?@;")
    values |= {"address": "" if may_be_secret else address, "is_sample": profile.is_sample}
    return Page("edit/index.html", "edit.html", values | {"period": None})


def desk_page(reader: DocumentReader, visit: Visit) -> Page:
    desks = {desk.name: desk for desk in read_desks(reader.db.profile.config_dir)}
    desk = desks.get(visit.text("desk"))
    saved = one_line(desk.match) if desk else ""
    rule = one_line(visit.text("rule", saved))
    values: dict[str, object] = {"desk": desk, "rule": rule, "name": visit.text("name")}
    values |= {"saved": saved, "was": visit.text("was", saved), "refusal": None, "fault": None}
    values |= {"counts": None, "items": [], "warnings": [], "period": None}
    values["own_fields"] = [field.name for field in reader.fields if field.name != "country"]
    try:
        if rule:
            name = desk.name if desk else ""
            rules = {d.name: d.match for d in desks.values()}
            values |= _preview(reader, _checked(reader, rules | {name: rule}, name))
    except NewsdeskError as error:
        values["fault"] = str(error)
    return Page("edit/desk", "edit_desk.html", values)


def save_desk(profile: Profile, visit: Visit) -> Change:
    name, rule = visit.text("desk"), one_line(visit.text("rule"))
    if not rule:
        raise NewsdeskError("A desk needs a rule.")
    with reading_documents(profile) as reader:
        check = partial(_checked, reader)
        if name:
            desk_edits.change_rule(profile.config_dir, name, visit.text("was"), rule, check)
        else:
            title = one_line(visit.text("name"))
            name = desk_edits.add_desk(profile.config_dir, title, rule, check)
    message = f"The desk {name} has the rule `{rule}`."
    return Change(message, f"desks/{quote(file_name(name))}.html", "Open the desk")


def mute_story(profile: Profile, visit: Visit) -> Change:
    rule = f"story:{visit.text('story')}"
    with reading_documents(profile) as reader:
        if not (story := _story_of(reader, rule)):
            raise NewsdeskError("There is no such story.")
    desk_edits.add_mute(profile.config_dir, rule)
    message = f"The story “{story[1]}” is muted."
    return Change(message, "index.html", "Open the front page", undo_mute=rule)


def unmute(profile: Profile, visit: Visit) -> Change:
    rule = one_line(visit.text("rule"))
    desk_edits.remove_mute(profile.config_dir, rule)
    return Change(f"`{rule}` is no longer muted.", "index.html", "Open the front page")


def save_source(profile: Profile, visit: Visit) -> Change:
    from newsdesk.ingest.adding import add_source, preview

    address, name = visit.text("address"), one_line(visit.text("name")) or None
    shown: list[str] = []
    added = add_source(
        profile.config_dir,
        address,
        name,
        may_be_private=False,
        review=lambda found: shown.extend(preview(found)),
    )
    link = f"sources/{quote(file_name(added.name))}.html"
    return Change(added.message, link, "Open the source", fetch=True, details=shown)


def _checked(reader: DocumentReader, rules: Mapping[str, str], name: str) -> Query:
    """The desk's rule, if a run could apply it, and still the rules that refer to it."""
    query = reader.parse_rule(rules[name], rules, name)
    Matcher(query, reader).hits([], {})  # fails without a model that it needs
    config_dir = reader.db.profile.config_dir
    desks = read_desks(config_dir)
    before = {desk.name: desk.match for desk in desks}
    others = [(d.match, d.place, d.name) for d in desks if d.name != name]
    for rule, place, owner in [*others, *((*mute, "") for mute in read_mutes(config_dir))]:
        fault = _fault(reader, rule, rules, owner)
        if fault and not _fault(reader, rule, before, owner):
            raise NewsdeskError(f"This would break the rule in {place}: {fault}")
    return query


def _fault(reader: DocumentReader, rule: str, rules: Mapping[str, str], owner: str) -> str:
    try:
        reader.parse_rule(rule, rules, owner)
    except NewsdeskError as error:
        return str(error)
    return ""


def _preview(reader: DocumentReader, query: Query) -> dict[str, object]:
    found = Search(query, reader)
    hits = list(islice(found.hits(), PREVIEWED))
    return {
        "counts": found.counts(),
        "warnings": warnings_about(query, reader),
        "items": [
            reader.headline(hit.shown)._replace(why=hit.reason, relevance=hit.relevance)
            for hit in hits
        ],
    }


def _story_of(reader: DocumentReader, rule: str) -> tuple[int, str] | None:
    """The id and headline of the story that a rule names, if it is nothing but that."""
    digits = rule.removeprefix("story:")
    if digits == rule or not (digits.isascii() and digits.isdecimal()) or len(digits) > 15:
        return None
    story_id = merged_into(reader.db, [int(digits)]).get(int(digits), int(digits))
    page = story_page(reader, story_id)
    story = page and page.values["story"]
    return (story_id, story.headline.title) if isinstance(story, Story) else None


FORMS = {
    "edit/desk": Form(desk_page, save_desk),
    "edit/mute": Form(overview_page, mute_story),
    "edit/unmute": Form(overview_page, unmute),
    "edit/source": Form(overview_page, save_source),
}
