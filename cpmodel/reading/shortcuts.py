"""Short-cuts for speed. There is no rule here, and a first reading can skip this file.

Most large inputs are written in a few plain ways. Each function here recognises one of them at
once, and gives what the rules would have given after more work. For anything else it gives
None or False, and its caller goes on to the rules. A test reads every form without them.
"""

import io
from collections.abc import Sequence
from typing import TypeGuard

from cpmodel.reading.found import PUZZLE_TITLE, Found, record_of
from cpmodel.reading.notation.brackets import depths
from cpmodel.reading.notation.cells import CELL, CellRow, CellTexts, grid_from_characters
from cpmodel.reading.notation.fields import split_fields
from cpmodel.reading.notation.labels import refuse_labels_as_cells
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import Header, Role
from cpmodel.reading.text import SIZE_LIMIT, Lines

# `.9.8....3..3.5..1.…` or `a17 .9.8....3..3.5..1.… 2.5`: too little beside it to be another grid
LONE_PUZZLE = pattern(r"""
    (?: (?![nNsS]) \w{1,16}+ [ ,;\t] ){0,4}+        # ids, but not `null` or `solution`
    (?P<cells> [0-9.]{81} )
    (?! \W+[sS] )                                   # no `solution` after it either
    (?: [ ,;\t] [\w ,;\t]{0,12}+ \.?+ \d{0,3}+ )?+  # a rating
""")

# `.9.8....3..3.5..1.…,791824563623957418…`, perhaps after a number
PLAIN_PAIR = pattern(r"(?:\d{1,16},)? (?=[1-9]*+[0.]) (?P<cells>[0-9.]{81}) [ ,;\t] [1-9]{81}")

# The fields that are named as the puzzle: itself, and perhaps a number in a column `clues`
PUZZLE_AND_COUNTS = pattern(r"[0-9.]{81} (?:,\d\d?)?")

CELLS_TOGETHER = pattern(r"(?<![^ ,;\t]) [0-9.]{81} (?![^ ,;\t])")

# A row of a data set that is no comment, opens no list, and leaves no quote open
PLAIN_DATA_ROW = pattern(r"""(?=[\w."]) (?: [^"\[({\#]++ | "[^"\[({\#]*+" )*+""")

# `.9.8....3`, `0 9 0 8 0 0 0 0 3` or `| . 9 . | 8 . . | . . 3 |`
SPACED_ROW = pattern(rf"""
    [ |]*+ (?!-)   # a dash may start a ruled line
    (?: {CELL}{{9}} | {CELL} (?: [ |]{{1,3}}+ {CELL} ){{8}} )
    [ |]*+
""")

# ,9,,8,,,,,3
SHEET_ROW = pattern(
    rf"(?!-) {CELL}? (?P<delimiter>[,;\t]) (?: {CELL}? (?P=delimiter) ){{7}} {CELL}?"
)


def plain_record(number: int, line: str, header: Header | None) -> Found | None:
    """Return the record of a line that plainly holds one good puzzle."""
    if header and header.roles:
        return named_puzzle(number, line, header)
    match = (PLAIN_PAIR if header else LONE_PUZZLE).fullmatch(line)
    if match is None:
        return None
    return Found(number, grid_from_characters(match["cells"]), "", header is not None)


def named_puzzle(number: int, line: str, header: Header) -> Found | None:
    """Return the record of a row in a data set that names its puzzle, and has no weights."""
    fields = split_fields(line, header.delimiter)
    if len(fields) != len(header.roles) or Role.WEIGHTS in header.roles:
        return None
    named = [field for field, role in zip(fields, header.roles) if role is Role.PUZZLE]
    if PUZZLE_AND_COUNTS.fullmatch(",".join(named)) and PLAIN_DATA_ROW.fullmatch(line):
        return Found(number, grid_from_characters(named[0]), PUZZLE_TITLE)
    return None


def holds_plain_puzzle(line: str) -> bool:
    """Return whether the line has 81 cells together, among nothing but words and quoted fields."""
    return len(line) >= 81 and bool(PLAIN_DATA_ROW.fullmatch(line) and CELLS_TOGETHER.search(line))


def is_plain_ruled_line(line: str) -> bool:
    """Return whether the line is only pluses and dashes, as `+-------+-------+-------+` is."""
    return "-+" in line and len(line) < 80 and not line.strip("+-")


def plain_row(line: str) -> CellTexts | None:
    """Return the cells of a row that is nine good cells and no more."""
    if SPACED_ROW.fullmatch(line) and line.count("|") < 10:  # more bars would be delimiters
        return line.replace(" ", "").replace("|", "")
    if sheet_row := SHEET_ROW.fullmatch(line):
        return line.split(sheet_row["delimiter"])
    return None


def plain_grids(rows: Sequence[CellRow]) -> list[Found] | None:
    """Return the grids in a run of rows that divides into nines, and has nothing to trim."""
    # Only SPACED_ROW leaves a row's cells as a string, so these are nine good cells each.
    texts = [row.cells for row in rows if isinstance(row.cells, str)]
    if len(texts) != len(rows) or len(rows) % 9 != 0:
        return None
    records = []
    for top in range(0, len(rows), 9):
        grid = grid_from_characters("".join(texts[top : top + 9]))
        records.append(record_of(rows[top].line, refuse_labels_as_cells, grid))
    return records


def copy_middle_of_list(lines: Lines, text: io.StringIO, depth: int) -> int:
    """Add whole chunks of lines to the text while its list stays open. Returns the new depth.

    Line by line, it would take seconds to find that a list is over the size limit.
    """
    while text.tell() <= SIZE_LIMIT:
        chunk = lines.read_chunk()
        if not chunk:
            break
        chunk_depths = depths(chunk, depth)
        if min(chunk_depths) <= 0:
            lines.put_back_chunk(chunk)
            break
        text.write("\n" + chunk.removesuffix("\n"))
        depth = chunk_depths[-1]
    return depth


def is_plain_tuple(values: object, highest: int) -> TypeGuard[tuple[int, ...]]:
    """Return whether a Python value is already a tuple of 81 ints, from 0 to `highest`."""
    if type(values) is not tuple or len(values) != 81 or set(map(type, values)) != {int}:
        return False
    return bool(min(values) >= 0 and max(values) <= highest)
