"""The manual's pages, read with a Markdown parser."""

import re
from functools import cached_property

from lxml import html
from markdown_it import MarkdownIt

from support import ROOT


class Page:
    def __init__(self, name):
        self.name = name
        self.path = ROOT / name

    @cached_property
    def tree(self):
        markdown = MarkdownIt("commonmark").enable("table")
        return html.fragment_fromstring(markdown.render(self.path.read_text()), "div")

    def blocks(self, language):
        return [code.text for code in self.tree.xpath(f"pre/code[@class='language-{language}']")]

    def spans(self):
        return self.tree.xpath(".//code[not(parent::pre)]/text()")

    def links(self):
        return self.tree.xpath(".//a/@href | .//img/@src")

    def anchors(self):
        """As GitHub derives them from headings."""
        headings = (h.text_content().lower() for h in self.tree.iter("h1", "h2", "h3", "h4"))
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    def rows(self, first_column, under):
        """The cells of the table with that first column, under that heading."""
        found = self.tree.xpath(
            "table[thead/tr/th[1] = $column]"
            "[preceding-sibling::*[self::h1 or self::h2 or self::h3][1] = $heading]/tbody/tr",
            column=first_column,
            heading=under,
        )
        assert found, f"{self.name} has no table of {first_column} under {under}"
        return found


def names(cell):
    """What a cell sets as code, outside its remarks in parentheses."""
    found, depth = [], (cell.text or "").count("(")
    for child in cell:
        found += [code.text for code in child.iter("code") if not depth]
        depth += (child.tail or "").count("(") - (child.tail or "").count(")")
    return found


README = Page("README.md")
PAGES = [README, Page("CHANGELOG.md"), Page("CONTRIBUTING.md"), Page("sample/README.md")]
PAGES += [Page(f"docs/{path.name}") for path in sorted(ROOT.glob("docs/*.md"))]
