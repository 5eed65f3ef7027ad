"""This part of step 4 tells which lines are the rows of a data set.

A *data set* is a table with a whole puzzle in each row, and every row of it is a record. But a
row whose puzzle is lost has nothing left to know it by: `7,oops` looks like a title, and `7` like
a label. Passed over, it would move every later answer up by one. So it is known by having as
many fields as the other rows, or by coming straight after one of them.
"""

from cpmodel.reading.joining import LOOK_AHEAD
from cpmodel.reading.kinds import RULED, Kind, is_stray, kind_of
from cpmodel.reading.notation.cells import CellRow
from cpmodel.reading.notation.fields import DELIMITERS, MISSING, split_fields
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import Header, Role, header_in
from cpmodel.reading.notation.spotting import grids_in
from cpmodel.reading.text import Lines

# Stands in for a header, once a line has had a solution beside its puzzle.
UNNAMED_PAIRS = Header(",", [])
ROOM_FOR_TWO_GRIDS = 160  # characters: nearly twice 81
LIKE_A_LOST_ROW = (Kind.TITLE, Kind.NUMBER)

# The commas and semicolons of `a = "…";` and `solve("…", 9)` make no table.
SIGN_OF_CODE = pattern(r""" =[ ]?["'] | \(["'] | ["']; \s*$ """)


class Context:
    """The state of step 4: what the lines so far say about the next one."""

    def __init__(self) -> None:
        self.header: Header | None = None  # of the last data set whose columns have known names
        self.shape: Header | None = None  # of the last data set, with such names or without
        self.heading = ""  # the line that began a data set without them, which may come again
        self.in_data_set = False  # whether the line before was one of its rows
        self.previous = ""  # the last line that was neither a gap nor ruled, or "" after a header

    def note_one_line(self, line: str) -> None:
        """Note a line of the kind ONE_LINE, which may begin a data set's rows or continue them."""
        self.previous = line
        self.in_data_set |= self.shape is not None and self.shape.delimiter in line

    def look_for_pair(self, line: str) -> None:
        """Begin a data set with no header, if the line has two grids."""
        if self.header is None and len(line) > ROOM_FOR_TWO_GRIDS and len(grids_in(line)) > 1:
            self.header = UNNAMED_PAIRS
            self.shape = self.shape or UNNAMED_PAIRS
            self.in_data_set = True


def begins_data_set(line: str, kind: Kind | CellRow, lines: Lines, context: Context) -> bool:
    """Note any data set that a title or a number shows. Return whether the line is its header."""
    if kind not in LIKE_A_LOST_ROW:
        return False
    if header := header_in(line):
        if context.in_data_set and context.header and header != context.header:
            return False  # it is a damaged row, such as `7,no puzzle,solved`
        context.header = context.shape = header
        return True
    if context.shape is None:
        look_for_table(line, lines, context)
    return line == context.heading


def look_for_table(line: str, lines: Lines, context: Context) -> None:
    """Begin a data set if the line has as many fields as a nearby row that holds a puzzle.

    The line is its header, whatever its words, if it comes first and has no number or N/A.
    """
    for delimiter in DELIMITERS:
        if delimiter not in line:
            continue
        fields = split_fields(line, delimiter)
        shape = Header(delimiter, [Role.OTHER] * len(fields))
        has_data = any(field.isdigit() or MISSING.fullmatch(field) for field in fields)
        is_padded_title = not has_data and not any(fields[1:])
        if is_puzzle_row(context.previous, line, shape):
            context.shape = shape
        elif not is_padded_title and leads_to_puzzle_row(line, has_data, lines, shape):
            context.shape = shape
            context.heading = "" if has_data else line


def is_puzzle_row(row: str, line: str, shape: Header) -> bool:
    """Return whether `row` holds a puzzle, and is a row of the same table as `line`."""
    is_sentence = ", " in line and ", " not in row  # such as `Easy ones, 2026`
    if is_sentence or not shape.fits(row) or SIGN_OF_CODE.search(row):
        return False
    return kind_of(row) is Kind.ONE_LINE and bool(grids_in(row))


def leads_to_puzzle_row(line: str, has_data: bool, lines: Lines, shape: Header) -> bool:
    """Return whether the coming lines all have this shape, up to one that holds a puzzle."""
    for _, later in lines.ahead(LOOK_AHEAD):
        if not has_data and not later.strip(" " + DELIMITERS):
            return False  # it is a title, since a header has no empty line under it
        kind = kind_of(later)
        is_lost_row = kind in LIKE_A_LOST_ROW and shape.fits(later) and not header_in(later)
        if not is_lost_row and kind not in (Kind.GAP, Kind.RULED):
            return is_puzzle_row(later, line, shape)
    return len(lines.waiting) >= LOOK_AHEAD  # so many lines of one shape are a table too


def is_data_row(line: str, kind: Kind | CellRow, context: Context) -> bool:
    """Return whether a line that seems to be something else is a row, perhaps a damaged one."""
    header = context.shape
    if header is None or RULED.fullmatch(line):
        return False
    if line.strip().lower() == "end":  # how some contests close their input
        return False

    if header.fits(line):
        if kind is Kind.GAP:
            return is_row_with_hash(line, header, context.in_data_set or not context.previous)
        # With nine columns or more, it may be a row of a grid, under a title with commas.
        return context.in_data_set or len(header.roles) < 9 or kind is Kind.TITLE

    # It has too many fields or too few, so its place must speak for it.
    is_like_a_pair = Role.SOLUTION in header.roles and header.delimiter in line
    if not context.in_data_set and not is_like_a_pair:
        return False
    if isinstance(kind, CellRow):
        return is_stray(kind)
    return kind in LIKE_A_LOST_ROW


def is_row_with_hash(line: str, header: Header, in_place: bool) -> bool:
    """Return whether the # that starts a line is part of an id, as in `#3,`, and no comment.

    It is `in_place` if it comes straight after the header or a row.
    """
    if header.roles[0] is not Role.OTHER:
        return False  # before the puzzle itself, it comments the row out
    return bool(grids_in(line)) or (in_place and line[1:2] != " ")
