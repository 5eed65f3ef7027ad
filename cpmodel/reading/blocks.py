"""Step 4 turns lines into blocks and loose rows, by looking at each line's neighbours.

A *block* is a stretch of text that can be read by itself, such as a one-line puzzle or a whole
list. Files mix forms, and a pipe is answered as it comes, so there is no one format for a file:
it is decided block by block. Rows are passed on singly, and step 5 makes blocks of them.

A line's neighbours may overrule its kind. `b =` is a title above its list, but a lost record if no
list follows. `5` is a label above a grid, but a stray cell among others.

Where a function takes both, `number` is a line's place in the text, and `line` is what it says.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cpmodel.reading import shortcuts
from cpmodel.reading.comments import uncommented
from cpmodel.reading.data_sets import Context, begins_data_set, is_data_row
from cpmodel.reading.found import Fault, Found
from cpmodel.reading.joining import join_list, join_quoted, next_text, opens_code
from cpmodel.reading.kinds import GAP, NUMBER, Kind, kind_of
from cpmodel.reading.notation.cells import PUZZLE, CellRow
from cpmodel.reading.notation.groups import Group, is_flat, parse_group, row_cells
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import Header
from cpmodel.reading.text import Lines


@dataclass(slots=True)
class Block:
    kind: Kind
    line: int  # the number of its first line
    text: str = ""
    header: Header | None = None  # of the data set that a ONE_LINE is in
    title: str = ""  # such as `board =` or `Solution:`, before BRACKETS or at the start of ONE_LINE
    rows: Sequence[CellRow] = ()  # in place of the text, for ROWS and PART


MOST_WRAPPED_LINES = 1000

# A list beyond these is more than a few rows, which can be told without parsing it.
BAND_CHARACTERS = 400
BAND_COMMAS = 50
LONGEST_LOOSE_ROW = 16  # cells, as in a 16×16 grid

# `0 9 . 8`: single cells between spaces. Two tabs together would hide an empty cell.
SPACED_CELLS = pattern(r"(?!.*\t\t) \s*+ (?: [0-9.] (?:\s++|$) )*+")

# -1, or a score such as 2829, as a problem's page has it after the sample grid
ANSWER = pattern(r"-1 | 2[789]\d\d")

# `Solution:`, `- puzzle:` or `hard1 =`, at the start of a line
LEADING_NAME = pattern(r"[ -]*+ [A-Za-z]\w{0,29} [ ]?[:=]")


# `Grid 02` or `puzzle2:`
NUMBERED_TITLE = pattern(r"(?i) (?P<name> (?:grid|puzzle|board|sudoku) [ _\#]*+ ) \d{1,3} :? \s*+")

# A declaration that stops before its value
UNFINISHED_DECLARATION = pattern(r"""
      [^=]++ (?<=[\w\] ]) = \s*+                                   # `board =`, and perhaps
      (?: new\b [^{;(]* | (?:np|numpy)\.?\w*+ | array[^\[;]* | "[\d.]*+ )?  # `new int[9` or `np.ar`
    | \s*+ [\w:<>,]++ [ ] [\w ]++ (?<=\w) \[ (?:9|81) [\[\]9 ]*+   # `int board[9][9]`
""")

# How a list, a string or a row starts
VALUE_START = pattern(r"\s*+ (?: [^\w\s}] | \d | (?:_|new|np|numpy|array|array2d)\b )")


def wrapped_rows(lines: Lines) -> list[CellRow]:
    """Return all the lines as rows, if they hold exactly 81 numbers. Otherwise return none."""
    rows = []
    size = 0
    for number, line in lines.ahead(MOST_WRAPPED_LINES):
        if number == MOST_WRAPPED_LINES:
            return []  # the end of the text is out of sight
        if GAP.match(line):
            continue
        cells = "".join(line.split(maxsplit=81))
        size += len(cells)
        if size > 81 or len(cells) == 81 or not SPACED_CELLS.fullmatch(line):
            return []  # a whole puzzle on a line is answered at once, with no look ahead
        rows.append(CellRow(number, cells))
    return rows if size == 81 else []


def blocks_and_rows(lines: Lines) -> Iterator[Block | CellRow | Found]:
    """Yield a row or a block for each line, and skip the ruled lines.

    A block includes the lines that an open quote or bracket joins to its first.
    A line that a short-cut can read at once is passed on as a finished record.
    """
    context = Context()
    for number, line in uncommented(lines):
        found = shortcuts.plain_record(number, line, context.header) if len(line) >= 81 else None
        if found:
            context.note_one_line(line)
            yield found
            continue
        if context.header is None:
            if cells := shortcuts.plain_row(line):
                context.previous = line
                context.in_data_set = False
                yield CellRow(number, cells)
                continue
            if shortcuts.is_plain_ruled_line(line):
                continue

        line, kind = judge_line(number, line, lines, context)
        if isinstance(kind, CellRow):
            yield kind
        elif kind is Kind.ONE_LINE:
            yield one_line_block(number, line, context.header)
            context.look_for_pair(line)
            context.note_one_line(line)
            continue
        elif kind is Kind.BRACKETS:
            yield from list_or_rows(number, line, lines)
        elif kind is Kind.RULED:
            continue
        else:
            yield Block(kind, number, line)  # step 5 needs it to tell where a run of rows ends
            context.look_for_pair(line)  # a first pair that is commented out still tells
        context.in_data_set = False
        if kind is not Kind.GAP:
            context.previous = line


def judge_line(
    number: int, line: str, lines: Lines, context: Context
) -> tuple[str, Kind | CellRow]:
    """Return the line, with any that its quote joins to it, and its kind among its neighbours."""
    kind = kind_of(line, number)
    if kind not in (Kind.GAP, Kind.BRACKETS):
        line = join_quoted(line, lines, context.header)
    if kind is Kind.ONE_LINE or "\n" in line:
        return line, Kind.ONE_LINE

    if kind is Kind.BRACKETS and opens_code(line, lines):
        kind = Kind.TITLE
    elif kind is Kind.BANNER:
        kind = kind_of_banner(line.strip(), context.previous, next_text(lines))

    if begins_data_set(line, kind, lines, context):
        return "", kind  # it names the columns, and is not the first row's title
    if is_data_row(line, kind, context) or (kind is Kind.TITLE and has_lost_its_grid(line, lines)):
        return line, Kind.ONE_LINE  # a record, which will be an error if it has no puzzle
    if kind is Kind.NUMBER:
        line = NUMBER.sub(r"\g<number>", line)  # without its commas or its comment
        if not could_be_label(line, context.previous, next_text(lines)):
            kind = CellRow(number, list(line))
    return line, kind


def has_lost_its_grid(title: str, lines: Lines) -> bool:
    """Return whether the title promises a grid, as `b =` and `Grid 02` do, and none follows it."""
    numbered = NUMBERED_TITLE.fullmatch(title)
    if not numbered and not UNFINISHED_DECLARATION.fullmatch(title):
        return False
    following = next_text(lines)
    if numbered:  # other titles may come before its grid, but not the next one of its series
        next_title = NUMBERED_TITLE.match(following)
        return not following or (next_title is not None and next_title["name"] == numbered["name"])
    margin = title.removesuffix(title.lstrip())
    is_indented = following.startswith((margin + " ", margin + "\t"))
    return not is_indented and not VALUE_START.match(following)


def kind_of_banner(banner: str, previous: str, following: str) -> Kind:
    """Return whether 81 dashes are a ruled line or an empty puzzle.

    They are a puzzle only when alone, or among puzzles that have dashes for blanks.
    """
    for neighbour in (previous, following):
        has_such_blanks = set(neighbour) > set(banner)  # the banner's character, and others
        if neighbour and not (has_such_blanks and PUZZLE.fullmatch(neighbour)):
            return Kind.RULED
    return Kind.ONE_LINE


def could_be_label(line: str, previous: str, following: str) -> bool:
    """Return whether a lone number could be a count, a label or an answer, and not a stray cell."""
    if ANSWER.fullmatch(line.strip()):
        return True
    kind_below = kind_of(following)
    if kind_below is Kind.NUMBER:
        return False  # a column of cells
    if kind_below in (Kind.GAP, Kind.TITLE):
        # It heads nothing. Straight after a grid, it would be a cell too many.
        return kind_of(previous) in (Kind.GAP, Kind.TITLE)
    return True


def one_line_block(number: int, line: str, header: Header | None) -> Block:
    """Return the block for a one-line puzzle, which may start with a name outside a data set."""
    name = None if header else LEADING_NAME.match(line)
    return Block(Kind.ONE_LINE, number, line, header, title=name[0] if name else "")


def list_or_rows(number: int, line: str, lines: Lines) -> Sequence[Block | CellRow]:
    """Return the block for the list that opens here, or its rows if it is only part of a grid."""
    title, text = join_list(number, line, lines)
    if rows := loose_rows(text, number):
        return rows
    return [Block(Kind.BRACKETS, number, text, title=title)]


def loose_rows(text: str, number: int) -> list[CellRow]:
    """Return the rows of a list if it has three at most. Otherwise return none.

    A program that prints a grid row by row gives nine lists, with no brackets around them all.
    """
    is_small = len(text) < BAND_CHARACTERS and text.count(",") < BAND_COMMAS
    has_a_key = '":' in text  # so it is an object
    if not is_small or has_a_key:
        return []
    try:
        group = parse_group(text, number)
    except Fault:
        return []  # step 6 will meet the same fault, and report it

    rows = [group]
    if all(isinstance(item, Group) for item in group):
        rows = group
    if len(rows) > 3:
        return []
    for row in rows:
        if not 0 < len(row) <= LONGEST_LOOSE_ROW or not is_flat(row):
            return []
    return [CellRow(row.line, row_cells(row)) for row in rows]
