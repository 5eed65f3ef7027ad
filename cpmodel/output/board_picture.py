"""A puzzle or a result as a picture: a board whose rings are shaded like a target.

From the top down, it has the grid, a key to the weights of the rings, and a result's caption.
"""

import textwrap
from collections.abc import Collection, Iterator

from cpmodel.grid import CELLS, Grid
from cpmodel.output import palette
from cpmodel.output.grid_picture import MARGIN, GridStyle, frame
from cpmodel.output.svg import card, element, text
from cpmodel.output.wording import clash_sentence, headline
from cpmodel.reading import PuzzleLike, as_puzzle
from cpmodel.result import Result
from cpmodel.scoring import RING, TARGET

SIDE = 36  # of a cell; all lengths are in pixels
GRID = GridStyle(side=SIDE, name_size=11)
PADDING = 10  # to the right and below
DIGIT_SIZE = 20
MARK_RADIUS = 15
KEY_HEIGHT = 26
CAPTION_LINE_HEIGHT = 20
CAPTION_CHARACTERS = 45  # on a line


def board_svg(
    subject: Result | PuzzleLike, solution: PuzzleLike | None, marked: Collection[int]
) -> str:
    """Draw a puzzle or a result as SVG. The arguments are those of `draw`."""
    if isinstance(subject, Result):
        puzzle = subject.puzzle
        shown = subject.solution or puzzle
        caption = headline(subject)
        has_key = subject.weights == TARGET  # under other weights, the rings mean nothing
    else:
        puzzle = shown = as_puzzle(subject)
        caption = ""
        has_key = True
    if solution is not None:
        shown = as_puzzle(solution)
    if not marked:
        _, marked = clash_sentence(puzzle)

    parts = [*squares(puzzle, shown, marked), *frame(GRID)]
    bottom = GRID.end
    if has_key:
        parts += ring_key()
        bottom += KEY_HEIGHT
    for line in textwrap.wrap(caption, CAPTION_CHARACTERS):
        bottom += CAPTION_LINE_HEIGHT
        parts.append(element("text", line, x=(MARGIN + GRID.end) // 2, y=bottom, font_size=13))

    return card(parts, GRID.end + PADDING, bottom + PADDING)


def squares(puzzle: Grid, shown: Grid, marked: Collection[int]) -> Iterator[str]:
    """Yield for each cell the colour of its ring, a disc if it is marked, and its digit."""
    for cell in CELLS:
        x, y = GRID.middle(cell)
        paper = palette.RING_COLOURS[RING[cell]]
        yield element("rect", x=x - SIDE // 2, y=y - SIDE // 2, width=SIDE, height=SIDE, fill=paper)

        if puzzle[cell]:
            ink, weight = palette.GIVEN_INK, "bold"
        else:
            ink, weight = palette.FOUND_INK, "normal"
        if cell in marked:
            ink = palette.MARK_INK
            yield element("circle", cx=x, cy=y, r=MARK_RADIUS, fill=palette.MARK_PAPER)
        if shown[cell]:
            yield text(shown[cell], x, y, DIGIT_SIZE, ink, font_weight=weight)


def ring_key() -> Iterator[str]:
    """Yield a patch of each ring's colour with its weight, under the last five columns."""
    top = GRID.end + 9
    baseline = GRID.end + 22
    yield element("text", "Weights by ring", x=MARGIN + 2 * SIDE, y=baseline, font_size=12)
    for ring, paper in enumerate(palette.RING_COLOURS):
        left = MARGIN + (4 + ring) * SIDE
        weight = max(TARGET) - ring
        yield element("path", d=f"M{left} {top}h{SIDE}v18h-{SIDE}z", fill=paper)
        yield element("text", weight, x=left + SIDE // 2, y=baseline, font_size=12)
