"""Keeping a table of results for each document, on this machine or on Spark."""

from collections.abc import Mapping, Sequence

from newsdesk.engines.local import is_portable
from newsdesk.graph.stage import Analyse, Prepare, Stage, as_they_are
from newsdesk.store.results import ResultTable


def keep_results(
    stage: Stage,
    analyse: Analyse,
    into: str,
    columns: Mapping[str, str] | None = None,
    *,
    prepare: Prepare = as_they_are,
    notify: Sequence[str] = ("site",),
    settings: object = None,
    parallel: bool = True,
) -> None:
    """Keep the table `into` filled with the rows that `analyse` gives for each document."""
    table = ResultTable(stage.db, into, columns)
    queue = stage.queue(into, columns, settings, reset=table.reset, everything=table.is_missing())
    if stage.profile.engine == "spark" and len(queue) and is_portable(analyse):
        from newsdesk.graph.on_spark import drain_on_spark

        drain_on_spark(stage, queue, into, prepare, analyse, notify)
    else:
        stage.drain(
            queue, analyse, table.replace, prepare=prepare, notify=notify, parallel=parallel
        )
