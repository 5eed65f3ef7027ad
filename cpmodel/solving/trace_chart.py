"""The chart of a search closing in: its best score rises, and its bound falls, until they meet."""

from collections.abc import Sequence

from cpmodel.output.charts import BLUE, VERMILION, Axes, Figure, chart_text, tidy, time_label
from cpmodel.result import Run

TimedValue = tuple[float, int]  # the seconds into the search, and a score or a bound

# In inches.
PANEL_WIDTH = 4
MARGIN = 1.5
HEIGHT = 3.4

LEAST_SPAN = 10  # of the axis of scores, so that it has whole numbers to mark


def trace_chart(runs: Sequence[Run]) -> Figure:
    """Return a figure with a panel for each run, side by side on one scale of scores."""
    width = MARGIN + PANEL_WIDTH * len(runs)
    figure = Figure(figsize=(width, HEIGHT), layout="constrained")
    (panels,) = figure.subplots(1, len(runs), sharey=True, squeeze=False)
    for run, axes in zip(runs, panels):
        draw_run(axes, run)
    panels[0].set_ylabel("score")
    zoom_to_scores(panels[0], runs)
    return figure


def draw_run(axes: Axes, run: Run) -> None:
    """Draw one run's bound and best score in its panel."""
    draw_steps(axes, bounds_of(run), "bound", VERMILION)
    draw_steps(axes, scores_of(run), "best score", BLUE)
    if axes.lines:
        axes.legend(frameon=False)

    axes.set_title(f"{chart_text(run.solver)}: {run.status}")
    axes.set_xlabel("time in the search")
    axes.set_xlim(left=0)
    axes.locator_params(axis="x", nbins=5, steps=None)
    axes.xaxis.set_major_formatter(time_label)
    axes.locator_params(axis="y", nbins=6, steps=None, integer=True)
    tidy(axes)


def draw_steps(axes: Axes, points: list[TimedValue], label: str, colour: str) -> None:
    """Draw the points as steps, since a value holds until the search improves on it."""
    if points:
        seconds, values = zip(*points)
        axes.step(seconds, values, where="post", color=colour, marker=".", label=label)


def bounds_of(run: Run) -> list[TimedValue]:
    """Return the run's bounds over time."""
    return [(seconds, bound) for seconds, _, bound in run.trace if bound is not None]


def scores_of(run: Run) -> list[TimedValue]:
    """Return the scores of the run's completions over time. -1 is an answer, but not a score."""
    return [(seconds, score) for seconds, score, _ in run.trace if score is not None and score >= 0]


def zoom_to_scores(axes: Axes, runs: Sequence[Run]) -> None:
    """Show only the range of the scores and the last bounds.

    The first bounds can be ten times the score, and would flatten everything else.
    """
    shown = [score for run in runs for _, score in scores_of(run)]
    shown += [run.bound for run in runs if run.bound is not None]
    if shown:
        span = max(shown) - min(shown) + LEAST_SPAN
        axes.set_ylim(min(shown) - 0.1 * span, max(shown) + 0.3 * span)
