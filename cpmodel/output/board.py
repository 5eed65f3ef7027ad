"""A board for the terminal, with its rings shaded like a target.

Each cell is three characters wide. Without colour, brackets and stars say what the ink would:

        c1 c2 c3  c4 c5 c6  c7 c8 c9
       ┌─────────┬─────────┬─────────┐
    r1 │[7] 1 *5*│ 3  4  6 │[9][8] 2 │
"""

from collections.abc import Collection

from rich.text import Text

from cpmodel.grid import ROWS, Grid
from cpmodel.output import palette
from cpmodel.output.terminal import drawable, in_colour
from cpmodel.scoring import RING, TARGET, Weights

COLUMN_NAMES = "    c1 c2 c3  c4 c5 c6  c7 c8 c9\n"
OUTERMOST_RING = max(RING)


def key(weights: Weights) -> Text:
    """Return the key that explains the styles of the digits and the colours of the rings."""
    if in_colour():
        text = Text("Givens are bold.")
        padding = " "  # so that a weight stands in the middle of its patch of colour
    else:
        text = Text("Givens are in [brackets].")
        padding = ""

    if weights == TARGET:
        text.append(f" Weights by ring, from the centre out:{padding}")
        for ring, paper in enumerate(palette.RING_COLOURS):
            weight = max(TARGET) - ring
            text.append(f" {weight}{padding}", f"{palette.GIVEN_INK} on {paper}")
    elif in_colour():
        text.append(" The rings do not show these weights.")
    return text


def board(puzzle: Grid, solution: Grid | None = None, marked: Collection[int] = ()) -> Text:
    """Return the board of the solution, or else the puzzle. Marked cells stand between stars."""
    shown = solution or puzzle
    text = Text.assemble((COLUMN_NAMES, "dim"))
    text += ruled_line("┌┬┐", above=-1)
    for row, cells in enumerate(ROWS):
        if row in (3, 6):
            text += ruled_line("├┼┤", above=row - 1)
        text.append(f"r{row + 1} ", "dim")
        for column, cell in enumerate(cells):
            if column % 3 == 0:
                text += frame_piece("│", [(row, column - 1), (row, column)])
            text += square(cell, puzzle[cell], shown[cell], cell in marked)
        text += frame_piece("│", [(row, 8)])
        text += "\n"
    text += ruled_line("└┴┘", above=8)
    text.rstrip()
    return text


def square(cell: int, given: int, digit: int, is_marked: bool) -> Text:
    """Return one cell, on the colour of its ring."""
    shown = str(digit) if digit else drawable("·")
    paper = palette.RING_COLOURS[RING[cell]]
    if is_marked:
        return Text(f"*{shown}*", f"bold {palette.MARK_INK} on {palette.MARK_PAPER}")
    if not given:
        return Text(f" {shown} ", f"{palette.FOUND_INK} on {paper}")
    style = f"bold {palette.GIVEN_INK} on {paper}"
    if in_colour():
        return Text(f" {shown} ", style)
    return Text(f"[{shown}]", style)


def ruled_line(joints: str, above: int) -> Text:
    """Return the line under the row `above`, in one piece for each column's colour."""
    left, inner, right = list(joints)
    text = Text("   ")
    text += frame_piece(left, [(above, 0)])
    for column in range(9):
        between = [(above, column), (above + 1, column)]
        if column in (3, 6):
            text += frame_piece(inner, [*between, (above, column - 1)])
        text += frame_piece("───", between)
    text += frame_piece(right, [(above, 8)])
    return text + "\n"


def frame_piece(characters: str, beside: list[tuple[int, int]]) -> Text:
    """Return a piece of the frame that lies beside these (row, column) places.

    It takes the colour of the outermost ring that it touches, so that it cuts no gap in a ring.
    """
    ring = max(ring_at(row, column) for row, column in beside)
    return Text(drawable(characters), f"{palette.FRAME_INK} on {palette.RING_COLOURS[ring]}")


def ring_at(row: int, column: int) -> int:
    """Return the ring of a place. A place off the board counts as part of the border."""
    if row in range(9) and column in range(9):
        return RING[9 * row + column]
    return OUTERMOST_RING
