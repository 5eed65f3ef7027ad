"""The search for a grid inside its header, its index column and its empty margins.

      ,A,B,C,…      a header
     1, ,9, ,…      an index column, and then the grid's first row
     2, , ,3,…

Rows and columns are treated alike, and either is called a *strip*. Two things make this hard.
An empty strip may be a margin, or nine blanks. And 1 to 9 in order may be labels, or givens.
Where the rest of the table does not settle it, the table is refused.
"""

from collections.abc import Callable, Sequence

from cpmodel.grid import Grid, find_clash
from cpmodel.reading.found import Fault
from cpmodel.reading.notation.cells import DIGIT_OF, CellRow, CellTexts, grid_from_rows

IsCell = Callable[[str], bool]  # tables of weights are trimmed too, and their cells differ
COUNTING_LABELS = ("012345678", "123456789")
COUNTING_DIGITS = (tuple(range(9)), tuple(range(1, 10)))
BLANK_STRIP = (0,) * 9


def read_table(rows: Sequence[CellRow]) -> Grid:
    """Return the grid in nine rows, which may have an index column or margins at their sides."""
    if any(len(row.cells) > 9 for row in rows):
        rows = trim(rows)
    return refuse_labels_as_cells(grid_from_rows(rows))


def starts_with_header(rows: Sequence[CellRow]) -> bool:
    """Return whether the first row must be labels, because it cannot be the top of a grid."""
    if not are_labels(rows[0].cells):
        return False
    try:
        read_table(rows[:9])
    except Fault:
        return True
    return False


def is_puzzle_cell(field: str) -> bool:
    """Return whether the field is a cell, or a whole row of them.

    A row counts so that a damaged puzzle in nine words is not taken for a header.
    """
    return field in DIGIT_OF or (len(field) == 9 and set(field) <= DIGIT_OF.keys())


def are_labels(strip: CellTexts, is_cell: IsCell = is_puzzle_cell) -> bool:
    """Return whether the strip ends in nine numbers in order, or nine things that are not cells.

    Only its end counts, because the corner of a table may hold anything.
    """
    filled = [field for field in strip if field]
    if len(filled) < 9:
        return False
    last_nine = filled[-9:]
    return "".join(last_nine) in COUNTING_LABELS or not any(map(is_cell, last_nine))


def trim(rows: Sequence[CellRow], is_cell: IsCell = is_puzzle_cell) -> list[CellRow]:
    """Return the table inside its labels and margins. Raise a Fault if its place is ambiguous."""
    row_places = inner_places([row.cells for row in rows], is_cell)
    inner_rows = [rows[place] for place in row_places]
    if len(inner_rows) == 9:
        return trim_columns(inner_rows, is_cell)
    return inner_rows


def trim_columns(rows: list[CellRow], is_cell: IsCell) -> list[CellRow]:
    """Return nine rows without their index column and side margins.

    Rows of uneven width make no columns. They are left as they are, for `cells` to refuse.
    """
    widths = {len(row.cells) for row in rows}
    if len(widths) > 1 and max(widths) > 9:  # perhaps only some rows end in a delimiter
        rows = [without_empty_end(row) for row in rows]
        widths = {len(row.cells) for row in rows}
    if len(widths) > 1 or max(widths) <= 9:
        return rows

    columns = list(zip(*(row.cells for row in rows)))
    places = inner_places(columns, is_cell)
    return [CellRow(row.line, [row.cells[place] for place in places]) for row in rows]


def without_empty_end(row: CellRow) -> CellRow:
    """Return the row without the empty fields at its end, which `5,0,3,` has."""
    cells = list(row.cells)
    while cells and not cells[-1]:
        cells.pop()
    return CellRow(row.line, cells or [""])  # even an empty line has one field


def inner_places(strips: Sequence[CellTexts], is_cell: IsCell) -> list[int]:
    """Return the places of the strips that are neither labels nor margins."""
    places = list(range(len(strips)))
    used = [place for place in places if any(strips[place])]
    if not used:
        if len(places) < 9:
            return []  # a few empty strips are no table
        return places[:9]  # a puzzle with no givens

    if writes_out_blanks(strips, used):
        places = used  # then an empty strip is only spacing
    if len(places) <= 9:
        return places

    first = used[0]
    if can_be_spared(first, places) and are_labels(strips[first], is_cell):
        places = [place for place in places if place > first]
        used = used[1:]
    if len(places) == len(used) or not used:
        return places  # no empty strip is left to wonder about, or nothing else is
    return nine_around(used, places)


def can_be_spared(first: int, places: list[int]) -> bool:
    """Return whether a grid is left after this strip.

    If the strips make whole grids, this strip is part of one.
    """
    later = sum(place > first for place in places)
    return later >= 9 and len(places) % 9 != 0


def writes_out_blanks(strips: Sequence[CellTexts], used: list[int]) -> bool:
    """Return whether the table has a mark for a blank, such as 0, and leaves no cell empty."""
    for place in used:
        filled_fields = sum(map(bool, strips[place]))
        if filled_fields < 9:
            return False
    if len(used) >= 9:
        return True
    # A few full strips could be all givens, among strips of empty blanks. A 0 shows otherwise.
    return len(strips) == 9 and any("0" in strip for strip in strips)


def nine_around(used: list[int], places: list[int]) -> list[int]:
    """Return the only nine consecutive places that include all the used ones.

    Of places 0 to 10, with 1 and 9 used, the grid is 1 to 9. With only 2 to 9 used, it could be
    1 to 9 or 2 to 10. Those are different puzzles, so the table is refused.
    """
    fitting = []
    for start in range(len(places) - 8):
        nine = places[start : start + 9]
        if nine[0] <= used[0] and used[-1] <= nine[-1]:
            fitting.append(nine)
    if len(fitting) != 1:
        advice = "write 0 for each blank, and remove whatever is around the grid"
        raise Fault(f"cannot tell which 9 of {len(places)} rows or columns are the grid: {advice}")
    return fitting[0]


def refuse_labels_as_cells(grid: Grid) -> Grid:
    """Return the grid, or raise a Fault if it seems to be labels and only eight rows or columns.

    A header of 1 to 9 over eight rows has the shape of a grid. But labels are almost sure to
    clash with the givens below them, and a real first row of 1 to 9 does not.
    """
    if grid[:9] in COUNTING_DIGITS and clash_is_from_first_row(grid):
        raise Fault("row 1 is either labels, with a row lost, or givens that clash")
    if grid[::9] in COUNTING_DIGITS and clash_is_from_first_row(transposed(grid)):
        raise Fault("column 1 is either labels, with a column lost, or givens that clash")
    return grid


def clash_is_from_first_row(grid: Grid) -> bool:
    """Return whether the grid clashes, but would not without row 1 and with a lost row put back."""
    if not find_clash(grid):
        return False
    other_rows = grid[9:]
    for lost_at in range(0, 81, 9):
        mended = other_rows[:lost_at] + BLANK_STRIP + other_rows[lost_at:]
        if not find_clash(mended):
            return True
    return False


def transposed(grid: Grid) -> Grid:
    return tuple(digit for column in range(9) for digit in grid[column::9])
