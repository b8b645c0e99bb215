import io
import sys
from itertools import islice
from typing import TYPE_CHECKING

import click

from newsdesk.cli import common
from newsdesk.reading.session import reading_documents
from newsdesk.records import SUBJECT

if TYPE_CHECKING:
    from newsdesk.reading.search import HitCounts

SCREEN_LIMIT = 20


class QueryCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`-word` belongs to the query. A space in front keeps click from taking it for options."""
        is_negation = [a.startswith("-") and not a.startswith("--") and a != "-p" for a in args]
        return super().parse_args(
            ctx, [" " * minus + a for minus, a in zip(is_negation, args, strict=True)]
        )


@click.command(cls=QueryCommand)
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@common.profile_option
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
@click.option(
    "--limit", type=click.IntRange(min=1), help="By default 20, or all with --json or --csv."
)
@click.option(
    "--order", type=click.Choice(["newest", "relevance"]), default="newest", show_default=True
)
def search(
    words: tuple[str, ...],
    profile_name: str | None,
    as_json: bool,
    as_csv: bool,
    limit: int | None,
    order: str,
) -> None:
    """Search all history. This is also the preview of a desk's rule.

    \b
    Example: newsdesk search 'country:Brazil "green hydrogen" -stocks'
    """
    from newsdesk.reading.hit_rows import hit_rows, write_hits
    from newsdesk.reading.search import Search
    from newsdesk.reading.warnings import warnings_about

    profile = common.announce_profile(profile_name)
    with reading_documents(profile) as reader:
        query = reader.parse(" ".join(words).strip())
        for warning in warnings_about(query, reader):
            click.echo(f"Warning: {warning}", err=True)
        found = Search(query, reader)
        hits = islice(found.hits(order), limit or (None if as_json or as_csv else SCREEN_LIMIT))
        if as_json:
            common.print_json(list(hit_rows(reader, hits)))
        elif as_csv:
            output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="", write_through=True)
            write_hits(output, reader, hits)
            output.detach()
        else:
            for hit in hits:
                headline = reader.headline(hit.shown)
                day = headline.day if headline.dated else "undated"
                common.say(f"{day:10}  {headline.source}  {headline.title}")
                why = hit.reason.in_full(headline.title)
                label = "why" if hit.relevance >= SUBJECT else "mention"
                for line in filter(None, [headline.link, why and f"{label}: {why}"]):
                    common.say(f"            {line}")
            _print_overview(found.counts())


def _print_overview(overview: "HitCounts") -> None:
    common.say(f"\n{overview.total}.")
    if days := {day: count for day, count in overview.per_day.items() if count}:
        common.say(f"Hits per day, {min(overview.per_day)} to {max(overview.per_day)}:")
        for day, count in days.items():
            common.say(f"{day} {count:>6}  {'#' * -(-40 * count // max(days.values()))}")
