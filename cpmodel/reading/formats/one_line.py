"""A puzzle on one line: alone, with an id, a rating or a solution, or as a row of a data set.

First spot whatever could be a grid, whole or damaged. Then choose the puzzle among them, by
their columns' names if they have any. The danger is a line whose puzzle is lost: its solution
would be solved in its place, and would give a score that looks right.
"""

from cpmodel.grid import Grid
from cpmodel.reading.found import PUZZLE_TITLE, Fault, Found, record_of
from cpmodel.reading.notation.cells import CELL, CellTexts, grid_from_cells
from cpmodel.reading.notation.fields import MISSING, split_fields
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import Header, Role, numbers_in
from cpmodel.reading.notation.spotting import grids_in, without_remark

NO_PUZZLE = "no puzzle of 81 cells where one should be"
LONE_SOLUTION = "a solution, but no puzzle beside it"

# 791824563623957418 and so on: 81 cells with no blank
FULL = pattern("[1-9]{81}")

# `7,,` or `NaN,`
EMPTY_FIELD = pattern(rf"(?:^|[,;\t]) {MISSING.pattern}? [,;\t]")

# Signs that a line's one full grid is a solution. They are sought with @ in the grid's place.
SIGNS_OF_LOSS = pattern(rf"""
      {EMPTY_FIELD.pattern} .* @    # `7,,@`
    | ^\W* (?i:solution) \W         # `Solution @`
    | (?: {CELL} [ ,|/]*+ ){{17}}   # what is left of a puzzle: 17 cells together,
    | \.\d* \.\d* \.                # or a few with dots, as in `.9.8.`
""")


def read_line(text: str, line: int, header: Header | None = None) -> Found:
    """Return the record in a line, or in a string of a list."""
    try:
        if not header or not header.roles:
            return read_unnamed(text, line, in_data_set=header is not None)
        fields = split_fields(text, header.delimiter)
        spare_fields = len(fields) - len(header.roles)
        if spare_fields:
            found = read_unnamed(text, line, in_data_set=True)
        else:
            found = read_columns(fields, header.roles, line)
    except Fault as fault:
        return Found(line, fault)

    if Role.WEIGHTS in header.roles:
        start = header.roles.index(Role.WEIGHTS)
        end = start + 1 + spare_fields  # without quotes, each weight is a field
        found.weights = numbers_in(" ".join(fields[start:end]))
    return found


def read_columns(fields: list[str], roles: list[Role], line: int) -> Found:
    """Return the record in a row's puzzle column, or else in one that is not a solution's."""

    def fields_of(wanted: Role) -> list[str]:
        return [field for field, role in zip(fields, roles) if role is wanted]

    named_fields = fields_of(Role.PUZZLE)
    if grids := grids_in_fields(named_fields):
        # Two columns may be named so, as `clues` and `grid` are, and one be a solution or a mask.
        is_one_empty = any(not field or MISSING.fullmatch(field) for field in named_fields)
        return Found(line, choose_among_cells(grids, is_one_empty), PUZZLE_TITLE, is_one_empty)
    if grids := grids_in_fields(fields_of(Role.OTHER)):
        is_puzzle_lost = bool(named_fields)
        return Found(line, choose_among_cells(grids, is_puzzle_lost), is_guess=True)
    if grids_in_fields(fields_of(Role.SOLUTION)):
        raise Fault(LONE_SOLUTION)
    raise Fault(NO_PUZZLE)


def grids_in_fields(fields: list[str]) -> list[CellTexts]:
    return [cells for field in fields for cells in grids_in(field)]


def read_unnamed(text: str, line: int, in_data_set: bool) -> Found:
    """Return the record in a line whose fields have no names, or do not match their header.

    Of several grids, the one with blanks is the puzzle, though that is a guess. A single grid
    is the puzzle, unless the rest of the line shows that it only stood beside one.
    """
    grids = grids_in(text)
    if not grids:
        raise Fault(NO_PUZZLE)
    cells = grids[0]
    if len(grids) > 1 or not isinstance(cells, str):
        puzzle = choose_among_cells(grids, in_data_set)
    elif FULL.fullmatch(cells):
        puzzle = read_full_grid(text, cells, in_data_set)
    else:
        puzzle = grid_from_cells(cells)
    is_guess = len(grids) > 1 or may_stand_in(text, cells, in_data_set)
    return Found(line, puzzle, is_guess=is_guess)


def read_full_grid(text: str, full: str, in_data_set: bool) -> Grid:
    """Return the puzzle in a line where only a full grid was found, which may be a solution."""
    beside = without_remark(text.replace(full, "@").strip(" ")[:1000])
    seems_lost = full in text and SIGNS_OF_LOSS.search(beside) is not None
    # A puzzle that is written in another way, as with spaces, was not spotted beside it.
    grids = [full, *grids_in_fields([beside, *split_fields(beside, ",")])]
    return choose_among_cells(grids, in_data_set or seems_lost)


def may_stand_in(text: str, cells: CellTexts, in_data_set: bool) -> bool:
    """Return whether a line's only grid may be some other field, in a row whose puzzle is lost."""
    if not isinstance(cells, str) or cells not in text:  # it is spread over the whole line
        return False
    before, _, _ = text.partition(cells)
    return (in_data_set and text.strip() != cells) or EMPTY_FIELD.search(before) is not None


def choose_among_cells(grids: list[CellTexts], may_be_solution: bool) -> Grid:
    """Return the puzzle as `choose_puzzle` does, from grids that are still text."""
    outcomes = [record_of(0, grid_from_cells, cells).outcome for cells in grids]
    return choose_puzzle(outcomes, may_be_solution)


def choose_puzzle(outcomes: list[Grid | Fault], may_be_solution: bool) -> Grid:
    """Return the one grid with blanks, or a full one if nothing else could be the puzzle.

    `may_be_solution` says that there are signs of a lost puzzle, so a lone full grid is refused.
    """
    grids = {outcome for outcome in outcomes if not isinstance(outcome, Fault)}
    with_blanks = [grid for grid in grids if 0 in grid]
    if len(with_blanks) == 1:
        return with_blanks[0]
    for outcome in outcomes:
        if isinstance(outcome, Fault):
            raise outcome  # it may have been the puzzle
    if len(grids) > 1:
        raise Fault("several puzzles on one line: give each a line of its own")
    if len(outcomes) == 1 and may_be_solution:
        raise Fault(LONE_SOLUTION)
    return grids.pop()
