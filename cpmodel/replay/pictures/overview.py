"""The overview of a large tree: small symbols, straight edges, and the labels that have room.

The tree is arranged as usual, and then squeezed onto a slide. That leaves no room for most labels.
So they are placed last, the most important first, and each only if it covers no symbol or label.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cpmodel.output import palette
from cpmodel.output.svg import moved, stroke, text, text_width
from cpmodel.replay.pictures.layout import Contour, Extent, Spot, Symbol, arrange
from cpmodel.replay.pictures.symbols import (
    LABEL_SIZE,
    SHAPES,
    band,
    leaf_label,
    leaf_text,
    path_to_best,
    root_label,
    tooltip,
)

# All lengths are in pixels.
WIDTH = 1280
TREE_WIDTH, TREE_HEIGHT = 1120, 520  # the rest of the slide is for labels
ABOVE_ROOTS = 44
ROOT_NAME_HEIGHT = 22  # above its root
MOST_STRETCH = 3  # of a narrow tree, from side to side
MOST_LEVEL_HEIGHT = 48
SYMBOL_RADIUS = 10  # at full scale, when it wants this much room:
SYMBOL_EXTENT = Extent(-12, 12)
SYMBOL_HEIGHT = 18

# Symbols shrink with the tree, but those that matter most shrink least, and keep room for a label.
MOST_SCALE, LEAST_SCALE = 0.8, 0.3
PROMINENT_SCALES = {Symbol.BEST: 1.0, Symbol.IMPROVED: 0.6, Symbol.FOLDED: 0.5}
LABELLED_FIRST_TO_LAST = (Symbol.BEST, Symbol.FOLDED, Symbol.IMPROVED, Symbol.PRUNED)

LABEL_HALF_HEIGHT = 6
LABEL_GAP = 4  # between a symbol and its label


class Rectangle(NamedTuple):
    """The room that a symbol or a label takes, around its middle."""

    x: float
    y: float
    half_width: float
    half_height: float

    def overlaps(self, other: "Rectangle") -> bool:
        across = abs(self.x - other.x) < self.half_width + other.half_width
        return across and abs(self.y - other.y) < self.half_height + other.half_height


def place_in_overview(spots: Sequence[Spot]) -> dict[Spot, float]:
    """Spread the spots over the slide, and return the scale at which each symbol fits."""
    width = arrange(spots, room_in_overview)
    stretch = min(MOST_STRETCH, TREE_WIDTH / width)

    # Each root has the whole height to itself, so that one long dive does not flatten the rest.
    root_of: dict[Spot, Spot] = {}
    depth_of: dict[Spot, int] = {}  # of each root's tree
    for spot in spots:
        root = root_of[spot.parent] if spot.parent else spot
        root_of[spot] = root
        depth_of[root] = max(depth_of.get(root, 1), spot.level)

    scales = {}
    for spot in spots:
        level_height = min(MOST_LEVEL_HEIGHT, TREE_HEIGHT / depth_of[root_of[spot]])
        spot.x = WIDTH / 2 + (spot.x - width / 2) * stretch
        spot.y = ABOVE_ROOTS + spot.level * level_height
        fitting_scale = min(MOST_SCALE, stretch, level_height / SYMBOL_HEIGHT)
        scales[spot] = max(fitting_scale, PROMINENT_SCALES.get(spot.symbol, LEAST_SCALE))
    return scales


def room_in_overview(spot: Spot) -> Contour:
    """Return the room that a spot needs. Only a prominent symbol gets room for its label."""
    if spot.symbol not in PROMINENT_SCALES:
        return [SYMBOL_EXTENT]
    half = text_width(leaf_label(spot), LABEL_SIZE) / 2 + 6
    return [Extent(-half, half)] * 3  # levels are so low that its label may hang down by two


def draw_overview(spots: Sequence[Spot], scales: dict[Spot, float]) -> Iterator[str]:
    """Yield the pieces of the picture, from the back to the front."""
    yield band("".join(map(straight_edge, path_to_best(spots))))
    yield stroke("".join(map(straight_edge, spots)), palette.LINE, 1.1)
    for spot in sorted(spots, key=lambda spot: spot.node.improved):  # those go on top
        yield moved(tooltip(spot) + SHAPES[spot.symbol], spot.x, spot.y, scales[spot])
    yield from labels_that_fit(spots, scales)


def straight_edge(spot: Spot) -> str:
    """Return the path from the spot's parent. A root's path has no length."""
    above = spot.parent or spot
    return f"M{above.x:.1f} {above.y:.1f}L{spot.x:.1f} {spot.y:.1f}"


def labels_that_fit(spots: Sequence[Spot], scales: dict[Spot, float]) -> Iterator[str]:
    """Yield the names of the roots, and the label of each leaf that has room below it.

    The score of the best completion is always drawn.
    """
    taken = []
    for spot in spots:
        radius = SYMBOL_RADIUS * scales[spot]
        taken.append(Rectangle(spot.x, spot.y, radius, radius))

    for spot in spots:
        y = spot.y - ROOT_NAME_HEIGHT
        if not spot.parent and reserve(root_label(spot, spots), spot.x, y, taken):
            yield text(root_label(spot, spots), spot.x, y, LABEL_SIZE, palette.SOFT_INK)

    for symbol in LABELLED_FIRST_TO_LAST:
        alike = [spot for spot in spots if spot.symbol == symbol]
        for spot in sorted(alike, key=lambda spot: spot.size, reverse=True):
            y = spot.y + SYMBOL_RADIUS * scales[spot] + LABEL_GAP + LABEL_HALF_HEIGHT
            if reserve(leaf_label(spot), spot.x, y, taken) or symbol == Symbol.BEST:
                yield leaf_text(spot, spot.x, y)


def reserve(words: str, x: float, y: float, taken: list[Rectangle]) -> bool:
    """Take the room that a label needs around (x, y) if it is free, and return whether it was."""
    room = Rectangle(x, y, text_width(words, LABEL_SIZE) / 2, LABEL_HALF_HEIGHT)
    if any(map(room.overlaps, taken)):
        return False
    taken.append(room)
    return True
