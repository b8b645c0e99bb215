"""CSV, TSV, JSON, JSON Lines and .xlsx files as entries, streamed."""

from newsdesk.ingest.tables.columns import FIELDS
from newsdesk.ingest.tables.entries import column_advice, table_entries, table_rows

__all__ = ["FIELDS", "column_advice", "table_entries", "table_rows"]
