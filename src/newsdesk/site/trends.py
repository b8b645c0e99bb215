"""The trend page, and its table and chart as files."""

from base64 import b64encode
from urllib.parse import urlencode

from newsdesk.errors import NewsdeskError
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.trends import Coverage
from newsdesk.reading.warnings import warnings_about
from newsdesk.render.trend_chart import NARROW, WIDE, draw_trend
from newsdesk.render.trend_views import trend_csv, trend_rows
from newsdesk.render.views import Page, Period
from newsdesk.site.visits import Download, Visit

MAX_QUERIES = 8
CHOICES = {"by": ("source", "country", "language"), "per": ("day", "week", "month")}
CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "png": "image/png", "svg": "image/svg+xml"}


def trend_page(reader: DocumentReader, visit: Visit) -> Page:
    texts = _texts(visit)
    boxes = [*texts, "", "", ""][: max(min(len(texts) + 1, MAX_QUERIES), len(texts), 3)]
    values: dict[str, object] = {"texts": texts, "boxes": boxes, "choices": CHOICES}
    values |= {"by": visit.text("by"), "per": visit.text("per"), "period": None}
    values |= {"error": None, "warnings": [], "trend": None}
    try:
        if texts:
            values |= _results(reader, visit)
    except NewsdeskError as error:
        values["error"] = str(error)
    return Page("trend", "trend.html", values)


def trend_file(reader: DocumentReader, visit: Visit) -> Download | Page:
    """The page answers instead where it has an error to explain, or nothing to draw."""
    kind = visit.parts["kind"]
    try:
        coverage = _coverage(reader, visit)
    except NewsdeskError:
        return trend_page(reader, visit)
    if kind == "csv":
        content = trend_csv(coverage.table(visit.text("by")))
    elif (trend := coverage.trend(visit.text("by"))).table.empty:
        return trend_page(reader, visit)
    else:
        content = draw_trend(trend, kind, NARROW if visit.text("narrow") else WIDE)
    return Download(content, CONTENT_TYPES[kind], f"trend.{kind}")


def _texts(visit: Visit) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, visit.fields.get("q", [])))))


def _coverage(reader: DocumentReader, visit: Visit) -> Coverage:
    if not 0 < len(_texts(visit)) <= MAX_QUERIES:
        raise NewsdeskError(f"This page compares 1 to {MAX_QUERIES} queries.")
    for name, allowed in CHOICES.items():
        if visit.text(name) not in ("", *allowed):
            raise NewsdeskError(f'"{name}" must be one of {", ".join(allowed)}.')
    return Coverage(list(map(reader.parse, _texts(visit))), reader, visit.text("per"))


def _results(reader: DocumentReader, visit: Visit) -> dict[str, object]:
    coverage, by = _coverage(reader, visit), visit.text("by")
    warnings = [w for text in _texts(visit) for w in warnings_about(reader.parse(text), reader)]
    trend = coverage.trend(by)
    if trend.table.empty:
        return {"warnings": warnings}

    def ranked(grouping: str) -> list[dict[str, object]]:
        rows = trend_rows(coverage.ranking(grouping))
        return [row | {"name": coverage.name(grouping, row["group"])} for row in rows]

    sources = ranked("source")
    return {
        "warnings": warnings,
        "trend": trend,
        "period": Period(trend.first_day, trend.last_day),
        "chart": b64encode(draw_trend(trend, "svg")).decode(),  # spares a second count
        "asked": urlencode({"q": trend.queries, "by": by, "per": trend.per}, doseq=True),
        "overall": {row["query"]: row for row in ranked("")},
        "groups": ranked(by) if by in ("country", "language") else sources,
        "silent": [row for row in sources if not row["documents"]],
    }
