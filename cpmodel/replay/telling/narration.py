"""The story of a node: how the search came to it, what came of it, and why.

There is a function for each outcome. It returns the step's sentence, and on the way it adds to the
story whatever a reader needs to check that: marks on the board, a sum, and notes.

The rule for the wording is that each cell or unit that is named is also marked, and each number
can be worked out from the board, or else the step says where it is from. Only what prices show
cannot be checked by hand, and a note says so.

A sentence is put together from clauses. That of a node that branches, for example:

    The bound is 2860, above our 2854, so we    try r7c2 = 7, then r7c2 ≠ 7    (r7c2 ≠ 7 fails ...
    prospect(), which uses bound_clause()       plan()                         tell_branching()
"""

from collections.abc import Iterator

from cpmodel.grid import CELLS, UNITS, cell_name
from cpmodel.output.wording import counted, listing
from cpmodel.replay.telling import sums
from cpmodel.replay.telling.contradictions import Contradiction, empty_cell, find_contradiction
from cpmodel.replay.telling.forcing import dead_end_of_branch
from cpmodel.replay.telling.story import Highlight, Story, step_name
from cpmodel.replay.tree import Cause, Interruption, Node, Outcome
from cpmodel.scoring import TARGET

# How a sentence begins, before the number.
BOUND_WORDS = {
    "ceiling": "The bound is",
    "settled": "Any completion here scores",
    "prices": "The bound from prices is",
    "inherited": "The bound inherited from the parent is",
}

# Why a part of the search never tries a branch, although a later part may.
WHY_ABANDONED = {
    Cause.OPENING_FOUND_SEVERAL: "plain search stops after {completions}, to restart with prices",
    Cause.OPENING_TOO_LONG: "plain search stops after {nodes}, to restart with prices",
    Cause.DIVE_FOUND_ONE: "the dive ends at its first completion, as any other scores the same",
    Cause.DIVE_TOO_LONG: "the dive gives up after {nodes} with no completion",
    Cause.ATTEMPT_TOO_LONG: "this attempt gives up after {nodes}, to restart",
    Cause.MAX_NODES: "the search is stopped at the limit of {nodes}",
}
# Why the search starts again from a new root.
WHY_RESTARTED = {
    Cause.OPENING_FOUND_SEVERAL: (
        "Plain search has found {completions}, so there may be far more than it could visit. "
        "Prices can rule out many at a time."
    ),
    Cause.OPENING_TOO_LONG: (
        "Plain search has not finished in {nodes}. Prices can rule out many boards at a time."
    ),
    Cause.ATTEMPT_TOO_LONG: (
        "The last attempt did not finish in {nodes}. This one may take longer, and reduces the "
        "weights in another way, which tends to lead to other branches. It keeps the best score, "
        "and all that was ruled out at the root."
    ),
}

AIM = "We maximise the score: the sum of weight × digit."
TARGET_NOTE = "The puzzle's weights fall from 10 at the centre to 6 on the border."
CEILING_NOTE = (
    "No completion can beat the bound: each cell counts its largest candidate, or its smallest "
    "if the weight is negative."
)
REDUCED_NOTE = (
    "The weights shown are reduced; the rest are 0. A unit's digits add up to 45, so taking 1 off "
    "its weights takes 45 off every score. The sum adds back {offset}."
)
PRICES_NOTE = (
    "A bound from prices (Lagrangian relaxation) cannot be checked by hand, since the prices are "
    "not shown. For a bound that you can check, replay with --solver dfs:ceiling."
)
DROPPED_NOTE = (
    "The boxed candidates are in no completion that beats {best}. Each would take the bound that "
    "low, or was removed by propagation once those had gone."
)
REFUTED_NOTE = (
    "If every weight were 0, a completion would score 0, but prices then give a bound below 0. "
    "That takes all the rules together, so no single cell is marked."
)
PARTWAY_NOTE = (
    "Propagation stops at the first contradiction. A small digit that is alone in its cell had "
    "yet to leave all its peers, so it may show twice in a unit."
)
FAILED_DIVE_NOTE = "The score was settled, so a dive comes first, but it finds no completion."


