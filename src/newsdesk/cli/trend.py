import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from newsdesk.cli import common
from newsdesk.cli.search import QueryCommand
from newsdesk.errors import NewsdeskError
from newsdesk.reading.session import reading_documents

if TYPE_CHECKING:
    from newsdesk.reading.trends import Coverage
    from newsdesk.render.trend_views import Trend


@click.command(cls=QueryCommand)
@click.argument("texts", metavar="QUERY...", nargs=-1, required=True)
@common.profile_option
@click.option("--by", type=click.Choice(["source", "country", "language"]), help="Split the rows.")
@click.option(
    "--per", type=click.Choice(["day", "week", "month"]), default="day", show_default=True
)
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
@click.option(
    "--chart",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw it, to a file that ends in .png or .svg.",
)
def trend(
    texts: tuple[str, ...],
    profile_name: str | None,
    by: str | None,
    per: str,
    as_json: bool,
    as_csv: bool,
    chart: Path | None,
) -> None:
    """Compare coverage over all history. Each argument is one query.

    \b
    Example: newsdesk trend hydrogen 'wind OR solar' --per week --chart energy.png
    """
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    if chart and chart.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter(f"{chart} must end in .png or .svg.", param_hint="--chart")

    from newsdesk.reading.trends import Coverage
    from newsdesk.reading.warnings import warnings_about
    from newsdesk.render.trend_views import trend_csv, trend_rows

    with reading_documents(common.announce_profile(profile_name)) as reader:
        queries = [reader.parse(text.strip()) for text in texts]
        for warning in (w for query in queries for w in warnings_about(query, reader)):
            click.echo(f"Warning: {warning}", err=True)
        coverage = Coverage(queries, reader, per)
        found = coverage.trend(by or "")
        if chart:
            _save_chart(found, chart)
        if as_json:
            common.print_json(trend_rows(found.table))
        elif as_csv:
            sys.stdout.buffer.write(trend_csv(found.table))
        else:
            _print_trend(found, coverage)


def _save_chart(found: "Trend", path: Path) -> None:
    from newsdesk.render.trend_chart import draw_trend

    if found.table.empty:
        raise NewsdeskError(f"{path}: nothing to draw, as no document has a date in that time.")
    path.write_bytes(draw_trend(found, path.suffix.lower()[1:]))


def _print_trend(found: "Trend", coverage: "Coverage") -> None:
    from newsdesk.render.trend_views import COLUMNS, trend_rows

    if found.table.empty:
        common.say("Nothing to count: no document has a date in that time.")
        return
    columns = [column for column in COLUMNS if found.by or column != "group"]
    rows = trend_rows(found.table)
    for row in rows:
        row["share"] = None if row["share"] is None else f"{row['share']:.2%}"
    common.print_table([columns, *([row[column] for column in columns] for row in rows)])
    sources = coverage.ranking("source")
    for query in found.queries:
        notes = [
            f"Peak: {peak.when}, {peak.in_story:,} of {peak.documents:,}: {peak.title}"
            for peak in found.peaks
            if peak.query == query
        ]
        if silent := list(sources.group[(sources["query"] == query) & (sources.documents == 0)]):
            notes.append(f"Published, and never matched: {', '.join(silent)}")
        if notes:
            common.say("\n  ".join([f"\n{query}", *notes]))
