"""Coverage over time: each query's hits beside all that was published."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache, cached_property

import pandas as pd

from newsdesk import clock
from newsdesk.engines.local import batched
from newsdesk.errors import NewsdeskError
from newsdesk.query.nodes import Query
from newsdesk.query.periods import allows_day
from newsdesk.reading.documents import DocumentReader
from newsdesk.reading.matching import Candidate, Matcher
from newsdesk.reading.peaks import explained_peak, peak_periods
from newsdesk.render.trend_views import COLUMNS, Peak, Trend
from newsdesk.store import trends as store

MOST_DAYS = {"day": 92, "week": 1100}  # of history for which the page chooses each by itself
CHART_GROUPS = 6
BATCH_SIZE = 1_000
COUNTS = ["documents", "total"]


class Coverage:
    """Finds each query's hits once, for any number of tables. An empty `per` suits the span."""

    def __init__(self, queries: Sequence[Query], reader: DocumentReader, per: str = "") -> None:
        if not reader.db.columns("nd_search_index"):
            run = reader.db.profile.command("sayn run")
            raise NewsdeskError(f"Nothing is indexed yet. Run {run} first.")
        self.reader, self.db = reader, reader.db
        distinct = {query.text: query for query in queries}
        self._hits = {text: _hits(query, reader) for text, query in distinct.items()}
        self._totals = cache(self._read_totals)
        self._daily = cache(self._count_days)
        known = set(self._totals("").day)
        #: The days that each query asks about: its `after:` and `before:` leave out the others.
        self._days = {
            text: {day for day in known if allows_day(query.root, day) is not False}
            | {day for _, _, day in self._hits[text] if day in known}
            for text, query in distinct.items()
        }
        days = set().union(*self._days.values())
        self.first_day, self.last_day = min(days, default=""), max(days, default="")
        span = _days_between(self.first_day, self.last_day) if days else []
        self.per = per or next((p for p, most in MOST_DAYS.items() if len(span) <= most), "month")
        self._period_of = {day: _first_day(day, self.per) for day in span}
        self._periods = list(dict.fromkeys(self._period_of.values()))

    def table(self, by: str = "") -> pd.DataFrame:
        """One row per query, group and period in which the group published or was followed."""
        return _summed(self._daily(by), ["query", "group", "period"])[COLUMNS]

    def ranking(self, by: str) -> pd.DataFrame:
        """One row per query and group that published, the most hits first."""
        whole = _summed(self._daily(by), ["query", "group"])
        order = {"by": ["query", *COUNTS], "ascending": [True, False, False], "kind": "stable"}
        return whole[whole.total > 0].sort_values(**order)

    def trend(self, by: str = "") -> Trend:
        table = self.table(by)
        sums = table.groupby("group")[COUNTS].sum().sort_values(COUNTS, ascending=False)
        names = {group: self.name(by, group) for group in sums.index}
        lines = self._lines(table, by, list(sums.index[:CHART_GROUPS]))
        days = (self.first_day, self.last_day)
        return Trend(list(self._hits), by, self.per, table, lines, names, self._peaks(), *days)

    def name(self, by: str, group: str) -> str:
        if by == "country":
            from newsdesk.analysis.countries.names import country_name

            return country_name(group)
        if by == "language":
            from babel import Locale

            return str(Locale("en").languages.get(group, group))
        return self._outlets[group] if by else "All sources"

    @cached_property
    def _outlets(self) -> dict[str, str]:
        """Two feeds of one outlet are told apart by their names."""
        titles = {
            source: self.reader.outlet(source) for source in self._daily("source").group.unique()
        }
        uses = Counter(titles.values())
        return {s: f"{title} ({s})" if uses[title] > 1 else title for s, title in titles.items()}

    def _read_totals(self, by: str) -> pd.DataFrame:
        totals = pd.DataFrame(store.daily_totals(self.db, by), columns=["group", "day", "total"])
        # A date that lies ahead was taken under a wrong clock.
        latest = clock.local_day(clock.shifted(clock.now(), days=1), self.reader.zone)
        return totals[totals.day <= latest]

    def _count_days(self, by: str) -> pd.DataFrame:
        totals = self._totals(by)
        if by in ("", "source"):  # on a day that was followed, nothing published is a true zero
            followed = self._followed if by else self._followed.assign(group="")
            totals = pd.concat([totals, followed.assign(total=0)]).drop_duplicates(["group", "day"])
        parts = []
        for text, hits in self._hits.items():
            rows = store.daily_hits(self.db, by, [hit[0] for hit in hits])
            found = pd.DataFrame(rows, columns=["group", "day", "documents"], dtype=object)
            days = self._days[text]
            asked = totals.day.isin(days) | (
                (totals.total == 0) & totals.day.between(min(days or {""}), max(days or {""}))
            )
            keyed = totals[asked].astype({"group": object, "day": object})
            parts.append(keyed.merge(found, how="left", on=["group", "day"]).assign(query=text))
        daily = pd.concat(parts, ignore_index=True)
        return daily.assign(
            query=pd.Categorical(daily["query"], list(self._hits)),  # sorts as they were given
            period=daily.day.map(self._period_of),
            documents=daily.documents.astype(float).fillna(0).astype(int),
            total=daily.total.astype(int),
        )

    @cached_property
    def _followed(self) -> pd.DataFrame:
        """Each feed and day on which it was being collected."""
        days = [
            (source, day)
            for source, *span in store.followed_spans(self.db)
            for day in _days_between(*(clock.local_day(time, self.reader.zone) for time in span))
            if day in self._period_of
        ]
        return pd.DataFrame(days, columns=["group", "day"])

    def _lines(self, table: pd.DataFrame, by: str, groups: list[str]) -> pd.DataFrame:
        keys = ["query", "group", "period"]
        grid = pd.MultiIndex.from_product([list(self._hits), groups, self._periods], names=keys)
        lines = table.astype({"query": object}).set_index(keys).reindex(grid)
        if by in ("country", "language"):  # nothing about Peru is no gap in the collecting
            overall = self.table().astype({"query": object}).set_index(["query", "period"])
            collected = grid.droplevel("group").isin(overall.index)
            lines.loc[collected & lines.documents.isna(), "documents"] = 0
        return lines[["documents", "share"]].astype(float)

    def _peaks(self) -> list[Peak]:
        overall, peaks = self.table(), []
        for text, hits in self._hits.items():
            own = overall[overall["query"] == text].set_index("period").documents
            for period in peak_periods(own.reindex(self._periods)):
                within = [hit for hit in hits if self._period_of.get(hit[2]) == period]
                count = int(own[period])
                peaks.append(explained_peak(self.reader, text, period, self.per, count, within))
        return list(filter(None, peaks))


def _hits(query: Query, reader: DocumentReader) -> list[Candidate]:
    matcher = Matcher(query, reader)
    candidates = [row for row in matcher.candidates() if row[2]]
    if matcher.is_exact:
        return candidates
    matched = {
        hit.shown.document.canonical_id
        for batch in batched(candidates, BATCH_SIZE)
        for hit in matcher.hits(batch, reader.copies(row[1] for row in batch))
    }
    return [row for row in candidates if row[1] in matched]


def _summed(daily: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    table = daily.groupby(keys, observed=True)[COUNTS].sum().reset_index()
    return table.assign(share=table.documents / table.total.where(table.total > 0))


def _days_between(first: str, last: str) -> list[str]:
    start, end = (date.fromisoformat(day).toordinal() for day in (first, last))
    return [date.fromordinal(number).isoformat() for number in range(start, end + 1)]


def _first_day(day: str, per: str) -> str:
    if per == "week":
        return clock.add_days(day, -date.fromisoformat(day).weekday())
    return day[:8] + "01" if per == "month" else day