def story_of(node: Node) -> Story:
    """Return the story of a node. No tree is needed, since a Node has all that is said of it."""
    story = Story(node.puzzle, node.grid, node.candidates, node.removed, node.dropped)
    story.heading = heading(node)
    if node.decision:
        story.mark(Highlight.DECIDED, [node.decision.cell])
    if node.index == 0 and node.weights == TARGET:
        story.notes.append(TARGET_NOTE)
    story.notes += circumstances(node)

    if node.outcome == Outcome.COMPLETION:
        story.sentence = tell_completion(node, story)
    elif node.outcome == Outcome.CONTRADICTION:
        story.sentence = tell_contradiction(node, story)
    elif node.outcome == Outcome.PRUNED:
        story.sentence = tell_pruning(node, story)
    elif node.branches:
        story.sentence = tell_branching(node, story)
    else:  # a node whose score is settled does not branch, but hands its board to a dive
        story.sentence = f"{bound_clause(node)}, so plain search looks for just one."
    if node.index == 0:
        story.sentence = f"{AIM} {story.sentence}"

    explain_bound(node, story)
    return story


def heading(node: Node) -> str:
    """Return the heading, which says how the search came to the node."""
    if node.decision:
        words = f"Suppose {node.decision}"
    elif node.parent is not None:
        words = "Dive for any completion"
    elif node.restarted_by:
        words = "Start again, with prices"
    else:
        words = "Start from the givens"
    removed = sum(map(len, node.removed))
    if removed:
        words += f" ({counted(removed, 'candidate')} removed)"
    return words


def circumstances(node: Node) -> Iterator[str]:
    """Yield notes on what else the search did at the node, whatever its outcome."""
    if node.restarted_by:
        yield worded(WHY_RESTARTED, node.restarted_by)
    if node.abandoned_by:
        # A node that is stopped in its dive has no branches yet.
        untried = " or ".join(map(str, node.untried)) or "the rest of this board"
        yield f"We do not get to {untried}: {worded(WHY_ABANDONED, node.abandoned_by)}."
    if node.dived and (node.refuted or node.bound_source == "prices"):
        yield FAILED_DIVE_NOTE
    if any(node.dropped):
        yield DROPPED_NOTE.format(best=node.best)


def worded(wordings: dict[Cause, str], interruption: Interruption) -> str:
    """Return the words for an interruption, from one of the tables above, with its counts."""
    nodes = counted(interruption.nodes, "node")
    completions = counted(interruption.completions, "completion")
    return wordings[interruption.cause].format(nodes=nodes, completions=completions)


# The sentence for each outcome.


def tell_completion(node: Node, story: Story) -> str:
    """Return the sentence for a full board, and show the sum that gives its score.

    A board is filled by decisions and propagation, or sometimes by reduced-cost fixing.
    """
    show_sum("Score", node, story)
    board = "Without the boxed candidates, the board" if any(node.dropped) else "The board"
    if node.improved:
        return f"{board} is full and scores {node.score}, the best so far."
    return f"{board} is full and scores {node.score}, but we already have {node.best}."


def tell_contradiction(node: Node, story: Story) -> str:
    """Return the sentence for a board with no completion, and mark the cause."""
    if node.refuted:
        story.notes.append(REFUTED_NOTE)
        reason = "prices show that the candidates cannot meet every rule"
    else:
        reason = show_contradiction(node, story)
    return f"{reason.capitalize()}, so there is no completion here."


def tell_pruning(node: Node, story: Story) -> str:
    """Return the sentence for a pruned node.

    Either its bound is too low, or reduced-cost fixing has left candidates that have no completion.
    """
    if any(node.dropped):
        reason = show_contradiction(node, story)
        return f"Without the boxed candidates, {reason}. So nothing here can beat {node.best}."
    verdict = "so nothing here can be better"
    return f"{bound_clause(node)}, and we already have {node.best}, {verdict}."


def tell_branching(node: Node, story: Story) -> str:
    """Return the sentence for a node that branches, even if it is abandoned later."""
    story.mark(Highlight.CHOSEN, [node.branches[0].cell])
    sentence = f"{prospect(node)} {plan(node)}"
    if node.failed:
        show_failed_branches(node, story)
        verb = "fails" if len(node.failed) == 1 else "fail"
        sentence += f" ({listing([str(branch) for branch in node.failed])} {verb} at once)"
    return f"{sentence}."


