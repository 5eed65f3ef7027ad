"""Random puzzles. The same seed gives the same puzzles, on any machine.

A solvable puzzle is easy to make: fill a grid at random, and blank some of its cells. An
infeasible one is harder, if no two givens may clash. Put one wrong digit in a full grid, and then
blank cells only for as long as the search still finds no completion.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from random import Random
from typing import NamedTuple

from cpmodel.errors import InputError
from cpmodel.generating.contest import FEWEST_GIVENS, MOST_GIVENS, contest, contest_mix
from cpmodel.grid import (
    CELLS,
    DIGITS,
    EMPTY,
    PEERS,
    ROWS,
    Grid,
    candidates,
    given_cells,
    keep_only,
    with_digit,
)
from cpmodel.reading.values import as_whole_number, as_whole_numbers
from cpmodel.scoring import FLAT
from cpmodel.solving.builtin import DFS

DEFAULT_GIVENS = 30

# A spoiled grid can nearly always be thinned out to so many givens, so a failure is worth another
# try. The fewer are wanted, the more often it fails, and `planted` steps in.
WORTH_RETRYING_GIVENS = 30


class PuzzleKind(NamedTuple):
    """A row of KINDS, which is at the end of the file, after the functions that it names."""

    make: Callable[[int, Random], Grid]  # one puzzle, with so many givens
    givens: range  # how many it can have
    description: str  # for a message


def generate(
    kind: str = "solvable", givens: int | Iterable[int] | None = None, count: int = 1, seed: int = 0
) -> Iterator[Grid]:
    """Return random puzzles, one at a time.

    Args:
        kind: "solvable", with one completion or many; "infeasible", although no givens clash; or
            "contest", as hard as the contest's cases.
        givens: How many each has: 0 to 81, 5 to 79 if infeasible, 24 to 30 for the contest. The
            default is 30, or the contest's own mix. A list is as several calls, one for each.
        count: How many puzzles, for each number of givens.
        seed: The same seed gives the same puzzles, on any machine and in any release.

    Raises:
        InputError: For any bad argument.

    >>> [puzzle.count(0) for puzzle in generate(givens=24, count=2)]
    [57, 57]
    """
    count = as_whole_number(count, "count")
    if not isinstance(seed, float | str | bytes | None):  # Random takes those as they are
        seed = as_whole_number(seed, "seed")
    all_series = plan(kind, givens, count)

    # The puzzles are made only as they are asked for, but a bad argument has been refused by now.
    def puzzles() -> Iterator[Grid]:
        for series in all_series:
            random = Random(seed)
            for number_of_givens in series:
                yield KINDS[kind].make(number_of_givens, random)

    return puzzles()


def plan(kind: str, givens: int | Iterable[int] | None, count: int) -> list[Iterable[int]]:
    """Return each puzzle's number of givens, in series that each start again from the seed.

    For givens=[30, 24] and count=2, the series are 30, 30 and 24, 24. So the puzzles with 24 givens
    are the same whether or not those with 30 are asked for too.
    """
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"no kind of puzzle is called {kind!r}: choose from {', '.join(KINDS)}")
    if givens is None and kind == "contest":
        return [contest_mix(count)]
    if givens is None:
        givens = DEFAULT_GIVENS
    if not isinstance(givens, Iterable):
        givens = [givens]

    numbers = as_whole_numbers(givens, "givens")
    allowed = KINDS[kind].givens
    for number in numbers:
        if number not in allowed:
            limits = f"from {allowed[0]} to {allowed[-1]} givens"
            raise InputError(f"{KINDS[kind].description} has {limits}, not {number!r}")
    distinct_numbers = dict.fromkeys(numbers)  # unlike a set, this keeps their order
    return [repeat(number, count) for number in distinct_numbers]


def solvable(givens: int, random: Random) -> Grid:
    """Return a puzzle that is cut from a random full grid. It may have other completions too."""
    grid = full_grid(random)
    return keep_only(grid, random.sample(CELLS, givens))


def clashing(givens: int, random: Random) -> Grid:
    """Return a puzzle in which one given repeats a peer. It needs two givens or more."""
    grid = full_grid(random)
    cell = random.choice(CELLS)
    peer = random.choice(PEERS[cell])
    grid = with_digit(grid, cell, grid[peer])

    other_cells = [other for other in CELLS if other not in (cell, peer)]
    other_givens = random.sample(other_cells, givens - 2)
    return keep_only(grid, [cell, peer, *other_givens])


def infeasible(givens: int, random: Random) -> Grid:
    """Spoil a full grid, and then take givens away for as long as that leaves it infeasible."""
    while True:
        puzzle = spoiled(full_grid(random), random)
        if count_givens(puzzle) < givens or has_completion(puzzle):
            continue
        puzzle = thinned(puzzle, givens, random)
        if count_givens(puzzle) == givens:
            return puzzle
        # Each given that is left is needed, and they are too many.
        if givens < WORTH_RETRYING_GIVENS:
            return planted(givens, random)


def spoiled(grid: Grid, random: Random) -> Grid:
    """Return the grid with a wrong digit in one cell, and the peers that would clash left blank."""
    cell = random.choice(CELLS)
    wrong_digit = random.choice([digit for digit in DIGITS if digit != grid[cell]])
    puzzle = with_digit(grid, cell, wrong_digit)
    for peer in PEERS[cell]:
        if grid[peer] == wrong_digit:
            puzzle = with_digit(puzzle, peer, 0)
    return puzzle


def thinned(puzzle: Grid, givens: int, random: Random) -> Grid:
    """Blank the givens in a random order, down to so many, but keep any that -1 depends on."""
    cells = given_cells(puzzle)
    for cell in random.sample(cells, len(cells)):
        if count_givens(puzzle) == givens:
            break
        without_it = with_digit(puzzle, cell, 0)
        if not has_completion(without_it):
            puzzle = without_it
    return puzzle


def planted(givens: int, random: Random) -> Grid:
    """Return five givens that leave a digit no place in a box, and others that do not clash.

    Here the 9 is shut out of the first box. One of its rows is full, and the others have a 9.

        1 2 3 | . . . | . . .
        . . . | 9 . . | . . .
        . . . | . . . | . 9 .
    """
    top = 3 * random.randrange(3)
    full_row, *other_rows = random.sample(range(top, top + 3), 3)
    shut_box, *other_boxes = random.sample((0, 3, 6), 3)  # each box by its first column
    shut_out, *fillers = random.sample(DIGITS, 4)

    puzzle = EMPTY
    for column, digit in enumerate(fillers, start=shut_box):
        puzzle = with_digit(puzzle, ROWS[full_row][column], digit)
    for row, box in zip(other_rows, other_boxes):
        column = box + random.randrange(3)
        puzzle = with_digit(puzzle, ROWS[row][column], shut_out)

    # More givens cannot bring a completion back. The five stay: a given is its cell's candidate.
    for cell in random.sample(CELLS, len(CELLS)):
        if count_givens(puzzle) >= givens:
            break
        digits = candidates(puzzle, cell)
        if digits:
            puzzle = with_digit(puzzle, cell, random.choice(digits))
    return puzzle


def full_grid(random: Random) -> Grid:
    """Return a random full grid.

    It has its own search, so that tuning a solver never changes what a seed gives.
    """
    grid = list(EMPTY)

    def fill(cell: int) -> bool:
        """Fill this cell and all after it. If that cannot be done, leave them blank."""
        if cell == len(CELLS):
            return True
        digits = candidates(grid, cell)
        random.shuffle(digits)
        for digit in digits:
            grid[cell] = digit
            if fill(cell + 1):
                return True
        grid[cell] = 0
        return False

    fill(0)
    return tuple(grid)


def count_givens(puzzle: Grid) -> int:
    return len(puzzle) - puzzle.count(0)


def has_completion(puzzle: Grid) -> bool:
    """Return whether the puzzle can be completed. Under flat weights, the search stops early."""
    return DFS.run(puzzle, FLAT, math.inf).solution is not None


KINDS = {
    "solvable": PuzzleKind(solvable, range(82), "a puzzle"),
    # Up to 4 givens that do not clash always have a completion, and so do 80 or 81.
    "infeasible": PuzzleKind(infeasible, range(5, 80), "an infeasible puzzle with no clash"),
    "contest": PuzzleKind(contest, range(FEWEST_GIVENS, MOST_GIVENS + 1), "a contest case"),
}
