"""The one query language of desks, search and preview."""