def bound_clause(node: Node) -> str:
    """Return the start of a sentence that gives the node's bound, such as "The bound is 2850"."""
    assert node.bound_source is not None
    return f"{BOUND_WORDS[node.bound_source]} {node.bound}"


def prospect(node: Node) -> str:
    """Return the start of a sentence, up to its verb, on why the node is worth branching on."""
    if node.bound is None:
        return "We"
    if node.best is None:
        return f"{bound_clause(node)}, with no score to beat yet, so we"
    words = f"{bound_clause(node)}, above our {node.best}, so we"
    dropped = sum(map(len, node.dropped))
    if dropped:
        words += f" drop {counted(dropped, 'boxed candidate')} and"
    return words


def plan(node: Node) -> str:
    """Return the words for the branches: a digit and then any other, or one for each candidate."""
    first = node.branches[0]
    last = node.branches[-1]
    if not last.holds:
        return f"try {first}, then {last}"
    if first == last:
        return f"fill {cell_name(first.cell)}, where only {first.digit} fits"
    digits = listing([str(branch.digit) for branch in node.branches])
    return f"try {digits} in {cell_name(first.cell)}"


# The evidence for it.


def show_contradiction(node: Node, story: Story) -> str:
    """Mark why the candidates that are left have no completion, and return that as a clause."""
    if node.cell is None:
        contradiction = find_contradiction(node.candidates_left)
        if stopped_partway(node):
            story.notes.append(PARTWAY_NOTE)
    elif node.failed:
        words = f"every choice for {cell_name(node.cell)} fails at once"
        contradiction = Contradiction(words, cells=[node.cell])
        show_failed_branches(node, story)
    else:  # a strategy that does not propagate has chosen a cell with no candidate
        contradiction = empty_cell(node.cell)

    story.mark(Highlight.FAULTY, contradiction.cells)
    for unit in contradiction.units:
        story.mark(Highlight.UNIT, UNITS[unit])
    return contradiction.words


def stopped_partway(node: Node) -> bool:
    """Return whether propagation left a cell that has one candidate, but is not filled."""
    left = node.candidates_left
    return any(len(left[cell]) == 1 and not node.grid[cell] for cell in CELLS)


def show_failed_branches(node: Node, story: Story) -> None:
    """Trace the dead end of each failed branch on this board, as it has no step of its own."""
    for branch in node.failed:
        dead_end = dead_end_of_branch(node.candidates_left, branch)
        story.mark(Highlight.FORCED, dead_end.cells)
        story.notes.append(f"If {branch}, then {dead_end}.")


def explain_bound(node: Node, story: Story) -> None:
    """Show the sum that gives the bound, or else say where it is from."""
    if node.bound_source == "ceiling":
        show_sum("Bound", node, story)
        story.notes.append(CEILING_NOTE)
    elif node.bound_source == "settled":
        story.notes.append("Every cell with a weight is filled, so the score is settled.")
        show_sum("Score", node, story)
    elif node.bound_source == "inherited":
        explain_inherited_bound(node, story)
    if node.refuted or node.bound_source in ("prices", "inherited"):
        story.notes.append(PRICES_NOTE)


def explain_inherited_bound(node: Node, story: Story) -> None:
    """Say where an inherited bound is from. The node is pruned before it has its own."""
    if node.inherited_from is None:
        origin = "just before this attempt's first step"
    else:
        origin = f"at {step_name(node.inherited_from)}"
    story.notes.append(
        f"Prices gave that bound {origin}. It holds for every board below, and the best score has "
        "now reached it."
    )
    if all(node.grid):
        story.notes.append("The board is full, but the search has no need to score it.")
        show_sum("Score", node, story)


def show_sum(name: str, node: Node, story: Story) -> None:
    """Put each cell's term of a sum on the board. `name` says what they add up to."""
    worked = sums.weighted_sum(name, node.candidates_left, node.weights, node.reduced)
    story.weighted_sum = worked
    if node.reduced is not None:
        story.notes.append(REDUCED_NOTE.format(offset=sums.signed(worked.offset)))
