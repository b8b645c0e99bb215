"""What the code imports is declared, and what is declared is pinned."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [line for lines in PROJECT.get("optional-dependencies", {}).values() for line in lines]


def names(requirements):
    found = (re.match(r"\w[\w.-]*", line) for line in requirements)
    return {re.sub(r"[._]", "-", name[0].lower()) for name in found if name}


def imported_modules():
    for file in (*ROOT.glob("src/**/*.py"), *ROOT.glob("python/*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    declared, installed = names(PROJECT["dependencies"] + EXTRAS), packages_distributions()
    modules = set(imported_modules()) - sys.stdlib_module_names - {"newsdesk"}
    # A module that is not installed belongs to an extra, and cannot be traced to its package.
    assert {m for m in modules & set(installed) if not names(installed[m]) & declared} == set()


def test_every_declared_package_is_pinned():
    pinned = names((ROOT / "requirements.txt").read_text().splitlines())
    assert names(PROJECT["dependencies"]) - pinned == set()
