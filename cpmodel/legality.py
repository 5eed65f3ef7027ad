# cython: annotation_typing=False, cdivision=True
"""The test of whether a grid obeys the rules, which checks every solver's answer.

It needs no solver, and shares no table with one. It is compiled, like the search, since on an
easy puzzle it would otherwise take as long. legality.pxd has its C types.
"""

from cpmodel.grid import Grid


def is_completion(grid: Grid, puzzle: Grid) -> bool:
    """Return whether the grid is full, is legal, and keeps the puzzle's givens."""
    if len(grid) != 81:
        return False
    for cell in range(81):
        digit = grid[cell]
        given = puzzle[cell]
        if not 1 <= digit <= 9:
            return False
        if given != 0 and given != digit:
            return False
    return count_repeats(grid) == 0


def count_repeats(grid: Grid) -> int:
    """Count, over all the units, how often a cell has a digit that its unit already holds."""
    # The digits seen so far in each row, column and box. A whole number stands for a set of them,
    # with one bit for each digit: `|` joins two sets, and `&` gives what they have in common.
    seen = [0] * 27
    repeats = 0
    for cell in range(81):
        digit = grid[cell]
        if digit == 0:
            continue
        row = cell // 9
        column = cell % 9
        box = 3 * (row // 3) + column // 3
        bit = 1 << digit
        units = [row, 9 + column, 18 + box]
        for unit in units[:3]:  # the slice tells C how long the list is
            if seen[unit] & bit:
                repeats += 1
            seen[unit] |= bit
    return repeats
