"""Step 7 has two rules for a grid that has a puzzle's shape, but may not be a puzzle.

Programs keep other arrays of 81 small numbers beside a puzzle: a mask of its givens, each
cell's box, colours. Solved as a puzzle, such an array gives -1, and nobody would know why. No
list of their names could be complete, but they all repeat digits far more than a puzzle does,
even a mistyped one. Hence the first rule:

    A grid that repeats too many digits is refused, unless it is named as the puzzle or is all
    that the text holds.

A solution is often saved after its puzzle. Solved as one more puzzle, it would put every later
answer out of step. Hence the second:

    A full grid that completes the puzzle just before it is that puzzle's solution.
"""

from cpmodel.legality import count_repeats, is_completion
from cpmodel.reading.found import Fault, Found
from cpmodel.reading.notation.cells import MOST_REPEATS
from cpmodel.reading.notation.roles import Role, names_a_result, roles_in_title
from cpmodel.reading.notation.spotting import FEWEST_GIVENS

UNLIKELY = (
    "this grid repeats too many digits to be taken for a puzzle, and may be a mask or the like:"
    " remove it or, if it is a puzzle, name it `puzzle`"
)


def is_unlikely(found: Found) -> bool:
    """Return whether the record's grid repeats too many digits to be taken for a puzzle."""
    grid = found.outcome
    if isinstance(grid, Fault) or count_repeats(grid) <= MOST_REPEATS or is_named(found):
        return False
    # A puzzle in a collection may have several wrong givens. A mask has about two repeats for each.
    return found.is_guess or count_repeats(grid) > (81 - grid.count(0)) / 2


def is_named(found: Found) -> bool:
    """Return whether the record's key, column, variable or title says that it is a puzzle."""
    return not found.is_guess and Role.PUZZLE in roles_in_title(found.title)


def is_solution_of(found: Found, previous: Found) -> bool:
    """Return whether a record is the solution of the one before it, and so is no puzzle."""
    full = found.outcome
    puzzle = previous.outcome
    if isinstance(full, Fault) or isinstance(puzzle, Fault) or is_named(found):
        return False
    # Every full grid completes the empty one, so a few givens show nothing.
    has_enough_givens = 81 - puzzle.count(0) >= FEWEST_GIVENS or names_a_result(found.title)
    return has_enough_givens and 0 in puzzle and is_completion(full, puzzle)
