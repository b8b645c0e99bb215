"""CSV, TSV and JSON Lines files as entries, streamed."""

from newsdesk.ingest.tables.columns import FIELDS
from newsdesk.ingest.tables.entries import table_entries, table_rows

__all__ = ["FIELDS", "table_entries", "table_rows"]
