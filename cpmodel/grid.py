"""The vocabulary of Sudoku.

A cell is a number from 0 to 80, row by row: 9 × row + column, where both count from 0. A unit is
a row, a column or a box. Units are numbered too: 0 to 8 are the rows, 9 to 17 the columns, and
18 to 26 the boxes. Only the names that people read, such as "r1c1" and "box 9", count from 1.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

Grid = tuple[int, ...]
"""81 digits, row by row, with 0 for a blank. Puzzles and completions are both grids."""

CELLS = range(81)
DIGITS = range(1, 10)
EMPTY: Grid = (0,) * 81

ROWS = tuple(tuple(range(9 * row, 9 * row + 9)) for row in range(9))
COLUMNS = tuple(tuple(range(column, 81, 9)) for column in range(9))
BOXES = tuple(
    tuple(9 * (top + down) + left + across for down in range(3) for across in range(3))
    for top in (0, 3, 6)
    for left in (0, 3, 6)
)
UNITS = ROWS + COLUMNS + BOXES


def units_of(cell: int) -> tuple[int, int, int]:
    """Return the numbers of the cell's row, column and box, as places in UNITS."""
    row, column = divmod(cell, 9)
    box = 3 * (row // 3) + column // 3
    return row, 9 + column, 18 + box


def peers_of(cell: int) -> tuple[int, ...]:
    """Return the 20 other cells in the cell's units. None of them may hold the same digit."""
    row, column, box = units_of(cell)
    cells = {*UNITS[row], *UNITS[column], *UNITS[box]}
    return tuple(sorted(cells - {cell}))


# Both are wanted so often that they are worked out once, for every cell.
UNITS_OF = tuple(units_of(cell) for cell in CELLS)
PEERS = tuple(peers_of(cell) for cell in CELLS)


def cell_name(cell: int) -> str:
    """Return a cell's name, from "r1c1" for cell 0 to "r9c9" for cell 80."""
    row, column = divmod(cell, 9)
    return f"r{row + 1}c{column + 1}"


def unit_name(unit: int) -> str:
    """Return a unit's name, from "row 1" for unit 0 to "box 9" for unit 26."""
    kind = ("row", "column", "box")[unit // 9]
    return f"{kind} {unit % 9 + 1}"


def to_line(grid: Grid) -> str:
    """Return the grid as 81 characters, with a dot for a blank."""
    return "".join(map(str, grid)).replace("0", ".")


def to_rows(grid: Grid) -> str:
    """Return the grid in the contest's format: nine lines of nine numbers, with 0 for a blank."""
    text = ""
    for row in ROWS:
        digits = [str(grid[cell]) for cell in row]
        text += " ".join(digits) + "\n"
    return text


def given_cells(puzzle: Grid) -> list[int]:
    """Return the cells that are not blank."""
    return [cell for cell in CELLS if puzzle[cell]]


def keep_only(grid: Grid, cells: Iterable[int]) -> Grid:
    """Return a copy of the grid in which only these cells keep their digits."""
    kept = set(cells)
    return tuple(grid[cell] if cell in kept else 0 for cell in CELLS)


def with_digit(grid: Grid, cell: int, digit: int) -> Grid:
    """Return a copy of the grid with this digit in this cell. The digit 0 makes it blank."""
    return (*grid[:cell], digit, *grid[cell + 1 :])


def candidates(puzzle: Sequence[int], cell: int) -> list[int]:
    """Return the digits that the cell may hold: its given, or else those that no peer holds."""
    if puzzle[cell]:
        return [puzzle[cell]]
    taken = {puzzle[peer] for peer in PEERS[cell]}
    return [digit for digit in DIGITS if digit not in taken]


def find_clash(grid: Grid) -> tuple[int, int, int] | None:
    """Return a unit and two of its cells that hold the same digit, or None if there are none."""
    for unit, cells in enumerate(UNITS):
        for first, second in combinations(cells, 2):
            if grid[first] and grid[first] == grid[second]:
                return unit, first, second
    return None
