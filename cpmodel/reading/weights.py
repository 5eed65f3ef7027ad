"""The reader of a file of weights: 81 numbers, on any lines or in any table or list.

It holds one grid, whose cells may have several digits. So it needs no blocks, and borrows only
the ways to split a line, to join a list and to trim a table. Weights cannot clash, and so a
misread would never show: whatever could be read in two ways is refused.
"""

import os
import re
from collections.abc import Iterator
from itertools import groupby, islice

from cpmodel.grid import cell_name
from cpmodel.reading.comments import uncommented
from cpmodel.reading.found import Fault
from cpmodel.reading.joining import join_list, opens_code
from cpmodel.reading.kinds import GAP, RULED
from cpmodel.reading.notation.brackets import opening
from cpmodel.reading.notation.cells import CellRow, CellTexts
from cpmodel.reading.notation.fields import split_row
from cpmodel.reading.notation.groups import Group, parse_group
from cpmodel.reading.notation.labels import COUNTING_DIGITS, transposed, trim
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.text import Lines, NumberedLine, open_lines, path_name
from cpmodel.reading.values import to_weight
from cpmodel.scoring import Weights

MOST_ROWS = 200  # enough for a weight on each line, and to show that there are too many
SIZES = (["9"], ["9", "9"], ["81"])
DOUBTFUL_LABELS = "{0} 1 may be labels, with a {0} lost. If not, write all 81 weights on one line"

# `# the centre`, but not a spreadsheet's #N/A or #VALUE!
TRAILING_COMMENT = pattern(r"\# (?! N/A | [A-Z/0]+[!?] ) .*")

# 1.000 or 1,000: one in some countries, and a thousand in others
ONE_OR_A_THOUSAND = pattern(r"(?P<start>[1-9]\d*) [.,]000")


def read_weights(path: str | os.PathLike[str]) -> Weights:
    """Return the 81 weights in a file, row by row. Raise InputError with the line and cause."""
    name = path_name(path)
    with open_lines(name, name) as lines:
        rows = list(islice(weight_rows(lines), MOST_ROWS))
        while rows and is_prose(rows[-1].cells):
            rows.pop()  # words below the numbers
        return weights_in(rows)


def weights_in(rows: list[CellRow]) -> Weights:
    """Return the weights in the rows, which must hold exactly 81 numbers besides any labels."""
    if len(rows) == 10 and rows[0].cells in SIZES and len(rows[1].cells) > 7:
        raise Fault("this line is either the size, which is not wanted, or weights", rows[0].line)
    numbers = weight_texts(rows)
    # A word that is no weight tells the user more than a wrong count does, so it comes first.
    weights = tuple(to_weight(text, cell, line) for cell, (line, text) in enumerate(numbers[:81]))
    if len(numbers) > 81:
        raise Fault("more than 81 weights, but there must be 81", rows[-1].line)
    if len(numbers) < 81:
        last_line = rows[-1].line if rows else 0
        raise Fault(f"{len(numbers)} weights, but there must be 81", last_line)
    refuse_thousands(numbers)
    if len(rows) == 9 and could_start_with_labels(weights):
        raise Fault(DOUBTFUL_LABELS.format("row"), rows[0].line)
    if sum(map(bool, rows[-1].cells)) == 9 and could_start_with_labels(transposed(weights)):
        raise Fault(DOUBTFUL_LABELS.format("column"), rows[0].line)
    return weights


def could_start_with_labels(weights: Weights) -> bool:
    """Return whether row 1 counts up as labels do, and the rest does not show it to be weights.

    It is weights if the table is symmetric, as row × column is, or if rows 1 to 3 go in equal
    steps, as 1 to 81 does.
    """
    if weights[:9] not in COUNTING_DIGITS or weights == transposed(weights):
        return False
    steps = [below - above for above, below in zip(weights, weights[9:27])]
    return steps[:9] != steps[9:]


def weight_texts(rows: list[CellRow]) -> list[NumberedLine]:
    """Return each weight's line number and text."""
    if len(rows) in (9, 10):
        table = trim(rows, is_number)
        if [len(row.cells) for row in table] == [9] * 9:
            # In a table, an empty field is a weight that is missing. Elsewhere it is spacing.
            return [(row.line, text) for row in table for text in row.cells]
    return [(row.line, text) for row in rows for text in row.cells if text]


def refuse_thousands(numbers: list[NumberedLine]) -> None:
    """Raise a Fault if a weight such as 1.000 stands among whole numbers.

    There it may mean 1000. It is 1 only if every weight is written with decimals.
    """
    if not any(text.isdigit() for _, text in numbers):
        return
    for cell, (line, text) in enumerate(numbers):
        if doubtful := ONE_OR_A_THOUSAND.fullmatch(text):
            start = doubtful["start"]
            cause = f"which could be {start} or {start}000: write it in digits alone"
            raise Fault(f"the weight of {cell_name(cell)} is {text!r}, {cause}", line)


def weight_rows(lines: Lines) -> Iterator[CellRow]:
    """Yield every line of numbers, with any labels. Words above the first one are left out."""
    has_begun = False
    for number, line in uncommented(lines):
        if GAP.match(line) or opens_code(line, lines):
            continue
        if opening(line.strip()):
            _, text = join_list(number, line, lines)
            try:
                yield from list_rows(parse_group(text, number))
            except RecursionError:
                raise Fault("the brackets are nested too deep", number) from None
        elif not RULED.fullmatch(line):
            fields = weight_fields(line)
            has_begun = has_begun or not is_prose(fields)
            if has_begun:
                yield CellRow(number, fields)


def weight_fields(line: str) -> list[str]:
    """Return a line's numbers and labels. Unlike cells, digits that touch are one number."""
    fields, _ = split_row(TRAILING_COMMENT.sub("", line))
    fields = [field.strip("\"'[]") for field in fields]
    if any(is_number(field) and " " in field for field in fields):
        return " ".join(fields).split()  # the delimiters part only the rows, or the boxes
    return fields


def list_rows(group: Group) -> Iterator[CellRow]:
    """Yield the rows of a list. From an object, take the members named as weights, or its lists."""
    named = [item for name, item in group.members() if "weight" in name.lower()]
    if not named:
        refuse_doubtful_lists(group)
    for are_lists, items in groupby(named or group, lambda item: isinstance(item, Group)):
        if are_lists:
            for inner in items:
                yield from list_rows(inner)
        elif named or not group.names:  # an object's other numbers are its size or the like
            yield CellRow(group.line, " ".join(items).split())


def refuse_doubtful_lists(group: Group) -> None:
    """Raise Fault if the lists in a group might come to 81 numbers, and yet not be the weights."""
    lists = [(name, item) for name, item in group.members() if isinstance(item, Group)]
    if group.names and len(lists) == 9:
        raise Fault("these nine lists could be rows or columns: give one list of rows", group.line)
    if any(re.search("(?i)puzzle|solution", name) for name, _ in lists):
        raise Fault("this object has a puzzle, and no member named weights", group.line)
    if len(lists) == 9:
        for _, row in lists:
            if len(row) < 9:
                raise Fault("this row has fewer than 9 weights", row.line)


def is_prose(fields: CellTexts) -> bool:
    """Return whether there are no words, or fewer than two in three of them are numbers."""
    words = " ".join(fields).split()
    numbers = sum(map(is_number, words))
    return not words or 3 * numbers < 2 * len(words)


def is_number(word: str) -> bool:
    """Return whether the word starts as a number does. `to_weight` will refuse a bad one."""
    return word.lstrip("+-")[:1].isdigit()
