"""What a cell may look like, the pieces that a text is made of, and each reader's last checks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, TypeGuard

from cpmodel.grid import Grid
from cpmodel.reading.text import Fault

BLANKS = "0._-*xX"
DIGIT_OF = {**dict.fromkeys(["", *BLANKS], 0), **{str(digit): digit for digit in range(1, 10)}}
CELL_TEXTS = frozenset(DIGIT_OF)
CELL = f"[1-9{re.escape(BLANKS)}]"
DECIMAL = re.compile(r"(\d+)(?:[.,]0*)?(?:[eE]\+00)?")  # 5.0 from a spreadsheet, 5. from NumPy
WORD = re.compile(r"[^\s,;|:!]+")
TO_DIGITS = bytes(DIGIT_OF.get(chr(byte), 0) for byte in range(256))


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    in_sheet: bool = False


@dataclass(slots=True)
class Number:
    """A short number alone on its line: a count, a label, or what is left of a row."""

    line: int
    text: str


# A record: the line where it starts, and its puzzle or what is wrong with it.
Found = tuple[int, Grid | Fault]
Piece = Found | Row | Number | Literal["title", "gap"]


def split_words(line: str) -> list[str]:
    """What stands between spaces, commas and frames: enough of it to tell a line's kind."""
    return [word[0] for word in islice(WORD.finditer(line), 300)]


def from_line(cells: str) -> Grid:
    """81 characters that are known to be cells."""
    return tuple(cells.encode().translate(TO_DIGITS))


def is_clean(values: object, most: int) -> TypeGuard[tuple[int, ...]]:
    """Whether this is already a tuple of 81 ints from 0 to `most`: the usual case, and quick."""
    if type(values) is not tuple or len(values) != 81 or set(map(type, values)) != {int}:
        return False
    return bool(min(values) >= 0 and max(values) <= most)


def whole(number: str) -> str:
    """5 for 5.0, and anything else as it is."""
    decimal = len(number) > 1 and DECIMAL.fullmatch(number)
    return decimal[1] if decimal else number


def from_rows(rows: Sequence[Sequence[str]], lines: Sequence[int | None]) -> Grid:
    """The grid, if these are nine rows of nine cells. `lines` says where each row stands."""
    if len(rows) != 9:
        raise wrong_size(rows, lines)
    for number, (row, line) in enumerate(zip(rows, lines), 1):
        if not CELL_TEXTS.issuperset(row):
            stray = next(cell for cell in row if cell not in CELL_TEXTS)
            raise pencil_marks(rows, lines[0]) or not_a_cell(stray, f"row {number}", line)
        if len(row) != 9:
            raise Fault(f"row {number} has {len(row)} cells, not 9{spaces_hint(rows)}", line)
    return tuple(map(DIGIT_OF.__getitem__, chain(*rows)))


def wrong_size(rows: Sequence[Sequence[str]], lines: Sequence[int | None]) -> Fault:
    start = lines[0] if lines else None
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width != 9 and 4 <= width <= count and count > len(rows) * 0.7:
        return other_size(width, start)
    if len(rows) == 1:
        if stray := next((cell for cell in rows[0] if cell not in CELL_TEXTS), None):
            return not_a_cell(stray, "this line", start)
        return Fault(f"{width} cell{'s' * (width != 1)}, but a puzzle has 81", start)
    cells = sum(map(len, rows))
    shape = f"{len(rows)} rows with {cells} cells in all, but a puzzle has 9 rows of 9, 81 in all"
    return pencil_marks(rows, start) or Fault(shape + spaces_hint(rows), start)


def other_size(side: int, line: int | None) -> Fault:
    return Fault(f"a {side}x{side} grid: only 9x9 puzzles can be solved", line)


def not_a_cell(text: str, place: str, line: int | None) -> Fault:
    hint = ". Is the file saved as UTF-8?" if "\ufffd" in text else ""
    return Fault(
        f"{text[:20]!r} in {place} is not a cell: write 1 to 9, or 0 or . for a blank{hint}", line
    )


def pencil_marks(rows: Sequence[Sequence[str]], line: int | None) -> Fault | None:
    """Many cells that hold several digits, in order, are candidates."""
    several = [cell for row in rows for cell in row if len(cell) > 1 and cell.isdigit()]
    if sum(list(cell) == sorted(set(cell)) for cell in several) < 5:
        return None
    return Fault("pencil marks cannot be told from givens: save the puzzle without them", line)


def spaces_hint(rows: Sequence[Sequence[str]]) -> str:
    written = any(not DIGIT_OF.get(cell) for row in rows for cell in row)
    return "" if written else ". A space is not a blank: write 0 or ."
