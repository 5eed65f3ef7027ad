"""The layout of a tree, which decides where each node goes in its picture.

`spots_of` lists what is to be drawn, and `arrange` spreads that out, so that nothing overlaps.
Trees can be deep, so neither is recursive. A parent always comes before its children in a list:
a loop forwards goes from the roots down, and a loop backwards from the leaves up.

To give each subtree a column as wide as its widest level would waste most of a slide. So a subtree
is known by its *contour*, how far it reaches to the left and right at each level. Two neighbours
need to clear each other only at the levels that both have:

          a     b            b stands over the last of a's grandchildren,
          │     │            since b's own subtree does not go down that far
          ○     ○
    ┌─────┼─────┐
    ○     ○     ○
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from cpmodel.replay.tree import Decision, Node


class Symbol(StrEnum):
    """What a spot is drawn as, with its words in the key. symbols.py has the shapes."""

    # One for each outcome of a node, under the same name:
    BRANCHED = "branched"
    COMPLETION = "completion, no better"
    CONTRADICTION = "contradiction"
    PRUNED = "pruned: bound ≤ best"
    ABANDONED = "abandoned"
    # Completions that stand out:
    IMPROVED = "best when found"
    BEST = "best completion"
    # Spots that are not one node:
    FOLDED = "folded: that many nodes, none better"
    FAILED = "fails at once"  # a branch that failed before it became a node
    UNTRIED = "never tried"  # a branch that the search never came to


@dataclass(eq=False)
class Spot:
    """A place in the picture: a node, a folded subtree, or a stub (a branch with no node)."""

    symbol: Symbol
    node: Node  # for a stub, the node that it leaves
    decision: Decision | None
    parent: "Spot | None"
    size: int  # how many nodes it stands for
    children: "list[Spot]" = field(default_factory=list)
    level: int = 0  # of a root; its children are at 1
    x: float = 0.0
    y: float = 0.0

    @property
    def is_stub(self) -> bool:
        """Return whether the spot is a branch with no node."""
        return self.size == 0


def spots_of(nodes: Sequence[Node], folded: Mapping[int, int], stubs: bool) -> list[Spot]:
    """Return the spots of the nodes in the order visited, and then the stubs if they are wanted.

    `folded` has the root and size of each subtree that is to be one spot.
    """
    spots = node_spots(nodes, folded)
    if stubs:
        spots += stub_spots(spots)
    for spot in spots:
        if spot.parent:
            spot.parent.children.append(spot)
            spot.level = spot.parent.level + 1
    for spot in spots:
        spot.children.sort(key=turn_of)
    return spots


def node_spots(nodes: Sequence[Node], folded: Mapping[int, int]) -> list[Spot]:
    """Return a spot for each node or folded subtree, with its parent but not yet its children."""
    best = max((node.index for node in nodes if node.improved), default=None)
    spot_at: dict[int | None, Spot] = {}  # by the index of its node
    index = 0
    while index < len(nodes):
        node = nodes[index]
        size = folded.get(index, 1)
        if index in folded:
            symbol = Symbol.FOLDED
        elif index == best:
            symbol = Symbol.BEST
        elif node.improved:
            symbol = Symbol.IMPROVED
        else:
            symbol = Symbol[node.outcome.name]
        spot_at[index] = Spot(symbol, node, node.decision, spot_at.get(node.parent), size)
        index += size  # a subtree is a slice of the nodes, so this steps over a folded one
    return list(spot_at.values())


def stub_spots(spots: Sequence[Spot]) -> list[Spot]:
    """Return a stub for each failed or untried branch.

    A node whose branches all failed gets none. It is a leaf, and its symbol says so.
    """
    stubs = []
    for spot in spots:
        if spot.symbol not in (Symbol.BRANCHED, Symbol.ABANDONED):
            continue
        for branch in spot.node.failed:
            stubs.append(Spot(Symbol.FAILED, spot.node, branch, parent=spot, size=0))
        for branch in spot.node.untried:
            stubs.append(Spot(Symbol.UNTRIED, spot.node, branch, parent=spot, size=0))
    return stubs


def turn_of(child: Spot) -> int:
    """Return a child's place among its siblings, in the search's order. A dive comes first."""
    if child.parent is None or child.decision is None:
        return -1
    return child.parent.node.branches.index(child.decision)


class Extent(NamedTuple):
    """The least and the greatest x that something reaches at one level."""

    left: float
    right: float


Contour = list[Extent]
"""The outline of a subtree: its extent at each level, from its root down."""


def arrange(spots: Sequence[Spot], room: Callable[[Spot], Contour]) -> float:
    """Give each spot its x, and return the width of the whole.

    This is Reingold and Tilford's tidy tree: from the leaves up, push subtrees together until their
    contours touch, and put the parent over the middle. `room` gives what a spot needs at
    its own level and, for a leaf's label, at those below.
    """
    # From the leaves up, find each x as a distance from the parent's.
    contours: dict[Spot, Contour] = {}
    for spot in reversed(spots):
        below = place_siblings(spot.children, contours)
        contours[spot] = room(spot) + below

    # From the roots down, turn those distances into places.
    width = 0.0
    for spot in spots:
        if spot.parent:
            spot.x += spot.parent.x
        else:  # each root's tree stands clear of the one before
            spot.x = width - min(extent.left for extent in contours[spot])
            width = spot.x + max(extent.right for extent in contours[spot])
    return width


def place_siblings(siblings: Sequence[Spot], contours: dict[Spot, Contour]) -> Contour:
    """Set the subtrees side by side, about x = 0, and return their joint contour."""
    if not siblings:
        return []
    joint: Contour = []  # of those placed so far
    for spot in siblings:
        contour = contours.pop(spot)
        # If it stood at 0, by how much would it run into them, at each level?
        overlaps = [placed.right - new.left for placed, new in zip(joint, contour)]
        spot.x = max(overlaps, default=0.0)  # just far enough right to clear the worst
        joint = side_by_side(joint, shifted(contour, spot.x))

    middle = siblings[-1].x / 2  # the first is at 0
    for spot in siblings:
        spot.x -= middle
    return shifted(joint, -middle)


def shifted(contour: Contour, distance: float) -> Contour:
    return [Extent(left + distance, right + distance) for left, right in contour]


def side_by_side(first: Contour, second: Contour) -> Contour:
    """Return the contour around two neighbours. Below the shorter, it is that of the deeper."""
    both = [Extent(one.left, other.right) for one, other in zip(first, second)]
    deeper = max(first, second, key=len)
    return both + deeper[len(both) :]
