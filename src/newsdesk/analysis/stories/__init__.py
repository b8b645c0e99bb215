"""Grouping headlines into stories. docs/stories.md describes the method."""
