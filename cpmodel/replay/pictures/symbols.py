"""The symbols and labels that both drawings of a tree share.

Every shape is drawn about (0, 0), and is moved to its spot. No two have the same outline, so a
picture can be read without its colours.
"""

from collections.abc import Sequence
from html import escape

from cpmodel.output import palette
from cpmodel.output.svg import KeyEntry, element, stroke, text
from cpmodel.replay.pictures.layout import Spot, Symbol
from cpmodel.replay.telling.narration import story_of

LABEL_SIZE = 14  # of all the text in a tree, in pixels
DASHED = {"stroke_dasharray": "4 3"}

DIAMOND = "M0 -10L10 0L0 10L-10 0z"
STAR = "M0 -13L3.8 -4.6L13 -3.6L6.1 2.6L8 11.6L0 7L-8 11.6L-6.1 2.6L-13 -3.6L-3.8 -4.6z"
SQUARE = "M-8 -8H8V8H-8z"
TRIANGLE = "M0 -10L12 11H-12z"
BAR = "M-6 0H6"
CROSS = "M-5 -5l10 10m0 -10l-10 10"
INNER_CROSS = "M-4.5 -4.5l9 9m0 -9l-9 9"


def polygon(path: str, fill: str, ink: str) -> str:
    return element("path", d=path, fill=fill, stroke=ink, stroke_width=1.6, stroke_linejoin="round")


def disc(radius: float, fill: str, ink: str, **attributes: object) -> str:
    return element("circle", r=radius, fill=fill, stroke=ink, stroke_width=1.6, **attributes)


# In the order of the key.
SHAPES = {
    Symbol.BRANCHED: disc(7, palette.SHADE, palette.SOFT_INK),
    Symbol.BEST: polygon(STAR, palette.BEST, palette.INK),
    Symbol.IMPROVED: polygon(DIAMOND, palette.COMPLETION, palette.COMPLETION),
    Symbol.COMPLETION: polygon(DIAMOND, palette.PAPER, palette.COMPLETION),
    Symbol.PRUNED: disc(9, palette.PRUNED, palette.PRUNED) + stroke(BAR, palette.PAPER, 3.2),
    Symbol.CONTRADICTION: polygon(SQUARE, palette.CONTRADICTION, palette.CONTRADICTION)
    + stroke(INNER_CROSS, palette.PAPER, 2.2),
    Symbol.FAILED: stroke(CROSS, palette.CONTRADICTION, 2.2),
    Symbol.FOLDED: polygon(TRIANGLE, palette.LINE, palette.SOFT_INK),
    Symbol.ABANDONED: disc(8, palette.PAPER, palette.INK, **DASHED),
    Symbol.UNTRIED: text("?", 0, 0, 17, palette.SOFT_INK),
}

LABEL_INKS = {
    Symbol.IMPROVED: palette.COMPLETION,
    Symbol.COMPLETION: palette.SOFT_INK,
    Symbol.PRUNED: palette.PRUNED,
}


def leaf_label(spot: Spot) -> str:
    """Return the size, bound or score that stands below a spot, or "" if there is none."""
    node = spot.node
    if spot.children or spot.is_stub:
        return ""
    if spot.symbol == Symbol.FOLDED:
        return f"{spot.size:,}"
    if spot.symbol == Symbol.PRUNED:
        return f"{node.bound} ≤ {node.best}"
    if node.score is not None:
        return str(node.score)
    return ""


def leaf_text(spot: Spot, x: float, y: float) -> str:
    """Draw a spot's label, or return "" if it has none."""
    label = leaf_label(spot)
    if not label:
        return ""
    ink = LABEL_INKS.get(spot.symbol, palette.INK)
    weight = "bold" if spot.symbol == Symbol.BEST else "normal"
    return text(label, x, y, LABEL_SIZE, ink, font_weight=weight)


def root_label(root: Spot, spots: Sequence[Spot]) -> str:
    """Return the name of a root, or "" if it is the only one.

    Only `dfs` has several roots: its plain search, and then each attempt with prices.
    """
    roots = [spot for spot in spots if not spot.parent]
    if len(roots) == 1:
        return ""
    if root is roots[0]:
        return "plain search first"
    if root is roots[1]:
        return "with prices"
    return "restart"


def tooltip(spot: Spot) -> str:
    """Return what a browser shows when the pointer rests on the spot."""
    if spot.is_stub:
        words = f"{spot.decision}: {spot.symbol}"
    else:
        story = story_of(spot.node)
        words = f"{story.heading}. {story.sentence}"
    return element("title", escape(words))


def path_to_best(spots: Sequence[Spot]) -> list[Spot]:
    """Return the spots from the best completion up to its root, without the root."""
    path = []
    spot = next((spot for spot in spots if spot.symbol == Symbol.BEST), None)
    while spot and spot.parent:
        path.append(spot)
        spot = spot.parent
    return path


def band(edges: str) -> str:
    """Draw the highlight behind the edges that lead to the best completion."""
    round_ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return stroke(edges, palette.BEST_PAPER, 10, data_part="band", **round_ends)


def tree_key(spots: Sequence[Spot]) -> list[KeyEntry]:
    """Return the key of a tree, with only the symbols that these spots show."""
    used = {spot.symbol for spot in spots}
    entries = [(shape, symbol.value) for symbol, shape in SHAPES.items() if symbol in used]
    if path_to_best(spots):
        edge = "M-7 0H7"
        entries.append((band(edge) + stroke(edge, palette.LINE, 1.5), "path to the best"))
    return entries
