"""The database: all SQL that is not in the project's sql/ folder."""
