"""A grid with a line for each row: spaced, framed, CSV, Markdown, AMPL, or as pandas prints it.

By now each line has been split into cells, so all these forms look alike. What is left is to
trim the labels and the margins, and to cut the run of rows into nines.
"""

from collections.abc import Sequence

from cpmodel.grid import Grid, find_clash
from cpmodel.reading import shortcuts
from cpmodel.reading.found import Fault, Found, record_of
from cpmodel.reading.notation import labels
from cpmodel.reading.notation.cells import CellRow, are_triples, grid_from_cells, grid_from_rows

# What may stand above a grid: a count of 1, or the size of a box or the grid, as `3` or `3 3`
SIZES = ("1", "3", "9", "33", "99")


def read_rows(rows: Sequence[CellRow]) -> list[Found]:
    """Return the grids in a run of rows. Raise a Fault if it does not divide into nines."""
    if len(rows) > 9 and len(rows) % 9 == 0 and labels.starts_with_header(rows):
        raise Fault(f"this is a header, and the {len(rows) - 1} rows under it are not whole grids")
    records = shortcuts.plain_grids(rows) or read_tables(rows)
    for found in records:
        # A row too many may make up for a lost one. The grids between those two would be shifted.
        found.is_guess = len(records) > 1
    return records


def read_tables(rows: Sequence[CellRow]) -> list[Found]:
    """Return the grids in a run of rows that may have labels, margins or damage."""
    rows = labels.trim(rows)
    if not are_stacked_grids(rows):
        # This raises the Fault that says why, unless they are one row of 81 cells.
        return [Found(rows[0].line, grid_from_rows(rows))]
    tops = range(0, len(rows), 9)
    return [record_of(rows[top].line, labels.read_table, rows[top : top + 9]) for top in tops]


def are_stacked_grids(rows: Sequence[CellRow]) -> bool:
    """Return whether the rows should be cut into nines.

    27 triples, or a 36×36 grid, would also divide by nine.
    """
    is_larger_square = len(rows) > 9 and len(rows[0].cells) == len(rows)
    return len(rows) % 9 == 0 and not is_larger_square and not are_triples(rows)


def read_wrapped(rows: Sequence[CellRow]) -> Grid:
    """Return the grid in 81 numbers on lines of any length, as C++'s `cin` would read them.

    Other things come to 81 numbers by chance. The sign of that is usually a clash.
    """
    grid = grid_from_cells("".join(cell for row in rows for cell in row.cells))
    if are_triples(rows) and find_clash(grid):
        raise Fault("these are either `row column digit` triples, or 81 cells whose givens clash")
    may_start_with_size = rows[0].cells in SIZES and len(rows[1].cells) > 2
    if may_start_with_size and (len(rows) == 10 or find_clash(grid)):
        raise Fault("this line is either a size or a count, with a cell lost below, or givens")
    if len(rows) == 9:
        return labels.refuse_labels_as_cells(grid)
    return grid
