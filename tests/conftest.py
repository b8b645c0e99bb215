import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from support import Project, Web

SLOW_FIXTURES = {"project", "sample", "test_data"}

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skip as a failure")


@pytest.hookimpl(tryfirst=True)  # before -m selects
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or item.path.parent.name == "cluster":
            item.add_marker("slow")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def test_data():
    """The folder of real, public data, which is kept outside the project."""
    if not os.environ.get("NEWSDESK_TEST_DATA"):
        pytest.skip("NEWSDESK_TEST_DATA is not set")
    return Path(os.environ["NEWSDESK_TEST_DATA"]).resolve()


@pytest.fixture
def project(tmp_path):
    """A fresh project whose prod profile lists no sources, and which downloads no model."""
    return Project(tmp_path / "project").without_sentence_model()


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A project after one run of the sample. Tests only read it."""
    project = Project(tmp_path_factory.mktemp("sample") / "project", profile="dev")
    project.first_run = project.sayn()
    return project


@pytest.fixture
def web():
    with Web() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
