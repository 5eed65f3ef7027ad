"""One step of a search as a picture: its heading, its board with a key, and what it says.

The page uses the same board, but draws it empty, and fills it in for each step.
"""

import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from cpmodel.grid import CELLS, ROWS
from cpmodel.output import palette
from cpmodel.output.grid_picture import MARGIN, GridStyle, frame
from cpmodel.output.svg import card, document, element, key, moved, text, text_width
from cpmodel.replay.pictures.cell_picture import SIDE, board_key, cell_contents, cell_pieces
from cpmodel.replay.telling.narration import story_of
from cpmodel.replay.telling.story import Story
from cpmodel.replay.telling.sums import signed
from cpmodel.replay.tree import Node

# All lengths are in pixels.
GRID = GridStyle(side=SIDE, name_size=14)
BOARD_SIZE = GRID.end + 2  # with its outer line
TOTAL_SIZE = 15  # of the text of a row's total, which stands to the right of the board
TOTAL_GAP = 6

BOARD_X, BOARD_Y = 12, 50
TEXT_X = BOARD_X + MARGIN  # words line up with the grid
HEADING_Y = 28
RIGHT_MARGIN, BOTTOM_MARGIN = 26, 28


class TextStyle(NamedTuple):
    """The way in which one kind of paragraph is set."""

    size: int
    ink: str
    line_height: int
    characters: int  # that fit on a line


SENTENCE_STYLE = TextStyle(size=17, ink=palette.INK, line_height=24, characters=54)
SUM_STYLE = TextStyle(size=14, ink=palette.PRUNED, line_height=24, characters=64)
NOTE_STYLE = TextStyle(size=14, ink=palette.SOFT_INK, line_height=19, characters=66)
ABOVE_A_NOTE = 6

DECISION_SIGN = re.compile(r"(?<=c\d) ([=≠]) ")  # the middle of "r1c4 = 3"


def node_svg(node: Node) -> str:
    """Draw a node as SVG, for `draw`."""
    return story_svg(story_of(node))


def story_svg(story: Story) -> str:
    """Draw a story as SVG, from the top down.

    Each part starts where the last ended, since the key and the words vary in length.
    """
    contents = cell_contents(story)
    cells = ["".join(cell_pieces(content)) for content in contents]
    totals = row_totals(story)
    legend, key_height = key(board_key(contents), 9 * SIDE)
    key_y = BOARD_Y + BOARD_SIZE + 8
    words, last_line_y = words_below(story, key_y + key_height - 4)
    parts = [
        text(story.heading, TEXT_X, HEADING_Y, 17, font_weight="bold", text_anchor="start"),
        moved(board_markup(cells, totals), BOARD_X, BOARD_Y),
        moved(legend, TEXT_X - 2, key_y),
        *words,
    ]
    width = BOARD_X + board_width(totals) + RIGHT_MARGIN
    return card(parts, width, last_line_y + BOTTOM_MARGIN)


def words_below(story: Story, y: float) -> tuple[list[str], float]:
    """Draw the sentence, the sum and the notes from y down. Also return the last line's y.

    SVG does not wrap text, so the lines are broken here.
    """
    paragraphs = [(story.sentence, SENTENCE_STYLE)]
    if story.weighted_sum:
        paragraphs.append((str(story.weighted_sum), SUM_STYLE))
    paragraphs += [(note, NOTE_STYLE) for note in story.notes]

    lines = []
    for paragraph, style in paragraphs:
        if style is NOTE_STYLE:
            y += ABOVE_A_NOTE
        for line in textwrap.wrap(with_decisions_whole(paragraph), style.characters):
            y += style.line_height
            lines.append(text(line, TEXT_X, y, style.size, style.ink, text_anchor="start"))
    return lines, y


def with_decisions_whole(words: str) -> str:
    """Return the words with no-break spaces, so that no line ends within "r1c4 = 3"."""
    return DECISION_SIGN.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", words)


def row_totals(story: Story) -> list[str]:
    """Return the text beside each row, which is "" unless the row has a part in the sum."""
    totals = [""] * len(ROWS)
    if story.weighted_sum:
        for row, total in enumerate(story.weighted_sum.row_totals):
            if total is not None:
                totals[row] = signed(total)
    return totals


def board_width(totals: Iterable[str]) -> float:
    """Return the width of the board, with room for the widest of these totals."""
    widest = max(text_width(total, TOTAL_SIZE) for total in totals)
    return BOARD_SIZE + TOTAL_GAP + widest


def board_markup(cells: Iterable[str], totals: Iterable[str]) -> str:
    """Draw the grid around the cells' pictures. replay.js finds the parts by `data-part`."""
    placed_cells = [moved(inside, *GRID.middle(cell)) for cell, inside in zip(CELLS, cells)]
    placed_totals = []
    for row, total in zip(ROWS, totals):
        _, y = GRID.middle(row[0])
        placed_totals.append(text(total, BOARD_SIZE + TOTAL_GAP, y, TOTAL_SIZE, palette.PRUNED))
    return (
        element("g", "".join(placed_cells), data_part="cells")
        + element("g", "".join(placed_totals), data_part="totals", text_anchor="start")
        + "".join(frame(GRID))
    )


def empty_board_svg(totals: Iterable[str]) -> str:
    """Draw the page's empty board, with room for any of these totals so that its size is fixed."""
    markup = board_markup([""] * len(CELLS), [""] * len(ROWS))
    return document([markup], board_width(totals), BOARD_SIZE)
