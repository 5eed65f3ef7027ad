"""Grids of nine rows: where one ends and the next begins."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from cpmodel.grid import Grid
from cpmodel.reading import sheets
from cpmodel.reading.cells import Found, Number, Piece, Row, from_rows, wrong_size
from cpmodel.reading.text import Fault

# Rows are held until they are seen to divide into nines: where nothing stands between grids, one
# lost row would shift every later puzzle. So that files stream, this many at most.
HOLD = 450
ANSWER = re.compile(r"-1|2[789]\d\d")  # as a problem page has it, after the sample grid
END: list[Piece] = ["title"]


def without_labels(pieces: Iterable[Piece], counts: list[Number]) -> Iterator[Piece]:
    """Turn each Number into a title or a row. One that may count the puzzles goes in `counts`."""
    held: Number | None = None
    before: Piece | None = None
    rows = label = 0
    for piece in chain(pieces, END):
        if piece == "gap":
            yield piece
            continue
        if held:
            is_first = before is None and not isinstance(piece, Number)
            heads_grid = isinstance(piece, Row) and rows % 9 == 0
            heads_line = isinstance(piece, tuple) and int(held.text) == label + 1
            if is_first or heads_grid or heads_line:
                counts[:] = [held] if is_first else []
                label = int(held.text)
            after_title = before == "title" and not isinstance(piece, Number)
            is_answer = rows > 0 and rows % 9 == 0 and bool(ANSWER.fullmatch(held.text))
            is_label = is_first or heads_grid or heads_line or after_title or is_answer
            before = "title" if is_label else Row(held.line, list(held.text))
            rows = 0 if is_label else rows + 1
            held = None
            yield before
        if isinstance(piece, Number):
            held = piece
        else:
            before, rows = piece, rows + 1 if isinstance(piece, Row) else 0
            yield piece


def assemble(pieces: Iterable[Piece], hold: int) -> Iterator[Found]:
    """The records that the pieces of a text make up."""
    rows: list[Row] = []
    unbroken = 0  # rows since the last gap; a gap after fewer than 9 may only part two bands
    among_lines = False
    for piece in chain(pieces, END):
        if isinstance(piece, Row) and among_lines and not 8 <= len(piece.cells) <= 11:
            yield from read_block([piece])  # not a row at all, but a one-line puzzle cut short
            continue
        if piece != "gap":
            among_lines = isinstance(piece, tuple)
        if isinstance(piece, Row):
            rows.append(piece)
            unbroken += 1
            if unbroken == 9 < len(rows):
                yield from read_block(rows[:-9])
                del rows[:-9]
            if len(rows) == hold:
                found = list(read_block(rows))
                if hold == HOLD and len(found) == 1 and isinstance(found[0][1], Fault):
                    raise found[0][1]  # there is no telling where the next grid begins
                yield from found
                rows = []
            continue
        if unbroken > len(rows) and len(rows) % 9 and hold == HOLD:
            cause = f"the {unbroken} rows that end here are not whole grids: some were misread"
            yield rows[0].line, Fault(cause, rows[-1].line)
            rows = []
        if rows and (piece != "gap" or unbroken >= 9):
            yield from read_block(rows)
            rows = []
        unbroken = 0
        if isinstance(piece, tuple):
            yield piece


def read_block(rows: list[Row]) -> Iterator[Found]:
    """The grids in a run of rows."""
    start = rows[0].line
    try:
        if all(row.in_sheet for row in rows):
            if len(rows) < 9 and not any(any(row.cells) for row in rows):
                return  # empty rows after the end of a table
            cells = sheets.even_up([row.cells for row in rows])
            rows = [rows[place] for place in sheets.grid_part(cells, "rows", start)]
        if len(rows) % 9 or len(rows[0].cells) == len(rows[-1].cells) == len(rows) > 9:
            raise wrong_size([row.cells for row in rows], [start])
    except Fault as fault:
        yield start, fault
        return
    for first in range(0, len(rows), 9):
        try:
            yield rows[first].line, read_grid(rows[first : first + 9])
        except Fault as fault:
            yield rows[first].line, fault


def read_grid(rows: list[Row]) -> Grid:
    cells = [row.cells for row in rows]
    if all(row.in_sheet and len(row.cells) == len(cells[0]) > 9 for row in rows):
        columns = sheets.grid_part(list(zip(*cells)), "columns", rows[0].line)
        cells = [[row[column] for column in columns] for row in cells]
    return from_rows(cells, [row.line for row in rows])
