"""A tree in detail: a node that branches shows its cell, and each edge shows its digit.

   ( r1c4 )            a pill, with the cell that the node branches on
 ┌────┴────┐
 │ = 3     │ = 4       an elbow, with the decision beside it
 ◆         ⊖           any other node has its symbol,
2857   2850 ≤ 2857     and a leaf has its label
"""

from collections.abc import Iterator, Sequence
from functools import cache

from cpmodel.grid import cell_name
from cpmodel.output import palette
from cpmodel.output.svg import element, moved, stroke, text, text_width
from cpmodel.replay.pictures.layout import Contour, Extent, Spot, Symbol, arrange
from cpmodel.replay.pictures.symbols import (
    DASHED,
    LABEL_SIZE,
    SHAPES,
    band,
    leaf_label,
    leaf_text,
    path_to_best,
    root_label,
    tooltip,
)
from cpmodel.replay.tree import Decision

# All lengths are in pixels.
LEVEL_HEIGHT = 58  # from a node down to its children
ABOVE_ROOTS = 38
BELOW_LEAVES = 36
LEAST_LEFT = 26  # the room that a spot needs on its left, which is for half a pill,
LEAST_RIGHT = 42  # and on its right, where its decision stands
LABEL_PADDING = 7
LABEL_DISTANCE = 25  # from the middle of a spot to that of the words above or below it
PILL = {"x": -23, "y": -11, "width": 46, "height": 22, "rx": 11, "stroke_width": 1.4}
CORNER_RADIUS = 8  # of an elbow,
BELOW_PARENT = 11  # which starts at the lower edge of a pill,
FIRST_DROP = 9  # goes this far down before it turns,
ABOVE_CHILD = 9  # and ends at the top of a symbol


def place_in_detail(spots: Sequence[Spot]) -> tuple[float, float]:
    """Give each spot its place, and return the width and the height of the picture."""
    width = arrange(spots, room=lambda spot: room_in_detail(spot, spots))
    for spot in spots:
        spot.y = ABOVE_ROOTS + spot.level * LEVEL_HEIGHT
    lowest = max((spot.y for spot in spots), default=ABOVE_ROOTS)
    return width, lowest + BELOW_LEAVES


def room_in_detail(spot: Spot, spots: Sequence[Spot]) -> Contour:
    """Return the room that a spot needs for its shape and all its words."""
    words = leaf_label(spot) if spot.parent else root_label(spot, spots)
    half = text_width(words, LABEL_SIZE) / 2 + LABEL_PADDING
    contour = [Extent(-max(half, LEAST_LEFT), max(half, LEAST_RIGHT))]
    if leaf_label(spot):  # it hangs into the level below
        contour.append(Extent(-half, half))
    return contour


def draw_in_detail(spots: Sequence[Spot]) -> Iterator[str]:
    """Yield the pieces of the picture, once the spots have their places."""
    yield band("".join(map(elbow, path_to_best(spots))))
    for spot in spots:
        yield element("g", tooltip(spot) + spot_in_detail(spot, spots))


def spot_in_detail(spot: Spot, spots: Sequence[Spot]) -> str:
    """Draw the spot and its words, with the edge that leads to it."""
    figure = labelled_shape(spot)
    if not spot.parent:
        name = root_label(spot, spots)
        y = -LABEL_DISTANCE - 1
        figure += text(name, 0, y, LABEL_SIZE, palette.SOFT_INK, font_style="italic")
        return moved(figure, spot.x, spot.y)

    figure += edge_label(spot.decision)
    dashes = DASHED if spot.symbol == Symbol.UNTRIED else {}
    edge = stroke(elbow(spot), palette.LINE, 1.5, **dashes)
    return edge + moved(figure, spot.x, spot.y)


def labelled_shape(spot: Spot) -> str:
    """Draw a pill that names the spot's cell, or else its symbol above any label."""
    cell = spot.node.cell
    if cell is not None and spot.symbol == Symbol.BRANCHED:
        return pill(cell, fill=palette.SHADE)
    if cell is not None and spot.symbol == Symbol.ABANDONED:
        return pill(cell, **DASHED, fill=palette.PAPER)
    return SHAPES[spot.symbol] + leaf_text(spot, 0, LABEL_DISTANCE)


@cache  # a large tree has thousands, of few kinds
def pill(cell: int, **attributes: object) -> str:
    outline = element("rect", stroke=palette.SOFT_INK, **PILL, **attributes)
    return outline + text(cell_name(cell), 0, 0, LABEL_SIZE)


@cache
def edge_label(decision: Decision | None) -> str:
    """Draw a decision as "= 3" or "≠ 3". Its cell is named in the pill above."""
    words = f"{decision.sign} {decision.digit}" if decision else "dive"
    return text(words, LABEL_PADDING, -LABEL_DISTANCE, LABEL_SIZE, text_anchor="start")


def elbow(spot: Spot) -> str:
    """Return the path from the spot's parent: down a little, across, round a corner, and down.

    It is in SVG's notation, which `output.svg.stroke` explains.
    """
    if not spot.parent:
        return ""
    distance = spot.x - spot.parent.x  # below 0 if it goes to the left
    turn = max(-CORNER_RADIUS, min(CORNER_RADIUS, distance))  # the corner's part of that
    start = f"M{spot.parent.x:.1f} {spot.parent.y + BELOW_PARENT}v{FIRST_DROP}"
    across = f"h{distance - turn:.1f}"
    corner = f"q{turn:.1f} 0 {turn:.1f} {CORNER_RADIUS}"
    return f"{start}{across}{corner}V{spot.y - ABOVE_CHILD}"
