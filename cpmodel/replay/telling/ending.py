"""The last step of a replay: what the search proved, or that it was stopped.

Its board is the best completion, if there is one. A search whose givens could not even be placed
has no node, so this is its only step, and its board shows what is wrong with them.
"""

from cpmodel.grid import CELLS, UNITS, Grid, candidates, find_clash, with_digit
from cpmodel.output.wording import clash_sentence, counted
from cpmodel.replay.telling import sums
from cpmodel.replay.telling.contradictions import empty_cell
from cpmodel.replay.telling.forcing import follow_singles
from cpmodel.replay.telling.story import Highlight, Story, step_name
from cpmodel.replay.tree import Candidates, Tree

NO_COMPLETION_SENTENCE = "No completion exists, so the answer is -1."


def summary(tree: Tree) -> str:
    """Return one line that says what the search showed."""
    run = tree.run
    if run.score == -1:
        return NO_COMPLETION_SENTENCE
    if tree.complete:
        return f"Score {run.score}, proved optimal."
    stopped = "Stopped at the limit on nodes."
    if run.score is None:
        return f"{stopped} No completion yet, and nothing proved."
    if run.status.proved:
        return f"{stopped} Score {run.score} meets the bound, so it is optimal."
    return f"{stopped} Best so far: {run.score}, not proved."


def ending_of(tree: Tree) -> Story:
    """Return the story of the last step."""
    if not tree.nodes:
        return story_of_bad_givens(tree.puzzle)

    story = Story(tree.puzzle, grid=tree.run.solution or tree.puzzle)
    story.heading = f"The end, after {counted(len(tree.nodes), 'node')}"
    story.sentence = summary(tree)
    story.notes.append(justification(tree))
    if tree.run.solution is not None:
        best = max(node.index for node in tree.nodes if node.improved)
        story.notes.append(f"This is the best completion that it found, at {step_name(best)}.")
        story.weighted_sum = sums.weighted_sum("Score", candidates_of(story.grid), tree.weights)
    return story


def justification(tree: Tree) -> str:
    """Return the reason why the summary can claim as much as it does, and no more."""
    run = tree.run
    if run.score == -1:
        return "No branch is left to try, and none has led to a completion."
    if tree.complete:
        return "No branch is left to try: each completion was scored, or shown to be no better."
    words = "The search still had boards to visit."
    if run.bound is not None:
        words += f" A bound at the root shows that no score exceeds {run.bound}."
    return words


def story_of_bad_givens(puzzle: Grid) -> Story:
    """Return the story of a search whose givens could not be placed."""
    story = Story(puzzle, grid=puzzle, heading="The search ends before its first node")
    clash = find_clash(puzzle)
    if clash:
        unit, first, second = clash
        story.mark(Highlight.UNIT, UNITS[unit])
        story.mark(Highlight.FAULTY, [first, second])
        reason, _ = clash_sentence(puzzle)
    else:
        reason = show_forced_digits(story)
    story.sentence = f"{reason} {NO_COMPLETION_SENTENCE}"
    return story


def show_forced_digits(story: Story) -> str:
    """Fill in the digits by which the givens empty a cell, and return a sentence that says so."""
    before = candidates_of(story.puzzle)
    singles = [cell for cell in CELLS if len(before[cell]) == 1 and not story.puzzle[cell]]
    dead_end = follow_singles(list(before), singles)

    for step in dead_end.forced:
        story.grid = with_digit(story.grid, step.cell, step.digit)
        story.mark(Highlight.FORCED, [step.cell])
    story.candidates = candidates_of(story.grid)
    story.removed = tuple(old - new for old, new in zip(before, story.candidates))
    story.mark(Highlight.FAULTY, [dead_end.cell])

    fault = empty_cell(dead_end.cell).words
    if not dead_end.forced:
        return f"With the givens placed, {fault}."
    story.notes.append(f"A cell with one candidate must take it. So {dead_end}.")
    return f"The givens force {counted(len(dead_end.forced), 'more digit')}, and then {fault}."


def candidates_of(grid: Grid) -> Candidates:
    """Return each cell's candidates: its digit, or else those that no peer holds."""
    return tuple(frozenset(candidates(grid, cell)) for cell in CELLS)
