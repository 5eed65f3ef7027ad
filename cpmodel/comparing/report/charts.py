"""A comparison's two charts, which show the report's times on one logarithmic axis.

The *cactus plot* sorts each solver's times on their own, so its line shows how many puzzles that
solver proves within any time: lower and longer is better. The chart by *givens* keeps the puzzles
in place, so it shows where the lines cross.
"""

import colorsys
import math
import re
import textwrap
from random import Random
from typing import Any

from cpmodel.comparing.measurements import SolverInfo
from cpmodel.comparing.times import Times, grouped_by_givens, mean_seconds
from cpmodel.output.charts import BLUE, VERMILION, Axes, Figure, chart_text, tidy, time_label
from cpmodel.output.console import printable
from cpmodel.output.tables import shortened

# The colour and marker of each of our solvers. The colours are from the palettes of Okabe and Ito,
# and of Paul Tol, which are made for colour-blind readers.
LOOKS = {
    "cp": (BLUE, "o"),
    "cp:boolean": ("#56b4e9", "P"),
    "cp:integer": ("#332288", "X"),
    "cp:reduced": ("#999999", "p"),
    "cp:untuned": ("#000000", "h"),
    "dfs": ("#009e73", "D"),
    "dfs:bound": ("#117733", "d"),
    "dfs:classic": (VERMILION, "s"),
    "dfs:fewest": ("#e69f00", "^"),
    "dfs:propagate": ("#cc79a7", "v"),
    "dfs:ceiling": ("#882255", "*"),
}
# For other solvers. The hues, in degrees, keep away from those of cp, dfs and dfs:classic.
OTHER_HUES = [*range(45, 105), *range(250, 355)]
OTHER_MARKERS = "<>^vsoDPX*"

# In inches.
PANEL_WIDTH = 4.0
LEGEND_WIDTH = 2.0
HEIGHT = 3.8
LEGEND_LINE = 0.22

MOST_MARKERS = 60  # on one line of the cactus plot
MOST_TICKS = 12  # on the axis of givens

# In characters, for a name in the legend.
LONGEST_NAME = 240
LONGEST_UNBROKEN_NAME = 24
LABEL_WIDTH = 32

Styles = dict[str, dict[str, Any]]  # matplotlib's options for each solver's line


def comparison_chart(times: Times, chart: str = "both") -> Figure:
    """Return a figure with the chart that is named: "cactus", "givens" or "both"."""
    painters = {
        "both": [draw_cactus, draw_by_givens],
        "cactus": [draw_cactus],
        "givens": [draw_by_givens],
    }[chart]
    width = LEGEND_WIDTH + PANEL_WIDTH * len(painters)
    figure = Figure(figsize=(width, HEIGHT), layout="constrained")
    (panels,) = figure.subplots(1, len(painters), sharey=True, squeeze=False)

    styles = line_styles(times.measured.names)
    set_time_axis(panels[0], times)
    for paint, axes in zip(painters, panels):
        paint(axes, times, styles)
        if shows_limit(times):
            axes.axhline(times.measured.setup.time_limit, color="grey", linestyle=":", linewidth=1)
        tidy(axes)
    add_legend(figure, times, styles)
    return figure


def line_styles(names: list[str]) -> Styles:
    """Return each solver's style. Its colour depends only on its name, so it never changes.

    A name that is not ours seeds a random colour. Two of those may be alike, so such lines are
    dashed, and each has a marker of its own.
    """
    styles: Styles = {}
    taken = {LOOKS[name][1] for name in names if name in LOOKS}
    for name in names:
        if name in LOOKS:
            colour, marker = LOOKS[name]
            styles[name] = {"color": colour, "marker": marker, "markersize": 5}
            continue
        random = Random(printable(name))
        hue = random.choice(OTHER_HUES) / 360
        rgb = colorsys.hls_to_rgb(hue, l=random.uniform(0.25, 0.5), s=0.75)
        markers = random.sample(OTHER_MARKERS, len(OTHER_MARKERS))
        marker = min(markers, key=lambda marker: marker in taken)  # the first that is free
        taken.add(marker)
        styles[name] = {"color": rgb, "marker": marker, "markersize": 5, "linestyle": "--"}
    return styles


def draw_cactus(axes: Axes, times: Times, styles: Styles) -> None:
    """Draw each solver's times in rising order. Its line ends short if it did not prove all."""
    for name, style in styles.items():
        proved = [time.seconds for time in times.of(name) if not (time.timed_out or time.fault)]
        counts = range(1, len(proved) + 1)
        axes.plot(counts, sorted(proved), markevery=len(proved) // MOST_MARKERS + 1, **style)
    axes.set_title("Puzzles solved within a time")
    axes.set_xlabel("puzzles solved, easiest first")
    axes.set_xlim(0, len(times.puzzles) + 1)
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)


