"""The reference pages list what the product has: no less, and no more."""

import json
import re
from datetime import UTC, datetime
from graphlib import TopologicalSorter
from itertools import pairwise, product

import pytest
import yaml

from newsdesk.config.desks import DESK_KEYS, read_desks
from newsdesk.config.sources import COLLECTION_KEYS, FEED_KEYS, TABLE_FIELDS, read_sources
from newsdesk.query.parser import Setting, parse_query
from newsdesk.query.terms import FIELDS
from support import ROOT

from .pages import PAGES, Page, names

CONFIGURATION = Page("docs/configuration.md")
TABLES = Page("docs/tables.md")
ARCHITECTURE = Page("docs/architecture.md")
QUERIES = Page("docs/queries.md")
SAVE_GRAPH = """
import json
from sayn.cli import CliApp
from sayn.core.app import Command
with open("graph.json", "w") as file:
    json.dump(CliApp(Command.COMPILE).dag, file)
"""


def shipped(name):
    return yaml.safe_load((ROOT / name).read_text())


def default(cell):
    return yaml.safe_load(cell.text_content())


def read_by_the_code(pattern):
    files = [*ROOT.glob("src/**/*.py"), *ROOT.glob("python/*.py")]
    return {name for path in files for name in re.findall(pattern, path.read_text())}


@pytest.mark.parametrize(("place", "keys"), [("feed", FEED_KEYS), ("collection", COLLECTION_KEYS)])
def test_keys_of_sources(place, keys):
    rows = CONFIGURATION.rows("Key", "sources.yaml")
    assert {names(row[0])[0] for row in rows if row[1].text in (place, "both")} == set(keys)


def test_fields_of_a_collection():
    [sentence] = re.findall(r"The fields are ([^;]+);", CONFIGURATION.path.read_text())
    assert set(re.findall(r"`(\w+)`", sentence)) == set(TABLE_FIELDS)


def test_keys_of_desks():
    assert {names(row[0])[0] for row in CONFIGURATION.rows("Key", "desks.yaml")} == set(DESK_KEYS)


def test_profiles():
    rows = CONFIGURATION.rows("Profile", "Profiles")
    parameters = {name: p["parameters"] for name, p in shipped("settings.yaml")["profiles"].items()}
    assert {names(row[0])[0]: names(row[1]) + names(row[3]) for row in rows} == {
        name: [p["config_dir"], p["output_dir"]] for name, p in parameters.items()
    }


def test_project_parameters_and_their_defaults():
    rows = CONFIGURATION.rows("Parameter", "Profiles")
    assert {names(r[0])[0]: default(r[1]) for r in rows} == shipped("project.yaml")["parameters"]


def test_task_parameters_and_their_defaults():
    rows = CONFIGURATION.rows("Task", "Task parameters")
    documented = {("".join(names(row[0])), names(row[1])[0]): default(row[2]) for row in rows}
    assert documented == {
        ("" if key == "table" else name, key): value
        for path in ROOT.glob("tasks/*.yaml")
        for name, task in shipped(path)["tasks"].items()
        for key, value in task.get("parameters", {}).items()
    }


def test_parameters_that_the_code_reads_are_the_documented_ones():
    documented = {names(row[0])[0] for row in CONFIGURATION.rows("Parameter", "Profiles")}
    documented |= {names(row[1])[0] for row in CONFIGURATION.rows("Task", "Task parameters")}
    reading = r'(?:parameters\[|parameters\.get\(|stage\.number\(|stage\.choice\()"(\w+)"'
    assert read_by_the_code(reading) <= documented <= read_by_the_code(r'"(\w+)"')


def test_config_examples_on_every_page_are_accepted(tmp_path):
    (tmp_path / "subscriptions.opml").write_text(
        '<opml><body><outline xmlUrl="https://a.example/feed"/></body></opml>'
    )
    for block in (block for page in PAGES for block in page.blocks("yaml")):
        if block.startswith(("feeds:", "collections:")):
            (tmp_path / "sources.yaml").write_text(block)
            assert read_sources(tmp_path)
        elif block.startswith("desks:"):
            (tmp_path / "desks.yaml").write_text(block)
            assert all(parse_query(desk.match) for desk in read_desks(tmp_path))


def test_query_fields_and_examples():
    fields = [name for row in QUERIES.rows("Field", "Fields") for name in names(row[0])]
    assert {example.partition(":")[0] for example in fields} == set(FIELDS)
    words = [name for row in QUERIES.rows("Query", "Words and operators") for name in names(row[0])]
    setting = Setting({"hydrogen": "hydrogen"}, datetime.now(UTC))
    assert all(parse_query(example, (), setting) for example in fields + words)


def test_tables_have_exactly_the_documented_columns(sample):
    cells = {names(row[0])[0]: row[2] for row in TABLES.rows("Table or view", "Tables")}

    def documented(table):
        """A cell may say "those of `TABLE`, less `COLUMN`"."""
        listed = (documented(name) if name in cells else {name} for name in names(cells[table]))
        return set().union(*listed) - set(re.findall(r"less (\w+)", cells[table].text_content()))

    for table in cells:
        columns = sample.column("SELECT name FROM pragma_table_info(?)", table)
        assert documented(table) == set(columns), table


def test_every_log_and_model_is_named_and_no_other(sample):
    def public(tables):
        return {table for table in tables if re.fullmatch(r"(logs|dim|f)_\w+", table)}

    built = public(sample.column("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"))
    assert public(TABLES.spans()) == built
    for page in PAGES:
        assert public(page.spans()) - {"f_questions", "f_moods"} <= built, page.name


def ancestors(parents):
    found = {}
    for task in TopologicalSorter(parents).static_order():
        found[task] = {a for parent in parents.get(task, ()) for a in {parent, *found[parent]}}
    return found


def test_drawn_graph_has_every_task_in_the_order_that_sayn_finds(project):
    drawn = {}
    for line in ARCHITECTURE.blocks("mermaid")[0].splitlines()[1:]:
        for before, after in pairwise(re.findall(r"\w+", step) for step in line.split("-->")):
            for parent, task in product(before, after):
                drawn.setdefault(task, set()).add(parent)
    project.command("python", "-c", SAVE_GRAPH)
    assert ancestors(drawn) == ancestors(json.loads((project.folder / "graph.json").read_text()))
