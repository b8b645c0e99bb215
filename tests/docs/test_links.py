import re
from urllib.parse import urlsplit

import pytest

from support import ROOT

from .pages import PAGES, README, Page, names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_lead_somewhere(page):
    for link in map(urlsplit, page.links()):
        if not link.scheme:
            target = page.path.parent / link.path if link.path else page.path
            assert target.exists(), link.geturl()
            assert not link.fragment or link.fragment in Page(target).anchors(), link.geturl()


def test_readme_links_every_page():
    assert {page.name for page in PAGES if page is not README} <= set(README.links())


def test_pages_that_comments_and_messages_name_exist():
    patterns = "*.yaml", "*/*.yaml", "python/*.py", "sql/*.sql", "src/**/*.py"
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        for name in re.findall(r"\bdocs/\w+\.md", path.read_text()):
            assert (ROOT / name).exists(), path


def test_source_files_that_the_guides_name_exist():
    architecture, extending = Page("docs/architecture.md"), Page("docs/extending.md")
    rows = architecture.rows("Step", "One document, from fetch to page")
    rows += extending.rows("To add", "Changing newsdesk itself")
    for name in (name for row in rows for name in names(row[1]) if "/" in name):
        assert (ROOT / name).exists() or (ROOT / "src/newsdesk" / name).exists(), name