def draw_by_givens(axes: Axes, times: Times, styles: Styles) -> None:
    """Draw each solver's puzzles as points, with a line through their geometric means."""
    for name, style in styles.items():
        draw_puzzles(axes, times, name, style)
        draw_means(axes, times, name, style)
    axes.set_title("Time against givens")
    axes.set_xlabel("givens (lines join the geometric means)")
    used = sorted({puzzle.givens for puzzle in times.puzzles})
    if len(used) <= MOST_TICKS:
        axes.set_xticks(used)
    else:
        axes.locator_params(axis="x", integer=True)


def draw_puzzles(axes: Axes, times: Times, name: str, style: dict[str, Any]) -> None:
    """Draw a faint point for each puzzle that was proved, and a cross for each time-out."""
    puzzles = [puzzle for puzzle in times.puzzles if not puzzle.times[name].fault]
    for timed_out, marker, alpha in ((False, ".", 0.35), (True, "x", 1.0)):
        alike = [puzzle for puzzle in puzzles if puzzle.times[name].timed_out == timed_out]
        givens = [puzzle.givens for puzzle in alike]
        seconds = [puzzle.times[name].seconds for puzzle in alike]
        axes.plot(givens, seconds, marker, color=style["color"], alpha=alpha)


def draw_means(axes: Axes, times: Times, name: str, style: dict[str, Any]) -> None:
    """Draw the line of means. It has no marker at a time-out, and a gap at a failure."""
    givens = []
    means = []
    is_exact = []
    for group in grouped_by_givens(times.puzzles, width=1):
        its_times = [puzzle.times[name] for puzzle in group]
        has_fault = any(time.fault for time in its_times)
        givens.append(group[0].givens)
        means.append(math.nan if has_fault else mean_seconds(its_times))
        is_exact.append(not any(time.timed_out for time in its_times))
    axes.plot(givens, means, markevery=is_exact, **style)


def shows_limit(times: Times) -> bool:
    """Return whether a solver timed out, at a limit that a logarithmic axis can show."""
    has_time_out = any(row.is_time_out for row in times.measured.all_rows())
    return has_time_out and 0 < times.measured.setup.time_limit < math.inf


def set_time_axis(axes: Axes, times: Times) -> None:
    """Make the axis logarithmic, so that an equal ratio is an equal distance at any speed."""
    heights = []
    for name in times.measured.names:
        heights += [time.seconds for time in times.of(name) if not time.fault]
    if shows_limit(times):
        heights.append(times.measured.setup.time_limit)
    lowest = min(heights, default=1.0)
    highest = max(heights, default=1.0)
    axes.set_ylim(lowest / 1.5, highest * 1.5)
    axes.set_yscale("log")
    axes.set_ylabel("clock time per puzzle" if times.reason_for_clock else "CPU time per puzzle")

    axes.yaxis.set_major_formatter(time_label)
    # A narrow range may hold no power of ten, so the ticks between those need labels too.
    if highest > 5 * lowest:
        axes.yaxis.set_minor_formatter("")
    else:
        axes.yaxis.set_minor_formatter(time_label)


def add_legend(figure: Figure, times: Times, styles: Styles) -> None:
    """Add one legend for the whole figure, and make the figure tall enough to hold it."""
    axes = figure.axes[0]
    samples = []
    labels = []
    for solver in times.measured.setup.solvers:
        samples += axes.plot([], [], **styles[solver.name])
        labels.append(legend_label(times, solver))
    if shows_limit(times):
        samples += axes.plot([], [], color="grey", linestyle=":", marker="x")
        labels.append(f"time-out ({times.measured.setup.time_limit:g} s)")
    figure.legend(samples, labels, loc="outside right center", frameon=False)
    for sample in samples:
        sample.remove()
    line_count = len("\n".join(labels).splitlines())
    figure.set_figheight(max(HEIGHT, LEGEND_LINE * (line_count + 1)))


def legend_label(times: Times, solver: SolverInfo) -> str:
    """Return the solver's name. One that failed is marked, or it could pass for the winner."""
    label = wrapped_name(solver.name)
    failures = sum(row.is_failure for row in times.measured.rows_of(solver.name))
    if failures:
        return f"{label} ({failures:,} failed)"
    return label


def wrapped_name(name: str) -> str:
    """Return a long name on several lines. All of it is kept, since two may differ anywhere."""
    name = shortened(printable(name), LONGEST_NAME)
    parts = [name]
    if len(name) > LONGEST_UNBROKEN_NAME:
        parts = re.split(r"(?=\+)", name)  # before each +, as in cp+num_workers=8
    lines = [line for part in parts for line in textwrap.wrap(part, LABEL_WIDTH)]
    return "\n  ".join(chart_text(line) for line in lines)
