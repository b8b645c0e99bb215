"""CSV, TSV and JSON Lines files as entries, streamed."""

from newsdesk.ingest.tables.columns import FIELDS
from newsdesk.ingest.tables.entries import read_table

__all__ = ["FIELDS", "read_table"]
