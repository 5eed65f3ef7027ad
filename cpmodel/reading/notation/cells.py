"""The making of a grid from cells. Every format ends here, so all report a fault alike.

A cell is still text at this point, such as "5", "." or "null". Making a grid of 81 good ones is
easy. Most of this module is for the other case, and works out what to tell the user.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cpmodel.grid import DIGITS, Grid
from cpmodel.reading.found import Fault
from cpmodel.reading.notation.patterns import pattern

# A blank of one character belongs in both BLANKS and CELL. reading/__init__.py says where else.
BLANKS = ["0", ".", "_", "-", "*", "x", "X", "", "null", "None", "nan", "NaN", "<NA>"]
CELL = "[-0-9._*xX]"
DIGIT_OF = dict.fromkeys(BLANKS, 0) | {str(digit): digit for digit in DIGITS}
DIGIT_OF_BYTE = bytes(DIGIT_OF.get(chr(byte), 0) for byte in range(256))

# .9.8....3..3.5..1. and so on, to 81 cells
PUZZLE = pattern(CELL + "{81}")
# "09080000300305001": the start of a puzzle that was cut short, too long to be an id or a date
START_OF_PUZZLE = pattern(CELL + "{17}")
# 5.0 or 5,0 from a spreadsheet, and 5. or 5.000e+00 from NumPy
DECIMAL = pattern(r"(?P<whole>\d+) (?:[.,]0*)? (?:[eE]\+00)?")
# 4.3E+78, which a spreadsheet makes of 81 digits
ROUNDED = pattern(r"\b \d (?:[.,]\d+)? [eE]\+[3-8]\d \b")

MOST_REPEATS = 3  # that one wrong given can make: in its row, its column and its box

OTHER_SIZE = "a {0}x{0} grid: only 9x9 puzzles can be solved"
PENCIL_MARKS = "pencil marks cannot be told from givens: save the puzzle without them"
CAUSE_OF_LENGTH = {
    16 * 16: OTHER_SIZE.format(16),
    25 * 25: OTHER_SIZE.format(25),
    81 * 9: PENCIL_MARKS,
}
SPACE_HINT = ". A space is not a blank"
HINT_FOR_CHARACTER = {"\ufffd": ". Is the file saved as UTF-8?", " ": SPACE_HINT}

CellTexts = Sequence[str]  # a list, or a string in which each character is a cell


@dataclass(slots=True, eq=False)
class CellRow:
    """A line that seems to be a row of a grid. It may hold labels or mistakes."""

    line: int
    cells: CellTexts


def without_decimals(word: str) -> str:
    """Return 5 for 5.0, and any other word as it is."""
    if len(word) > 1:
        decimal = DECIMAL.fullmatch(word)
        if decimal:
            return decimal["whole"]
    return word


def grid_from_characters(cells: str) -> Grid:
    """Return the grid in 81 characters that are known to be cells."""
    return tuple(cells.encode().translate(DIGIT_OF_BYTE))


def grid_from_cells(cells: CellTexts) -> Grid:
    """Return the grid, if these are 81 cells. Raise a Fault if not."""
    if isinstance(cells, str):
        if PUZZLE.fullmatch(cells):
            return grid_from_characters(cells)
        if ROUNDED.fullmatch(cells):
            advice = "import that column as text"
            raise Fault(f"a spreadsheet has rounded the puzzle to {cells}: {advice}")
    if len(cells) in CAUSE_OF_LENGTH:
        raise Fault(CAUSE_OF_LENGTH[len(cells)])
    for place, cell in enumerate(cells, 1):
        if cell not in DIGIT_OF:
            raise Fault(not_a_cell(cell, f"place {place}"))
    if len(cells) != 81:
        raise Fault(f"{counted(cells)}, but a 9x9 puzzle has 81")
    return tuple(map(DIGIT_OF.__getitem__, cells))


def grid_from_rows(rows: Sequence[CellRow]) -> Grid:
    """Return the grid, if these are nine rows of nine cells or one of 81. Raise a Fault if not."""
    if len(rows) == 1:
        return grid_from_cells(rows[0].cells)
    cells = [cell for row in rows for cell in row.cells]
    widths = [len(row.cells) for row in rows]
    if widths == [9] * 9 and set(cells) <= DIGIT_OF.keys():
        return tuple(map(DIGIT_OF.__getitem__, cells))
    raise other_notation(rows, cells) or damage(rows, cells)


def other_notation(rows: Sequence[CellRow], cells: CellTexts) -> Fault | None:
    """Return a fault if the rows are not damaged, but are in a notation that we do not read."""
    if are_triples(rows):
        return Fault("these look like `row column digit` triples or facts: write nine rows of nine")
    widths = Counter(len(row.cells) for row in rows)
    for width, count in widths.items():
        is_usual_width = count > 0.7 * len(rows)
        fills_a_square = 4 <= width <= count
        if is_usual_width and fills_a_square and 9 not in (width, len(rows)):
            return Fault(OTHER_SIZE.format(width))
    if sum(map(is_pencil_mark, cells)) >= 5:  # fewer may be cells that ran together
        return Fault(PENCIL_MARKS)
    return None


def damage(rows: Sequence[CellRow], cells: CellTexts) -> Fault:
    """Return a fault for the first thing that is wrong with the rows, on its line if it has one."""
    hint = ""
    has_only_givens = all(map(DIGIT_OF.get, cells))
    if cells and has_only_givens:
        hint = SPACE_HINT
    if len(rows) == 9:
        for number, row in enumerate(rows, 1):
            for cell in row.cells:
                if cell not in DIGIT_OF:
                    return Fault(not_a_cell(cell, f"row {number}"), row.line)
            if len(row.cells) != 9:
                return Fault(f"row {number} has {counted(row.cells)}, not 9{hint}", row.line)
    size = f"{len(rows)} rows with {len(cells)} cells"
    return Fault(f"{size}, but a puzzle has 9 of 9, 81 in all{hint}")


def not_a_cell(word: str, place: str) -> str:
    hint = HINT_FOR_CHARACTER.get(word[0], "")
    return f"{word[:20]!r} in {place} is not a cell: write 1 to 9, or 0 or . for a blank{hint}"


def counted(cells: CellTexts) -> str:
    if len(cells) == 1:
        return "1 cell"
    return f"{len(cells)} cells"


def is_pencil_mark(word: str) -> bool:
    """Return whether the word lists a cell's candidates in rising order, as 2469 does."""
    return len(word) > 1 and word.isdigit() and list(word) == sorted(set(word))


def are_triples(rows: Sequence[CellRow]) -> bool:
    """Return whether each row could be `row column digit`, for a cell that no other row names."""
    named_cells = set()
    for row in rows:
        if len(row.cells) != 3 or not "".join(row.cells).isdigit():
            return False
        named_cells.add((row.cells[0], row.cells[1]))
    return len(rows) > 3 and len(named_cells) == len(rows)
