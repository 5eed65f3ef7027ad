"""From lines to records: the steps, in order."""

import re
from collections.abc import Iterator
from itertools import chain

from cpmodel.reading import grids
from cpmodel.reading.cells import Found, Number, from_line
from cpmodel.reading.layout import classify
from cpmodel.reading.text import Fault, Lines, Numbered

NUMBERS = re.compile(r"(?!.*\t\t)\s*(?:[0-9.](?:\s+|$))*")
SADMAN_STATE = ("[State]", "[PencilMarks]", "[Colours]")


def read_text(lines: Lines) -> Iterator[Found]:
    """Every record in the text, in order. Raises Fault if there is none."""
    numbered = without_state(lines)
    typed = lines.text.isatty()  # then answer at the ninth row, without waiting for a tenth
    head, wrapped = ([], None) if typed else read_wrapped(numbered)
    if wrapped:
        yield wrapped
        return
    counts: list[Number] = []
    pieces = grids.without_labels(classify(chain(head, numbered), lines), counts)
    records = 0
    for found in grids.assemble(pieces, 9 if typed else grids.HOLD):
        records += 1
        yield found
    if not records:
        raise Fault("no puzzle found: give nine rows of nine cells, 81 on a line, or a list")
    for count in counts:
        if int(count.text) != records and (count.text, records) != ("9", 1):  # 9 may be the size
            cause = f"the count says {count.text} puzzles, but the input holds {records}"
            yield count.line, Fault(f"{cause} (if it is a title, put # before it)", count.line)


def read_wrapped(numbered: Numbered) -> tuple[Numbered, Found | None]:
    """A text of exactly 81 numbers may be wrapped anyhow, as C++'s `cin` would take it.
    Returns the lines that it took to tell, and the puzzle if the text is one such."""
    head, rows = [], []
    for number, line in numbered:
        head.append((number, line))
        if len(head) > 1000 or len(line) > 1000 or not NUMBERS.fullmatch(line):
            return head, None
        rows += ["".join(line.split())] if line.strip() else []
        if len("".join(rows)) > 81:
            break
    # Not this one, though: a count of 1, and a grid that has lost a cell.
    counted = rows[:1] == ["1"] and sorted(map(len, rows[1:])) == [8] + [9] * 8
    if len("".join(rows)) != 81 or counted:
        return head, None
    return head, (next(number for number, line in head if line.strip()), from_line("".join(rows)))


def without_state(lines: Lines) -> Iterator[tuple[int, str]]:
    """After the puzzle, SadMan Sudoku saves the state of play, in sections of its own."""
    in_state = False
    for number, line in lines:
        if line.startswith("["):
            in_state = line.strip() in SADMAN_STATE or (in_state and line.strip() != "[Puzzle]")
        if not in_state:
            yield number, line
