"""The public functions that make pictures, for a notebook or a file.

Nothing is drawn here. Each kind of subject goes to its own feature, and comes back as SVG. The
charts are imported only when one is wanted, since matplotlib is optional and slow to load.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cpmodel.comparing.results import CHARTS, Comparison, measurements_of
from cpmodel.comparing.times import Times
from cpmodel.errors import InputError
from cpmodel.output.board_picture import board_svg
from cpmodel.reading import PuzzleLike
from cpmodel.reading.text import path_name
from cpmodel.reading.values import as_whole_numbers
from cpmodel.replay.pictures.node_picture import node_svg
from cpmodel.replay.pictures.tree_picture import tree_svg
from cpmodel.replay.tree import Node, Tree
from cpmodel.result import Result, Run
from cpmodel.system.files import write_whole

if TYPE_CHECKING:
    from cpmodel.output.charts import Figure


@dataclass(frozen=True)
class Picture:
    """A picture, which shows itself when it is the last line of a notebook's cell."""

    content: "str | Figure" = field(repr=False)  # SVG, or a chart

    @property
    def figure(self) -> "Figure | None":
        """Return a chart's matplotlib figure, or None. Changes to it show in the picture."""
        return None if isinstance(self.content, str) else self.content

    @property
    def svg(self) -> str:
        """Return the picture as SVG text."""
        if isinstance(self.content, str):
            return self.content
        from cpmodel.output.charts import render

        document = render(self.content, "svg").decode()
        start = document.index("<svg")  # after the XML declaration, which a web page cannot hold
        return document[start:]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file, whose name must end in .svg."""
        if not path_name(path).lower().endswith(".svg"):
            raise InputError(f"{os.fspath(path)}: a picture is SVG, so its name must end in .svg")
        write_whole(path, self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    subject: Result | Comparison | Tree | Node | PuzzleLike,
    solution: PuzzleLike | None = None,
    *,
    marked: Collection[int] = (),
    chart: str = "both",
) -> Picture:
    """Draw a puzzle, a result, a search tree, one of its nodes, or a comparison.

    Args:
        subject: A Result, a puzzle in any form that `solve` takes, what `search_tree` returns,
            one of its nodes, or a Comparison.
        solution: A grid to show in the puzzle's blanks.
        marked: Cells to circle, numbered from 0 to 80. By default, any two givens that clash.
        chart: For a Comparison: "cactus" or "givens" for that panel alone, or "both".

    Returns:
        A picture that shows itself in a notebook, has its text in `.svg`, and can `.save` it.
        A chart also has its matplotlib `.figure`.

    >>> draw("." * 81, marked=[40]).svg[:4]
    '<svg'
    """
    if marked is None:
        marked = ()
    marked = as_whole_numbers(marked, "marked cells")
    is_board = not isinstance(subject, Comparison | Tree | Node)
    if not is_board and (solution is not None or marked):
        raise InputError("solution and marked are only for a puzzle or a result")
    if not isinstance(chart, str) or chart not in CHARTS:
        raise InputError(f"chart is one of {', '.join(CHARTS)}, not {chart!r:.40}")
    if chart != "both" and not isinstance(subject, Comparison):
        raise InputError("chart is only for a comparison")

    if isinstance(subject, Comparison):
        from cpmodel.comparing.report.charts import comparison_chart

        return Picture(comparison_chart(Times(measurements_of(subject)), chart))
    if isinstance(subject, Tree):
        return Picture(tree_svg(subject))
    if isinstance(subject, Node):
        return Picture(node_svg(subject))
    return Picture(board_svg(subject, solution, marked))


def draw_trace(*runs: Run) -> Picture:
    """Draw the best score and the bound against time, with a chart for each run.

    Args:
        runs: One or more, as in `draw_trace(*result.runs)`.

    Raises:
        ImportError: Without matplotlib, which is the `plot` extra.
    """
    from cpmodel.solving.trace_chart import trace_chart

    if not runs or not all(isinstance(run, Run) for run in runs):
        raise InputError("draw_trace takes one or more runs, as in draw_trace(*result.runs)")
    return Picture(trace_chart(runs))
