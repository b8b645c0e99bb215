import re
import shlex

import pytest
from click.testing import CliRunner
from sayn.cli import cli as sayn

from newsdesk.cli import main
from support import ROOT

from .pages import PAGES, Page

ROWS = Page("docs/commands.md").rows("Command", "newsdesk")
PROGRAMS = {"newsdesk": main, "sayn": sayn}
OPTION = re.compile(r"(?<!\S)--?[a-z][\w-]*")


def options(command):
    return {name for p in command.params for name in p.opts if name.startswith("-")}


def test_every_command_is_documented_and_no_other():
    assert {row[0].text_content().split()[1] for row in ROWS} == set(main.commands)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0].text_content().split()[1])
def test_every_option_is_documented_and_no_other(row):
    command = main.commands[row[0].text_content().split()[1]]
    documented = set(OPTION.findall(" ".join(row.xpath(".//code/text()"))))
    assert documented - {"-p"} == options(command) - {"-p", "--profile"}


@pytest.mark.parametrize("name", main.commands)
def test_help_has_an_example_that_parses(name):
    shown = CliRunner().invoke(main, [name, "--help"]).output.partition("Example:")[2]
    examples = re.findall(rf"newsdesk {name}\b([^&\n]*)", shown)
    assert examples
    for arguments in examples:
        main.commands[name].make_context(name, shlex.split(arguments))


def test_list_of_commands_cuts_no_description_short():
    assert "...\n" not in CliRunner().invoke(main, ["--help"]).output.partition("Commands:")[2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_options_and_make_targets_on_any_page_exist(page):
    lines = "\n".join(page.spans() + page.blocks("sh") + page.blocks("console"))
    start = r"(?:^|&& |\$ )"
    for program, name, rest in re.findall(rf"(?m){start}(newsdesk|sayn) (\w\S*)([^#&'\n]*)", lines):
        assert name in PROGRAMS[program].commands, f"{program} {name}"
        assert set(OPTION.findall(rest)) <= options(PROGRAMS[program].commands[name]), rest
    targets = re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text())
    assert set(re.findall(rf"(?m){start}make ([a-z]+)", lines)) <= set(targets)
