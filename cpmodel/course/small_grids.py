"""Grids with so few completions that a check can list them all, and so knows the truth about each.

The search that lists them is lesson 5's: branch on the blank with the fewest candidates.
"""

from functools import cache

from cpmodel.generating.puzzles import generate
from cpmodel.grid import CELLS, Grid, candidates, with_digit

GUESSES_FOR_EACH_PUZZLE = 3


@cache
def unfinished_grids() -> list[Grid]:
    """Return grids as a search meets them: puzzles, and the same after a right or wrong guess."""
    puzzles = list(generate(givens=[36, 40], count=3, seed=5))
    nearly_full = list(generate(givens=60, count=3, seed=5))
    guessed = []
    for puzzle in puzzles:
        blanks = blank_cells(puzzle)
        # Cells from all over the grid, each with every digit that it could take.
        spacing = len(blanks) // GUESSES_FOR_EACH_PUZZLE
        for cell in blanks[::spacing]:
            guessed += children(puzzle, cell)
    return puzzles + nearly_full + guessed


@cache
def completions(grid: Grid) -> list[Grid]:
    """Return every completion. They are cached, since several checks ask about the same grids."""
    if not blank_cells(grid):
        return [grid]
    found = []
    for child in children(grid, tightest_blank(grid)):
        found += completions(child)
    return found


def children(grid: Grid, cell: int) -> list[Grid]:
    """Return one grid for each digit that the cell could take."""
    return [with_digit(grid, cell, digit) for digit in candidates(grid, cell)]


def tightest_blank(grid: Grid) -> int:
    """Return the first of the blanks with the fewest candidates."""
    return min(blank_cells(grid), key=lambda cell: len(candidates(grid, cell)))


def blank_cells(grid: Grid) -> list[int]:
    return [cell for cell in CELLS if not grid[cell]]
