"""A puzzle on one line: alone, with an id or a rating beside it, or in a row of a data set."""

import re
from math import isqrt

from cpmodel.grid import Grid
from cpmodel.reading.cells import (
    CELL,
    DIGIT_OF,
    from_line,
    not_a_cell,
    other_size,
    split_words,
    whole,
)
from cpmodel.reading.sheets import split_fields
from cpmodel.reading.text import Fault

PUZZLE = re.compile(f"{CELL}{{81}}")
STRAY = re.compile(CELL.replace("[", "[^"))
LONG_FIELD = re.compile(r"""[^\s,;:|/#="'()\[\]{}]{30,}""")
ROUNDED = re.compile(r"\b\d(?:[.,]\d+)?[eE]\+[3-8]\d\b")
HEADER = re.compile(
    r"(?i)(?=.*[,;\t])(?:.*[,;\t])?\W*(?:puzzle|quiz|solution)[a-z]*\W*(?:[,;\t]|$)"
)
DELIMITER = re.compile(r"[,;\t]")
SOLUTION = re.compile(r"(?i)solution|answer|solved")
NAMED_SOLUTION = re.compile(r"""(?i)\W*solution\W""")


def find_puzzle(line: str, number: int, has_solutions: bool = False) -> Grid | Fault | None:
    """The line's puzzle, or what is wrong with it; None if the line has nothing of the kind."""
    fields = long_fields(line)
    grids = {from_line(field) for field in fields if PUZZLE.fullmatch(field)}
    unfilled = [grid for grid in grids if 0 in grid]
    if len(unfilled) == 1:
        return unfilled[0]
    if rounded := ROUNDED.search(line):
        cause = f"a spreadsheet has rounded the puzzle to {rounded[0]}: import that column as text"
        return Fault(cause, number)
    for field in fields:
        if isinstance(fault := read_field(field, number), Fault):
            return fault
    if len(grids) > 1:
        return Fault("several puzzles on one line: give each a line of its own", number)
    if len(fields) == 1 and (has_solutions or line[0] in ",;" or NAMED_SOLUTION.match(line)):
        return Fault("a solution, but no puzzle beside it", number)
    return grids.pop() if grids else spaced_out(line, number)


def starts_table(line: str, title: str) -> bool:
    """Whether this is the first row of a data set: under a header, or with two grids in it."""
    fields, delimiters = long_fields(line) or ROUNDED.findall(line), DELIMITER.findall(line[:1000])
    if not (delimiters and HEADER.match(title[:1000])):
        return len(fields) > 1
    # Even with its puzzle lost, a row has the header's shape. A row of a sheet has more fields.
    return bool(fields) or (len(delimiters) < 8 and delimiters == DELIMITER.findall(title))


def long_fields(line: str) -> list[str]:
    """What could be a puzzle or a solution, whole or damaged, up to any comment after one."""
    first = LONG_FIELD.search(line)
    if not first:
        return []
    fields = LONG_FIELD.findall(first[0] + line[first.end() :].partition("#")[0][:10000])
    return [field for field in fields if looks_like_puzzle(field)]


def looks_like_puzzle(field: str) -> bool:
    """About as long as one, or nearly all cells. A run of dashes only underlines something."""
    if len(field) == 81:
        return True
    if "--" in field and not field.strip("-+*.~"):
        return False
    return 79 <= len(field) <= 83 or len(field) == 256 or len(STRAY.findall(field[:60])) < 4


def read_field(field: str, number: int) -> Grid | Fault:
    if len(field) in (256, 625):
        return other_size(isqrt(len(field)), number)
    if len(field) == 729:
        return Fault("729 characters are pencil marks, which cannot be told from givens", number)
    if stray := STRAY.search(field):
        return not_a_cell(stray[0], f"place {stray.start() + 1}", number)
    if len(field) != 81:
        return Fault(f"{len(field)} cells, but a 9x9 puzzle has 81", number)
    return from_line(field)


def spaced_out(line: str, number: int) -> Grid | Fault | None:
    """81 cells with spaces, commas or tabs between them, or something between each nine."""
    if len(line) < 81:
        return None
    words = split_words(line.partition(" #")[0].replace("/", " ").replace('"', ""))
    if [len(word) for word in words] == [9] * 9 and set(words) != {"123456789"}:
        return read_field("".join(words), number)
    fields = split_fields(line) or []
    cells = fields if len(fields) == 81 else [whole(word) for word in words]
    if len(cells) < 60 or sum(cell in DIGIT_OF for cell in cells) < 40:
        return None
    for place, cell in enumerate(cells, 1):
        if cell not in DIGIT_OF:
            return not_a_cell(cell, f"place {place}", number)
    return read_field("".join(cell or "0" for cell in cells), number)
