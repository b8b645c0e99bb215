"""A trend as a picture: counts and shares, with the story behind each peak."""

import io
import threading
import warnings
from collections.abc import Iterable
from itertools import count
from math import ceil
from textwrap import wrap
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.lines import Line2D

from newsdesk.controls import without_controls
from newsdesk.phrasing import lead
from newsdesk.render.fonts import font_for
from newsdesk.render.pages import NOT_XML, period_in_words
from newsdesk.render.trend_views import Trend
from newsdesk.render.views import Period

# After Okabe and Ito's palette, which people with colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333", "#56b4e9", "#8c6d31")
DASHES = ("-", "--", ":", "-.")
INK, FAINT, RULE = "#1d1c1a", "#6b665c", "#e2ded5"
WIDE, NARROW, MARGIN, LINE = 10.0, 4.2, 0.25, 0.2  # inches
CHARACTERS_PER_INCH = 13.5  # at 9 points
BADGE = 0.16  # inches across the number of a peak
MAX_DOTTED = 45  # periods
SHARES = {
    "": "Share of all that was published",
    "source": "Share of all that the source published",
    "country": "Share of all news of the country",
    "language": "Share of all in the language",
}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a headline with two dollar signs is no formula
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "newsdesk",
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "ytick.left": False,
}
_DRAWING = threading.Lock()  # matplotlib's settings are shared by all threads


def draw_trend(trend: Trend, file_format: str, width: float = WIDE) -> bytes:
    """As `png` or `svg`."""
    texts = [*trend.queries, *trend.names.values(), *(peak.title for peak in trend.peaks)]
    file = io.BytesIO()
    with _DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        with matplotlib.rc_context({**STYLE, "font.family": _families(texts)}):
            figure = _Sheet(trend, width).finished()
            figure.savefig(file, format=file_format, dpi=160, metadata={"Date": None})
    return file.getvalue()


