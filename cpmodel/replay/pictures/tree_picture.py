"""A search's tree as one picture, between a title and a key.

It is meant for a slide. A tree that fits one is drawn in detail, and any other as an overview.
Either way it goes through the same steps:

    folds()       chooses the subtrees to draw as triangles (folding.py)
    spots_of()    lists what is left to draw (layout.py)
    place_...()   gives each spot its x and y (detail.py or overview.py)
    draw_...()    writes the SVG (likewise)
"""

from typing import NamedTuple

from cpmodel.output import palette
from cpmodel.output.svg import card, key, moved, text, text_width
from cpmodel.output.wording import counted
from cpmodel.replay.pictures import overview
from cpmodel.replay.pictures.detail import draw_in_detail, place_in_detail
from cpmodel.replay.pictures.folding import folds
from cpmodel.replay.pictures.layout import Spot, spots_of
from cpmodel.replay.pictures.node_picture import story_svg
from cpmodel.replay.pictures.symbols import tree_key
from cpmodel.replay.telling import ending
from cpmodel.replay.tree import Tree

# All lengths are in pixels.
MARGIN = 24
LEAST_WIDTH = 600  # between the margins, so that the key needs few lines
TITLE_Y, TITLE_SIZE = 30, 21
SUMMARY_Y, SUMMARY_SIZE = 56, 16
DRAWING_Y = 68
ABOVE_KEY, BELOW_KEY = 12, 16
BELOW_OVERVIEW = 36  # for the labels of its lowest leaves
DETAIL_WIDTH, DETAIL_HEIGHT = 1900, 1000  # beyond these, its text is too small on a slide

# Folded subtrees are opened for as long as the picture keeps within these.
DETAIL_ROOM = {"leaves": 22, "levels": 12}
OVERVIEW_ROOM = {"leaves": 60, "levels": 60}


class TreeDrawing(NamedTuple):
    """The tree alone, with no words around it."""

    markup: str
    width: float
    height: float
    spots: list[Spot]


def tree_svg(tree: Tree) -> str:
    """Draw a tree as SVG, for `draw`. If it has no node, draw the board that shows why."""
    if not tree.nodes:
        return story_svg(ending.ending_of(tree))
    drawing = drawing_that_fits(tree)
    title = f"{tree.run.solver}: {counted(len(tree.nodes), 'node')}"
    summary = ending.summary(tree)
    width = max(drawing.width, LEAST_WIDTH, text_width(summary, SUMMARY_SIZE))
    legend, key_height = key(tree_key(drawing.spots), width)
    key_y = DRAWING_Y + drawing.height + ABOVE_KEY
    parts = [
        text(title, MARGIN, TITLE_Y, TITLE_SIZE, font_weight="bold", text_anchor="start"),
        text(summary, MARGIN, SUMMARY_Y, SUMMARY_SIZE, palette.SOFT_INK, text_anchor="start"),
        moved(drawing.markup, MARGIN + (width - drawing.width) / 2, DRAWING_Y),
        moved(legend, MARGIN, key_y),
    ]
    return card(parts, width + 2 * MARGIN, key_y + key_height + BELOW_KEY)


def drawing_that_fits(tree: Tree) -> TreeDrawing:
    """Draw the tree in detail if that fits a slide, and otherwise as an overview.

    Only a layout can tell whether the detail fits, so that is always tried first.
    """
    spots = spots_of(tree.nodes, folds(tree.nodes, **DETAIL_ROOM), stubs=True)
    width, height = place_in_detail(spots)
    if width <= DETAIL_WIDTH and height <= DETAIL_HEIGHT:
        return TreeDrawing("\n".join(draw_in_detail(spots)), width, height, spots)

    spots = spots_of(tree.nodes, folds(tree.nodes, **OVERVIEW_ROOM), stubs=False)
    scales = overview.place_in_overview(spots)
    markup = "\n".join(overview.draw_overview(spots, scales))
    height = max(spot.y for spot in spots) + BELOW_OVERVIEW
    return TreeDrawing(markup, overview.WIDTH, height, spots)
