"""The cause of a contradiction, found again on the board where propagation failed.

The search says only that it failed, and leaves the board as it then was. But each rule of
dfs/board.py fails on something that can be seen there, and removing more candidates never mends
it. So there is a function here to look for each, and one of them always finds it.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from cpmodel.grid import CELLS, DIGITS, UNITS, UNITS_OF, cell_name, unit_name
from cpmodel.output.wording import listing
from cpmodel.replay.tree import Candidates

LINES = range(18)  # the rows and the columns, as places in UNITS


class Contradiction(NamedTuple):
    """The reason why a board has no completion, with the cells and units to mark."""

    words: str  # a clause, with no capital and no full stop
    cells: Sequence[int] = ()  # that it names,
    units: Sequence[int] = ()  # and likewise


def find_contradiction(board: Candidates) -> Contradiction:
    """Return the simplest contradiction that the board has.

    Each finder is a generator, so it runs only if those before it have found nothing.
    """
    simplest_first = chain(
        empty_cells(board),
        digits_with_no_place(board),
        digits_with_the_same_place(board),
        crowded_triads(board),
    )
    return next(simplest_first)


def empty_cell(cell: int) -> Contradiction:
    return Contradiction(f"no digit is left for {cell_name(cell)}", cells=[cell])


def empty_cells(board: Candidates) -> Iterator[Contradiction]:
    for cell in CELLS:
        if not board[cell]:
            yield empty_cell(cell)


def digits_with_no_place(board: Candidates) -> Iterator[Contradiction]:
    for unit, cells in enumerate(UNITS):
        for digit in missing_from(board, cells):
            yield Contradiction(f"no place is left for {digit} in {unit_name(unit)}", units=[unit])


def digits_with_the_same_place(board: Candidates) -> Iterator[Contradiction]:
    """Yield each pair of hidden singles that need the same cell.

    If a cell is a unit's only place for 3, and its only place for 7, then one of the two has none.
    """
    for unit, cells in enumerate(UNITS):
        only_place = {}
        for digit in DIGITS:
            places = [cell for cell in cells if digit in board[cell]]
            if len(places) == 1:
                only_place[digit] = places[0]
        for one, other in combinations(only_place, 2):
            cell = only_place[one]
            if only_place[other] == cell:
                words = f"the only place in {unit_name(unit)} for both {one} and {other} is"
                yield Contradiction(f"{words} {cell_name(cell)}", [cell], [unit])


def crowded_triads(board: Candidates) -> Iterator[Contradiction]:
    """Yield each triad that would have to hold more than three digits.

    A triad is the three cells where a line meets a box. If row 1 has a place for 1 and 2 only in
    r1c1 to r1c3, and box 1 has one for 3 and 4 only there too, then four digits need three cells.
    """
    for line in LINES:
        for start in (0, 3, 6):
            triad = UNITS[line][start : start + 3]
            _, _, box = UNITS_OF[triad[0]]
            for_line = missing_from(board, set(UNITS[line]).difference(triad))
            for_box = missing_from(board, set(UNITS[box]).difference(triad))
            if len({*for_line, *for_box}) > len(triad):
                only_for_box = [digit for digit in for_box if digit not in for_line]
                yield crowded_triad(triad, {line: for_line, box: only_for_box})


def crowded_triad(triad: Sequence[int], needs: dict[int, list[int]]) -> Contradiction:
    """Describe a crowded triad. `needs` has the digits that each unit can put only there."""
    units = [unit for unit in needs if needs[unit]]
    reasons = []
    for unit in units:
        digits = listing([str(digit) for digit in needs[unit]])
        reasons.append(f"{unit_name(unit)} has no other place for {digits}")
    names = listing([cell_name(cell) for cell in triad])
    count = sum(map(len, needs.values()))
    words = f"the three cells {names} would have to hold {count} digits ({'; '.join(reasons)})"
    return Contradiction(words, triad, units)


def missing_from(board: Candidates, cells: Sequence[int] | set[int]) -> list[int]:
    """Return the digits that are a candidate in none of these cells."""
    offered = frozenset[int]().union(*(board[cell] for cell in cells))
    return [digit for digit in DIGITS if digit not in offered]