class _Sheet:
    """Laid out from the top down in inches, which is much quicker than a layout engine."""

    def __init__(self, trend: Trend, width: float) -> None:
        self.trend, self.width = trend, width
        self.figure = Figure(figsize=(width, 1), facecolor="white")
        self.depth = MARGIN
        self.placed: list[tuple[Any, tuple[float, ...]]] = []
        self.groups = list(trend.lines.index.unique("group"))
        self.periods = list(trend.lines.index.unique("period"))
        self.times = np.array(self.periods, dtype="datetime64[D]")

    def finished(self) -> Figure:
        trend = self.trend
        self._write("Coverage of " + lead(", ".join(trend.queries), 110), size=14, weight="bold")
        days = period_in_words(Period(trend.first_day, trend.last_day))
        self._write(f"{days}, per {trend.per}{self._which_groups()}", color=FAINT)
        if trend.by:
            self._legend([trend.names[group] for group in self.groups])
            for query in trend.queries:
                self.depth += LINE / 2
                self._write(lead(query, 110), size=11, weight="bold")
                lines = [trend.lines.loc[query].loc[group] for group in self.groups]
                self._panels(lines, side_by_side=self.width >= WIDE)
        else:
            self._legend(trend.queries)
            counts = self._panels([trend.lines.loc[query] for query in trend.queries], False)
            self._peaks(counts)
        self.depth += LINE / 2
        self._write(
            "Undated documents are left out. Where a line breaks, nothing was collected or, "
            "for a share, nothing was published.",
            size=8,
            color=FAINT,
        )
        height = self.depth + MARGIN
        self.figure.set_size_inches(self.width, height)
        for artist, (left, bottom, *size) in self.placed:
            box = (left / self.width, 1 - bottom / height)
            box_size = (size[0] / self.width, size[1] / height) if size else ()
            artist.set_position((*box, *box_size))
        return self.figure

    def _which_groups(self) -> str:
        shown, known = len(self.groups), len(self.trend.names)
        some = f": the {shown} of {known} with the most matches" if known > shown else ""
        return f", by {self.trend.by}{some}" if self.trend.by else ""

    def _write(self, text: str, left: float = MARGIN, size: float = 9, **style: Any) -> None:
        room = (self.width - left - MARGIN) * CHARACTERS_PER_INCH * 9 / size
        for line in wrap(_plain(text), int(room * (0.88 if "weight" in style else 1))):
            self.depth += LINE * size / 9
            self._place(line, left, size=size, **style)

    def _place(self, text: str, left: float, **style: Any) -> None:
        self.placed.append((self.figure.text(0, 0, text, **style), (left, self.depth - 0.05)))

    def _legend(self, labels: list[str]) -> None:
        left, room = MARGIN, self.width - 2 * MARGIN
        self.depth += 1.5 * LINE
        for number, label in enumerate(labels):
            text = lead(_plain(label), int((room - 0.5) * CHARACTERS_PER_INCH))
            needed = 0.55 + (len(text) + len(text.encode())) / 2 / CHARACTERS_PER_INCH
            if left > MARGIN and left + needed > MARGIN + room:
                left, self.depth = MARGIN, self.depth + LINE
            stroke = ("━━", "╍╍", "┅┅", "━╸")[number // len(COLOURS) % len(DASHES)]
            self._place(stroke, left, color=_pen(number)["color"], family="DejaVu Sans Mono")
            self._place(text, left + 0.22)
            left += needed

    def _panels(self, lines: list[pd.DataFrame], side_by_side: bool) -> Axes:
        """Returns the one with the counts."""
        width = (self.width - 2 * MARGIN) / (2 if side_by_side else 1)
        height = 1.6 if self.trend.by or self.width < WIDE else 2.1
        titles = {"documents": f"Documents per {self.trend.per}", "share": SHARES[self.trend.by]}
        top, panels = self.depth, []
        for number, (column, title) in enumerate(titles.items()):
            left = MARGIN + width * number * side_by_side
            self.depth = (top if side_by_side else self.depth) + 1.5 * LINE
            self._place(title, left, weight="bold", color=FAINT)
            self.depth += 0.1 + height
            axes = self.figure.add_axes((0, 0, 1, 1))
            self.placed.append((axes, (left + 0.5, self.depth, width - 0.7, height)))
            self._plot(axes, [line[column] for line in lines], column, width)
            self.depth += 1.6 * LINE
            panels.append(axes)
        return panels[0]

    def _plot(self, axes: Axes, lines: list[pd.Series], column: str, width: float) -> None:
        x = self.times.astype(int)
        for number, line in enumerate(lines):
            known = line.notna()
            alone = known & ~known.shift(1, fill_value=False) & ~known.shift(-1, fill_value=False)
            dotted = (known if len(x) <= MAX_DOTTED else alone).tolist()
            style = {"marker": "o", "markersize": 3, "markevery": dotted, "clip_on": False}
            axes.add_line(Line2D(x, line.to_numpy(), linewidth=1.4, **style, **_pen(number)))
        highest = pd.concat(lines).fillna(0).max()
        if column == "share":
            axes.set_ylim(0, min(1, 1.08 * highest) or 1)
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        else:
            axes.set_ylim(0, 1.16 * highest or 1)  # with room for a peak's number
            axes.yaxis.set_major_formatter("{x:,.0f}")
        steps = [1, 2, 5, 10]
        axes.yaxis.set_major_locator(ticker.MaxNLocator(5, steps=steps, integer=column != "share"))
        axes.grid(axis="y", color=RULE, linewidth=0.7)
        axes.set_axisbelow(True)
        room = max((x[-1] - x[0]) / 60, 0.5)
        axes.set_xlim(x[0] - room, x[-1] + room)
        axes.set_xticks(*_ticks(self.times, self.trend.per, width - 0.7))

    def _peaks(self, axes: Axes) -> None:
        if self.trend.peaks:
            self.depth += LINE / 2
            self._write("The largest story at each peak", weight="bold", color=FAINT)
        axes_inches = next(box[2:] for artist, box in self.placed if artist is axes)
        taken: list[Any] = []
        for number, peak in enumerate(self.trend.peaks, 1):
            colour = _pen(self.trend.queries.index(peak.query))["color"]
            badge: dict[str, Any] = {"size": 7, "weight": "bold", "color": "white", "ha": "center"}
            badge["bbox"] = {"boxstyle": "circle,pad=0.2", "facecolor": colour, "linewidth": 0}
            x = float(self.times[self.periods.index(peak.period)].astype(int))
            spot = axes.transLimits.transform((x, peak.documents)) * axes_inches
            shift = next(s for s in count(0, BADGE) if _is_free(np.add(spot, (0, s)), taken))
            taken.append(np.add(spot, (0, shift)))
            place = (x, peak.documents)
            axes.annotate(
                str(number), place, (0, 6 + 72 * shift), textcoords="offset points", **badge
            )
            self.depth += LINE
            self._place(str(number), MARGIN + 0.08, **badge)
            self.depth -= LINE
            part = f"{peak.in_story:,} of {peak.documents:,} documents"
            self._write(f"{peak.when}: {lead(peak.title, 100)} ({part})", MARGIN + 0.25)


def _ticks(times: Any, per: str, inches: float) -> tuple[list[int], list[str]]:
    """Starts of years or months where there are enough of them, or else the periods themselves."""
    first, last = times[0], times[-1]
    for unit, form, apart, steps in (("Y", "%Y", 0.55, ()), ("M", "%b %Y", 0.85, (1, 2, 3, 6, 12))):
        starts = np.arange(first.astype(f"M8[{unit}]"), last.astype(f"M8[{unit}]") + 1)
        starts = starts[starts.astype("M8[D]") >= first]
        if len(starts) >= (4 if unit == "Y" else 1 if per == "month" else 3):
            least = ceil(len(starts) * apart / inches)
            step = next((step for step in steps if step >= least), least)
            days = starts[starts.astype(int) % step == 0].astype("M8[D]")
            return days.astype(int).tolist(), [f"{day:{form}}" for day in days.tolist()]
    days = times[:: ceil(len(times) * 1.1 / inches)]
    return days.astype(int).tolist(), [f"{day.day} {day:%b %Y}" for day in days.tolist()]


def _is_free(spot: Any, taken: list[Any]) -> bool:
    return all(np.hypot(*(spot - other)) >= BADGE for other in taken)


def _pen(number: int) -> dict[str, Any]:
    rounds, place = divmod(number, len(COLOURS))
    return {"color": COLOURS[place], "linestyle": DASHES[rounds % len(DASHES)]}


def _plain(text: str) -> str:
    return " ".join(NOT_XML.sub("", without_controls(text)).split())


def _families(texts: Iterable[str]) -> list[str]:
    """The usual font, then installed ones for the scripts that it lacks."""
    usual = FT2Font(font_manager.findfont("DejaVu Sans"))
    lacking = {
        c for text in texts for c in text if c.isalpha() and not usual.get_char_index(ord(c))
    }
    known = {font.fname for font in font_manager.fontManager.ttflist}
    families = []
    for path in sorted(set(filter(None, map(font_for, lacking)))):
        if str(path) not in known:
            font_manager.fontManager.addfont(path)
        families.append(FT2Font(str(path)).family_name)
    return ["DejaVu Sans", *families, "sans-serif"]
