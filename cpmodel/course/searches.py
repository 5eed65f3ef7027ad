"""Lesson 5's exercises: a search, its choice of cell, and propagation.

A student's `choose` or `propagate` is called on one grid at a time, and never drives a search here.
So a wrong one gets a message, and cannot make a search run away.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from numbers import Integral

from cpmodel.course.feedback import NotYet, StudentFunction, whole_numbers, wrong_form
from cpmodel.course.small_grids import children, completions, tightest_blank, unfinished_grids
from cpmodel.generating.puzzles import generate, has_completion
from cpmodel.grid import (
    CELLS,
    DIGITS,
    EMPTY,
    UNITS,
    Grid,
    candidates,
    cell_name,
    keep_only,
    to_line,
    unit_name,
    with_digit,
)
from cpmodel.legality import is_completion
from cpmodel.reading import parse

A_GRID = "a grid of 81 digits"
DIGIT_OR_BLANK = range(10)

# On most grids either rule finishes alone. These need both, every kind of unit, and many passes.
STUBBORN = [
    "....9..4.7...6..3.12.5....6..2.........6..1....8....7383..46...9........2....539.",
    "..6.5..3..1....9...93........28....796..15.23.38..........4.79...9...6......9....",
    "..695..3..14...9...93......542839.67967415823.38.....9....4.79...9...6......9.3..",
    "...9.23.72....1..9.9.4.321......69..3.15.9...9..2.......9.871..17..25.9...2194...",
    ".7........1.4..2.......8....5...3..6..61.7..9.....5.....5..4983.43.....7...356...",
    "...5.27.4465.3..............7.......8.6.74..5...81..79.4.6.89.....7.......24.31.7",
]
# The two rules leave r1c8 with no candidate, while every digit still has a place in every unit.
ONLY_A_CELL_FAILS = (
    "928..1..5.1.89.7.47.4.....3.4.....7.1....7....875.....632....4.4.5......8.1..4.5."
)


def check_search(search: StudentFunction) -> str:
    """Check that the search returns every completion once, in any order."""
    puzzles = list(generate(givens=[81, 60, 38], count=2, seed=4))
    puzzles += generate("infeasible", givens=45)
    # Without its 1s, 2s and 3s, a full grid has many completions, yet the search for them is short.
    full = puzzles[0]
    high_cells = [cell for cell in CELLS if full[cell] > 3]
    puzzles.append(keep_only(full, high_cells))

    for puzzle in puzzles:
        refuse_wrong_completions(puzzle, search(puzzle))
    return f"Every completion of {len(puzzles)} puzzles, once each."


def refuse_wrong_completions(puzzle: Grid, returned: object) -> None:
    """Raise NotYet unless the grids are all completions, all different, and as many as exist."""
    if not isinstance(returned, Iterable):
        raise wrong_form("a list of grids, which is empty if there is no completion", returned)
    expected = completions(puzzle)

    # It may never end. One grid too many is enough to hold a repeat, or a grid that is wrong.
    grids = []
    for item in islice(returned, len(expected) + 1):
        grid = as_grid(item)
        if grid is None:
            wanted = f"a list in which each item is {A_GRID}. For one grid, that is `[grid]`"
            raise wrong_form(f"{wanted}, and not `grid`", returned)
        grids.append(grid)

    where = f"On the puzzle {to_line(puzzle)}"
    for grid in grids:
        if not is_completion(grid, puzzle):
            raise NotYet(f"{where} you return {to_line(grid)}, which is not a completion of it.")
    if len(set(grids)) < len(grids):
        raise NotYet(f"{where} you return the same completion twice.")
    if len(grids) < len(expected):
        raise NotYet(f"{where} you find {len(grids)} of the {len(expected)} completions.")


def check_choose(choose: StudentFunction) -> str:
    """Check that the function returns a blank with the fewest candidates."""
    # The two extremes: every blank has nine candidates, and the one blank is the very last cell.
    full = completions(unfinished_grids()[0])[0]
    last_is_blank = with_digit(full, CELLS[-1], 0)
    grids = [*unfinished_grids(), EMPTY, last_is_blank]

    for grid in grids:
        cell = choose(grid)
        if not isinstance(cell, Integral) or int(cell) not in CELLS:
            raise wrong_form("the number of one cell, from 0 to 80", cell)
        refuse_poor_choice(grid, int(cell))
    return f"A blank with the fewest candidates, on each of {len(grids)} grids."


def refuse_poor_choice(grid: Grid, cell: int) -> None:
    """Raise NotYet unless the cell has the fewest candidates. A tie may be broken in any way."""
    choice = f"On the grid {to_line(grid)} you choose {cell_name(cell)}"
    if grid[cell]:
        raise NotYet(f"{choice}, which is not blank.")

    best_cell = tightest_blank(grid)
    count = len(candidates(grid, cell))
    fewest = len(candidates(grid, best_cell))
    if count == fewest:
        return
    reason = f"Its candidates number {count}, and those of {cell_name(best_cell)} only {fewest}."
    if fewest == 0:
        reason += " A cell with none shows at once that the grid is a dead end."
    raise NotYet(f"{choice}. {reason}")


def check_propagate(propagate: StudentFunction) -> str:
    """Check that propagation loses no completion, and leaves nothing for the two rules to do.

    A student may know more rules than the lesson's two, so the result is not compared with ours.
    It is held between two limits: it does no more than is forced, and no less than those rules.
    """
    grids = unfinished_grids() + [parse(line) for line in [*STUBBORN, ONLY_A_CELL_FAILS]]
    for grid in grids:
        where = f"On the grid {to_line(grid)}"
        returned = propagate(grid)
        if returned is None:
            if has_completion(grid):
                raise NotYet(f"{where} you return None, but it has a completion.")
            continue

        after = as_grid(returned)
        if after is None:
            raise wrong_form(f"{A_GRID}, or None for a contradiction", returned)
        for cell in CELLS:
            refuse_unforced_digit(grid, cell, after[cell])
        undone = next(deductions(after), None)
        if undone:
            raise NotYet(f"{where} you return {to_line(after)}, in which {undone}")
    return f"Nothing lost, and nothing left to deduce, on each of {len(grids)} grids."


def refuse_unforced_digit(grid: Grid, cell: int, digit: int) -> None:
    """Raise NotYet if a filled cell was changed, or some completion has another digit there."""
    if digit == grid[cell]:
        return
    where = f"On the grid {to_line(grid)}"
    if grid[cell]:
        raise NotYet(f"{where} you change {cell_name(cell)}, which was already filled.")
    for child in children(grid, cell):
        if child[cell] != digit and has_completion(child):
            raise NotYet(
                f"{where} you put {digit} in {cell_name(cell)}. That is not forced: "
                "a completion has another digit there."
            )


def deductions(grid: Grid) -> Iterator[str]:
    """Yield, in words, each thing that the lesson's two rules still have to do."""
    options = [candidates(grid, cell) for cell in CELLS]

    # A blank with one candidate takes it.
    for cell in CELLS:
        if not options[cell]:
            yield f"{cell_name(cell)} has no candidate. That is a contradiction: return None."
        if len(options[cell]) == 1 and not grid[cell]:
            yield f"{cell_name(cell)} has one candidate. Go on until nothing changes."

    # A digit with one place left in a unit goes there.
    for unit, cells in enumerate(UNITS):
        for digit in DIGITS:
            places = [cell for cell in cells if digit in options[cell]]
            if not places:
                yield f"{unit_name(unit)} has no place for {digit}: a contradiction. Return None."
            if len(places) == 1 and not grid[places[0]]:
                yield f"{unit_name(unit)} has one place for {digit}: {cell_name(places[0])}."


def as_grid(returned: object) -> Grid | None:
    """Return this as a grid, or None if it is not 81 digits."""
    digits = whole_numbers(returned, DIGIT_OR_BLANK, len(CELLS))
    if digits is None or len(digits) != len(CELLS):
        return None
    return tuple(digits)
