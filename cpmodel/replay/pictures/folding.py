"""The choice of which subtrees to fold, so that a large tree fits a slide.

Call a subtree fruitless if it was searched to the end, and no better completion came of it. Little
is lost by drawing it as one triangle, so all such subtrees start folded. Then the smallest is
opened, a node at a time, for as long as there is room.

       ○                 ○
     ┌─┴─┐             ┌─┴─┐       Opening the triangle of 3 shows its top node, and closes its
     ★   △ 3    ──▶    ★   ○       children in turn. There is one more leaf, so the picture
                         ┌─┴─┐     is wider, and one more level, so it is taller.
                         ■   ■

So room is counted in leaves and levels, and not in pixels, which only a layout could tell.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field

from cpmodel.replay.tree import Node, Outcome


@dataclass
class Subtree:
    """The facts about a node and its descendants that folding needs."""

    fruitless: bool
    size: int = 1  # in nodes
    depth: int = 1  # of its top node, where a root has 1
    children: list[int] = field(default_factory=list)


def folds(nodes: Sequence[Node], leaves: int, levels: int) -> dict[int, int]:
    """Return the subtrees to fold, as {root: size}, to leave about so many leaves and levels."""
    subtrees = subtrees_of(nodes)

    # These are drawn whatever room they take: all that is not inside a fruitless subtree.
    spare_leaves = leaves
    closed: list[tuple[int, int]] = []  # a heap of (size, root), which gives the smallest first
    for node, subtree in zip(nodes, subtrees):
        if node.parent is not None and subtrees[node.parent].fruitless:
            continue
        levels = max(levels, subtree.depth)  # if it must be that tall, the others may be too
        if subtree.fruitless or not subtree.children:
            spare_leaves -= 1
        if subtree.fruitless:
            heapq.heappush(closed, (subtree.size, node.index))
    return open_smallest_first(closed, subtrees, spare_leaves, levels)


def open_smallest_first(
    closed: list[tuple[int, int]], subtrees: Sequence[Subtree], spare_leaves: int, levels: int
) -> dict[int, int]:
    """Open subtrees while there is room, and return those that stay folded.

    Opening a subtree shows its top node, with its children closed.
    """
    folded = {}
    while closed:
        size, root = heapq.heappop(closed)
        children = subtrees[root].children
        if not children:
            continue
        extra_leaves = len(children) - 1  # the triangle was one already
        if extra_leaves > spare_leaves or subtrees[root].depth >= levels:
            folded[root] = size
            continue
        spare_leaves -= extra_leaves
        for child in children:
            heapq.heappush(closed, (subtrees[child].size, child))
    return folded


def subtrees_of(nodes: Sequence[Node]) -> list[Subtree]:
    """Return each node's Subtree. Depths pass down the tree, and the rest passes up."""
    subtrees: list[Subtree] = []
    for node in nodes:
        subtree = Subtree(fruitless=not node.improved and node.outcome != Outcome.ABANDONED)
        subtrees.append(subtree)
        if node.parent is not None:
            subtrees[node.parent].children.append(node.index)
            subtree.depth = subtrees[node.parent].depth + 1
    for subtree in reversed(subtrees):
        for child in subtree.children:
            subtree.size += subtrees[child].size
            subtree.fruitless &= subtrees[child].fruitless
    return subtrees
