"""The replay page: one HTML file that needs nothing else.

All of it is drawn and worded here, and replay.js only shows one step of it at a time. There is a
step for each node, and then one for the ending. The tree is in the page as a picture, and the
steps as JSON.

Thousands of boards are made of few different cells, those of fewer pieces still, and most words
recur. So each is written once, in a table, and a step has only its number there:

    a step      {"heading": 4, "board": [17, 0, 17, ...], ...}
    texts[4]    "Suppose r7c2 = 7 (4 candidates removed)"
    cells[17]   [2, 9], which is drawn as pieces[2] and then pieces[9]
    pieces[2]   '<text ...>3</text>', a small 3 in its place
"""

import json
from collections.abc import Hashable, Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import TypeVar

from cpmodel.output import palette
from cpmodel.output.svg import KeyEntry, document, element, moved
from cpmodel.output.wording import counted
from cpmodel.replay.pictures.cell_picture import (
    CellContent,
    CellFields,
    board_key,
    cell_fields,
    cell_pieces,
)
from cpmodel.replay.pictures.detail import elbow, place_in_detail, spot_in_detail
from cpmodel.replay.pictures.layout import Spot, spots_of
from cpmodel.replay.pictures.node_picture import empty_board_svg, row_totals, with_decisions_whole
from cpmodel.replay.pictures.symbols import band, tree_key
from cpmodel.replay.telling.ending import ending_of, summary
from cpmodel.replay.telling.narration import story_of
from cpmodel.replay.telling.story import Story
from cpmodel.replay.tree import Tree

CURSOR = {"x": -28, "y": -15.5, "width": 56, "height": 31, "rx": 15.5}  # a little beyond a pill
KEY_SYMBOL_SIZE = 28
FRAME_HEIGHT = 720  # in a notebook; all lengths are in pixels

Item = TypeVar("Item", bound=Hashable)


class Numbering(dict[Item, int]):
    """A table that numbers its keys 0, 1, 2, ... as they are first looked up.

    >>> numbers = Numbering()
    >>> [numbers[word] for word in ("to", "be", "or", "not", "to", "be")]
    [0, 1, 2, 3, 0, 1]
    >>> list(numbers)
    ['to', 'be', 'or', 'not']
    """

    def __missing__(self, item: Item) -> int:
        self[item] = len(self)
        return self[item]


class Steps:
    """The steps as replay.js reads them, with the tables that they refer to."""

    def __init__(self) -> None:
        self.steps: list[dict[str, object]] = []
        self.cells = Numbering[CellFields]()
        self.texts = Numbering[str]()
        self.totals = Numbering[str]()

    def add(self, story: Story, bound: int | None, best: int | None) -> None:
        """Add one step, with the bound and the best score to show beside it."""
        self.steps.append(
            {
                "heading": self.texts[story.heading],
                "sentence": self.texts[story.sentence],
                "sum": self.texts[str(story.weighted_sum or "")],
                "notes": [self.texts[note] for note in story.notes],
                "bound": bound,
                "best": best,
                "board": [self.cells[fields] for fields in cell_fields(story)],
                "totals": [self.totals[total] for total in row_totals(story)],
            }
        )

    def different_cells(self) -> list[CellContent]:
        return [CellContent(*fields) for fields in self.cells]

    def as_data(self) -> dict[str, object]:
        """Return the steps and their tables for JSON, drawing each different cell once."""
        pieces = Numbering[str]()
        cells = []
        for content in self.different_cells():
            cells.append([pieces[piece] for piece in cell_pieces(content)])
        return {
            "steps": self.steps,
            "texts": [with_decisions_whole(words) for words in self.texts],
            "totals": list(self.totals),
            "cells": cells,
            "pieces": list(pieces),
        }


def replay_page(tree: Tree, name: str = "") -> str:
    """Return the page: replay.html, filled in. `name` is the puzzle's name, for the title.

    Nothing is folded, since every node has a step, and the page can scroll.
    """
    steps = steps_of(tree)
    spots = spots_of(tree.nodes, folded={}, stubs=True)
    width, height = place_in_detail(spots)
    nodes = [node_data(spot) for spot in spots if not spot.is_stub]
    data = json.dumps({**steps.as_data(), "nodes": nodes}, separators=(",", ":"))

    title = tree.run.solver
    if name:
        title += f" on {name}"
    return Template(asset("replay.html")).substitute(
        title=escape(title),
        summary=escape(f"{counted(len(tree.nodes), 'node')}. {summary(tree)}"),
        style=theme_rules() + asset("replay.css"),
        board=empty_board_svg(steps.totals),
        board_key=key_items(board_key(steps.different_cells())),
        tree=document(tree_parts(spots), width, height),
        tree_key=key_items(tree_key(spots)),
        data=data.replace("<", r"\u003c"),  # so that nothing in it can end its <script>
        script=asset("replay.js"),
    )


def replay_frame(tree: Tree) -> str:
    """Return the page in a frame, which keeps its styles, keys and script out of a notebook's."""
    return element(
        "iframe",
        srcdoc=escape(replay_page(tree)),
        title="Replay of the search",
        sandbox="allow-scripts",
        style=f"width: 100%; height: {FRAME_HEIGHT}px; border: 0",
    )


def steps_of(tree: Tree) -> Steps:
    """Return a step for each node, and one for the ending."""
    steps = Steps()
    best = None
    for node in tree.nodes:
        best = node.best
        steps.add(story_of(node), node.bound, best)
    steps.add(ending_of(tree), tree.run.bound, best)
    return steps


def node_data(spot: Spot) -> dict[str, object]:
    """Return what the script needs to put the cursor on a node, and to draw the map."""
    return {
        "parent": spot.node.parent,
        "improved": spot.node.improved,
        "x": round(spot.x),
        "y": spot.y,
        "edge": elbow(spot),
    }


def tree_parts(spots: Sequence[Spot]) -> list[str]:
    """Draw the whole tree, with a group for each step to reveal. A stub appears with its parent."""
    groups: dict[int, str] = {}
    for spot in spots:
        index = spot.node.index
        groups[index] = groups.get(index, "") + spot_in_detail(spot, spots)
    nodes = "\n".join(element("g", group) for group in groups.values())
    return [
        band(""),  # the script draws it, since the best changes from step to step
        element("rect", **CURSOR, data_part="cursor"),
        element("g", nodes, data_part="nodes"),
    ]


def asset(name: str) -> str:
    """Return the text of a file that is installed beside this one."""
    return files("cpmodel.replay").joinpath(name).read_text(encoding="utf-8")


def key_items(entries: Iterable[KeyEntry]) -> str:
    """Return a key as the items of an HTML list, which the browser can wrap to any width."""
    middle = KEY_SYMBOL_SIZE / 2
    items = ""
    for symbol, meaning in entries:
        picture = document([moved(symbol, middle, middle)], KEY_SYMBOL_SIZE, KEY_SYMBOL_SIZE)
        items += element("li", picture + escape(meaning))
    return items


def theme_rules() -> str:
    """Return CSS that makes each colour of the palette a variable, which follows the theme.

    The pictures are drawn in the light colours. CSS overrides an attribute, so a rule for each
    such colour makes them follow the theme too.
    """
    rules = ""
    for name, (light, dark) in palette.THEMES.items():
        rules += f":root {{ --{name}: light-dark({light}, {dark}); }}\n"
        rules += f'[fill="{light}"] {{ fill: var(--{name}); }}\n'
        rules += f'[stroke="{light}"] {{ stroke: var(--{name}); }}\n'
    return rules
