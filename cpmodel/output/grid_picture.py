"""The lines of a Sudoku grid, and the names of its rows and columns, for any picture of a board.

A picture draws its cells first, each about its `middle`, and then lays the `frame` over them.
"""

from typing import NamedTuple

from cpmodel.output.palette import LINE, SOFT_INK
from cpmodel.output.svg import stroke, text

MARGIN = 26  # above the grid and to its left, for the names; all lengths are in pixels
NAME_INSET = 12  # from the edge of the picture to the middle of a name


class GridStyle(NamedTuple):
    """The sizes in which one picture's grid differs from another's."""

    side: int  # of a cell
    name_size: int

    @property
    def end(self) -> int:
        """Return the coordinate at which the grid ends, both across and down."""
        return MARGIN + 9 * self.side

    def middle(self, cell: int) -> tuple[int, int]:
        """Return the x and y of a cell's centre."""
        row, column = divmod(cell, 9)
        first = MARGIN + self.side // 2
        return first + column * self.side, first + row * self.side


def frame(style: GridStyle) -> list[str]:
    """Draw the grid's lines and names. The boxes' lines come later, so that they lie on top."""
    parts = []
    for place in (1, 2, 4, 5, 7, 8):
        parts.append(crossed_lines(style, place, LINE, width=0.6))
    for place in (0, 3, 6, 9):
        parts.append(crossed_lines(style, place, SOFT_INK, width=2))
    for column in range(9):
        middle, _ = style.middle(column)  # the grid is square, so this serves for the row too
        number = column + 1
        parts.append(text(f"c{number}", middle, NAME_INSET, style.name_size, SOFT_INK))
        parts.append(text(f"r{number}", NAME_INSET, middle, style.name_size, SOFT_INK))
    return parts


def crossed_lines(style: GridStyle, place: int, ink: str, width: float) -> str:
    """Draw the vertical line after `place` columns, and the horizontal one after as many rows."""
    at = MARGIN + place * style.side
    down = f"M{at} {MARGIN}V{style.end}"
    across = f"M{MARGIN} {at}H{style.end}"
    return stroke(down + across, ink, width, stroke_linecap="square")
