"""What a trend is counted from: the models' daily totals, the hits, and the record of polls."""

from newsdesk.store.database import Database, Row
from newsdesk.store.model import built_columns

#: The model that holds each grouping's totals. The empty one stands for no grouping.
TOTALS = {
    "": "f_document_days",
    "source": "f_source_days",
    "country": "f_country_days",
    "language": "f_language_days",
}
_ANSWERED = "outcome IN ('read', 'not_modified') AND http_status IS NOT NULL"


def daily_totals(db: Database, by: str) -> list[Row]:
    """Rows of (group, day, documents)."""
    built_columns(db, TOTALS[by])
    group = by or "''"
    return db.rows(f"SELECT {group}, day, documents FROM {{{TOTALS[by]}}}")


def daily_hits(db: Database, by: str, document_ids: list[int]) -> list[Row]:
    """As `daily_totals`, of these documents. Copies count as they do in those models."""
    counted = "*" if by == "source" else "DISTINCT canonical_id"
    countries = " JOIN {f_document_countries} USING (document_id)" if by == "country" else ""
    group = by or "''"
    return db.rows(
        f"SELECT {group}, day, COUNT({counted}) FROM {{nd_search_documents}}{countries}"
        f" WHERE document_id IN (?...) AND dated = 1 GROUP BY day{by and ', '}{by}",
        document_ids,
    )


def dated_among(db: Database, document_ids: list[int]) -> set[int]:
    sql = "SELECT document_id FROM {nd_search_documents} WHERE document_id IN (?...) AND dated = 1"
    return set(db.column(sql, document_ids))


def followed_spans(db: Database) -> list[tuple[str, str, str]]:
    """Each (source, from, to) in which a feed was polled and no entry can have slipped past.

    A span ends where the next reply shared no entry with what was known.
    """
    ends = db.rows(
        "SELECT source_id, name,"
        f" (SELECT fetched FROM {{logs_fetches}} WHERE source_id = s.source_id AND {_ANSWERED}"
        "   ORDER BY fetch_id LIMIT 1),"
        f" (SELECT fetched FROM {{logs_fetches}} WHERE source_id = s.source_id AND {_ANSWERED}"
        "   ORDER BY fetch_id DESC LIMIT 1)"
        " FROM {nd_sources} AS s WHERE is_feed = 1"
    )
    breaks = db.rows(
        "SELECT source_id,"
        f" (SELECT fetched FROM {{logs_fetches}} WHERE source_id = f.source_id AND {_ANSWERED}"
        "   AND fetch_id < f.fetch_id ORDER BY fetch_id DESC LIMIT 1), fetched"
        f" FROM {{logs_fetches}} AS f WHERE new > 0 AND unchanged + edited = 0 AND {_ANSWERED}"
        " ORDER BY fetch_id"
    )
    start = {source_id: first for source_id, _, first, _ in ends if first}
    names = {source_id: name for source_id, name, _, _ in ends}
    spans = []
    for source_id, before, after in breaks:
        if before and source_id in start:
            spans.append((names[source_id], start[source_id], before))
            start[source_id] = after
    return spans + [(name, start[id_], last) for id_, name, _, last in ends if last]
