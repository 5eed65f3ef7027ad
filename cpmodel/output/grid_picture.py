"""The lines of a Sudoku grid, and the names of its rows and columns, for any picture of a board.

A picture draws its cells first, each about its `middle`, and then lays the `frame` over them.
"""

from dataclasses import dataclass

from cpmodel.output.svg import stroke, text

MARGIN = 26  # above the grid and to its left, for the names; all lengths are in pixels
BOX_LINE_WIDTH = 2


@dataclass(frozen=True)
class GridStyle:
    """The measures and colours in which one picture's grid differs from another's."""

    side: int  # of a cell
    ink: str  # of the names, and of the lines around the boxes
    cell_line_ink: str
    cell_line_width: float
    name_size: int
    name_inset: int  # from the edge of the picture to the middle of a name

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
        parts.append(crossed_lines(style, place, style.cell_line_ink, style.cell_line_width))
    for place in (0, 3, 6, 9):
        parts.append(crossed_lines(style, place, style.ink, BOX_LINE_WIDTH))
    for column in range(9):
        middle, _ = style.middle(column)  # the grid is square, so this serves for the row too
        number = column + 1
        parts.append(text(f"c{number}", middle, style.name_inset + 1, style.name_size, style.ink))
        parts.append(text(f"r{number}", style.name_inset, middle, style.name_size, style.ink))
    return parts


def crossed_lines(style: GridStyle, place: int, ink: str, width: float) -> str:
    """Draw the vertical line after `place` columns, and the horizontal one after as many rows."""
    at = MARGIN + place * style.side
    down = f"M{at} {MARGIN}V{style.end}"
    across = f"M{MARGIN} {at}H{style.end}"
    return stroke(down + across, ink, width, stroke_linecap="square")
