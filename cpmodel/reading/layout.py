"""What each line of a text is: a puzzle, a list, a row of a grid, a title, or nothing much."""

import re
from collections.abc import Iterator
from itertools import chain

from cpmodel.reading import lists, oneline, sheets
from cpmodel.reading.cells import CELL, DIGIT_OF, Number, Piece, Row, from_line, split_words, whole
from cpmodel.reading.text import Fault, Lines, Numbered

# The commonest rows, for speed: short_line would come to the same.
PLAIN_ROW = re.compile(f"[ |]*+(?!-)(?:{CELL}{{9}}|{CELL}(?:[ |]++{CELL}){{8}})[ |]*+")
PLAIN_SHEET_ROW = re.compile(f"(?!-){CELL}?(?:,{CELL}?){{8}}")
RULED = re.compile(r"""[-=+|:~\s,;"'`()\[\]{}]*+|(?=.*(?:---|===))[-=+|:~\s*.'_]*+""")
NUMBER = re.compile(r"-1|(?!0...)\d{1,7}")
LABEL = re.compile(r"\(?\d{1,4}[.):]|\d{4}-\d\d-\d\d|9 ?[x ] ?9")
MISSING = re.compile(r'(?i)#?n/a|na|nan|null|none|#[a-z/0]+[!?]|""')
OBJECT = re.compile(r'\s*\[?\s*\{\s*(?:"|$)')
LETTER = re.compile(r"[^\W\d_xX]|[^\x00-\x7f]")
ROW_LABEL = re.compile(r"(?i)(?:(?:r|row)[ _]?)?[0-9a-i]")
LARGER_ROW = re.compile(r"[0-9A-P.-]{16}|[0-9A-Y.-]{25}")


def classify(numbered: Numbered, lines: Lines) -> Iterator[Piece]:
    title = ""
    for number, line in numbered:
        if PLAIN_ROW.fullmatch(line):
            yield Row(number, list(line.replace(" ", "").replace("|", "")))
        elif oneline.PUZZLE.fullmatch(line):
            yield number, from_line(line)
        elif PLAIN_SHEET_ROW.fullmatch(line):
            yield Row(number, line.split(","), in_sheet=True)
        elif start := lists.START.match(line):
            yield from lists.read_lists(line[start.start("list") :], lines)
        elif OBJECT.match(line) and not isinstance(oneline.find_puzzle(line, number), tuple):
            fault = Fault(
                "JSON objects are read only one to a line, with 81 cells in a string", number
            )
            if line.count("{") > line.count("}"):
                raise fault  # its other lines could be taken for puzzles
            yield number, fault
        elif oneline.starts_table(line, title):
            yield from read_table(chain([(number, line)], numbered), title)
        elif found := oneline.find_puzzle(line, number):
            yield number, found
        elif piece := short_line(line.partition(" #")[0], number):
            title = line if piece == "title" else title if piece == "gap" else ""
            yield piece


def read_table(numbered: Numbered, header: str) -> Iterator[Piece]:
    """A data set: every row has a puzzle, and perhaps a solution that must not pass for one."""
    has_solutions = bool(oneline.SOLUTION.search(header))
    for number, line in numbered:
        if found := oneline.find_puzzle(line, number, has_solutions):
            has_solutions = has_solutions or len(oneline.long_fields(line)) > 1
            yield number, found
        elif line != header and line.strip().lower() != "end" and not RULED.fullmatch(line):
            yield number, Fault("this row of the table has no puzzle of 81 cells", number)


def short_line(line: str, number: int) -> Piece | None:
    """A line that is not a whole puzzle. None if it is only ruled."""
    text, fields = line.strip(), sheets.split_fields(line)
    if MISSING.fullmatch(text):
        return number, Fault(f"{text} where a puzzle should be", number)
    if not (fields and set(fields) <= {"", "-"}) and RULED.fullmatch(text):
        return None if text else "gap"
    if NUMBER.fullmatch(text.rstrip(",;")) and not fields:
        return Number(number, text.rstrip(",;"))
    words = fields or split_words(text)
    if LABEL.fullmatch(text) or is_title(words, in_sheet=bool(fields)):
        return "title"
    if fields:
        return Row(number, fields, in_sheet=True)
    # Cells run together in whole rows or boxes. Among spaced cells, "10" is not two of them.
    if len(words) <= 4 and (len("".join(words)) != 9 or len(set(map(len, words))) == 1):
        return Row(number, list("".join(words)[:300]))
    return Row(number, [whole(word) for word in words] if len(words) == 9 else words)


def is_title(words: list[str], in_sheet: bool) -> bool:
    """A title has letters, and could not be a row with a slip or two of the keyboard in it."""
    text = "".join(words)[:1000]
    letters, cells = set(LETTER.findall(text)), sum(map(DIGIT_OF.__contains__, text))
    single_cells = sum(word in DIGIT_OF for word in words if word)
    if not letters or single_cells >= 7 or LARGER_ROW.fullmatch(text):
        return False
    if in_sheet:
        return not single_cells and not ROW_LABEL.fullmatch(words[0])
    if len(text) <= 10 and (cells >= 7 or len(words) == 9):
        return False
    # One letter over and over is more likely some other way to write a blank.
    return len(letters) > 1 or "\ufffd" in letters or len(text) <= 6
