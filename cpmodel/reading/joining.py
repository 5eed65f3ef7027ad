"""This part of step 4 joins the lines that quotes or brackets hold together.

An open quote or bracket may be meant, or its partner may be lost. To join lines up to a lost
partner would swallow the rest of the file. So each function here looks for signs that the next
lines are records of their own, and stops before them.
"""

import io

from cpmodel.reading import shortcuts
from cpmodel.reading.found import Fault
from cpmodel.reading.kinds import GAP
from cpmodel.reading.notation.brackets import COMMENT, depths, opening
from cpmodel.reading.notation.cells import PUZZLE
from cpmodel.reading.notation.fields import split_fields
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import Header
from cpmodel.reading.notation.spotting import grids_in
from cpmodel.reading.text import SIZE_LIMIT, Lines

LOOK_AHEAD = 100  # lines
LONG_LIST = 1000  # lines, after which a list is copied in chunks

# `7,"Hard, and` ends inside a quoted field.
OPEN_FIELD = pattern(r'[,;\t]"[^"]*$')

# The start of a statement: `int a`, `solve(`, `vector<` or `board[`
STATEMENT = pattern(r"""
    \s*+ (?!new\b)                 # `new int[] {` is a row
    [A-Za-z][\w.:]*+
    (?<!:) [ (<\[] (?!:)           # `puzzle: [` and `puzzle : [` are members of an object
""")

# The end of a line whose last brace can only be an array's
ARRAY_BRACE = pattern(r"""
    (?: [{,]                             # inside another array: `{{` or `{0, 9}, {`
      | \w\]                             # after a size: `int board[9][9]{`
      | (?:vector|array)<.*> [ ]? \w+    # after a container's name: `vector<Row> board{`
    ) \s*+ \{$
""")

# The start of a line that could go on with a list: `0, 9`, `"090`, `[0` or MiniZinc's `| 0`
MORE_ITEMS = pattern(r"""[\d_"'\[({]  |  \| [ ]? [\d_\]]  """)

# How a record starts, up to its first value: `[[` in `[[0, 9`, or `{"id"` in `{"id": 7`
RECORD_START = pattern(r"""
    [\[({ ]++
    (?: (?<=\{) ["']\w+["'] )?   # an object's first key
    (?= [-\w"':] )
""")

# `# a comment`, in any of the languages
ANY_COMMENT = pattern(COMMENT)


def next_text(lines: Lines) -> str:
    """Return the next line that is not a gap, or "" if none is near. It stays unread."""
    for _, line in lines.ahead(LOOK_AHEAD):
        if not GAP.match(line):
            return line
    return ""


def join_quoted(line: str, lines: Lines, header: Header | None) -> str:
    """Return the line with those that its open quote joins to it, if they make one row of CSV.

    A quoted field may hold line breaks, as when a note has two lines or a grid has nine. A quote
    that is never closed, or that would make a row of the wrong shape, is only a character.
    """
    if line.count('"') % 2 == 0:
        return line
    if header is None and not OPEN_FIELD.search(line):
        return line

    taken = [line]
    for _, later in lines.ahead(LOOK_AHEAD):
        taken.append(later)
        if later.count('"') % 2 == 1:
            break
    if not are_one_row(taken, header):
        return line
    for _ in taken[1:]:
        lines.waiting.popleft()  # they were only looked at, and now are read
    return "\n".join(taken)


def are_one_row(taken: list[str], header: Header | None) -> bool:
    """Return whether the lines are strict CSV, with as many fields as any header has."""

    def is_whole_row(line: str, delimiter: str) -> bool:
        return delimiter in line and bool(grids_in(line))

    def count_fields(delimiter: str) -> int:
        if is_whole_row(taken[0], delimiter) and is_whole_row(taken[-1], delimiter):
            return 0  # two rows, each with a stray quote
        return len(split_fields("\n".join(taken), delimiter, strict=True))

    if header and header.roles:
        return count_fields(header.delimiter) == len(header.roles)
    return any(count_fields(delimiter) > 1 for delimiter in ",;\t")


def opens_code(line: str, lines: Lines) -> bool:
    """Return whether the line ends in the brace of a class or a function, and not of an array."""
    line = line.rstrip()
    if not line.endswith("{") or "=" in line:
        return False
    # An array that was cut short after a brace has a statement after it too: the next one.
    if ARRAY_BRACE.search(line[-200:]):
        return False
    return STATEMENT.match(next_text(lines)) is not None


def join_list(number: int, first: str, lines: Lines) -> tuple[str, str]:
    """Return the title and the text of the list that opens on the line `first`.

    The text goes up to the closing bracket or, if that is lost, up to the next record.
    """
    first = first.strip()
    title = ""
    if start := opening(first):
        title = start["title"]
    last = first[len(title) :]  # the last line of the list so far that is not empty
    depth = depths(last, 0)[-1]
    if depth <= 0:
        return title, last

    text = io.StringIO()
    text.write(last)
    after_gap = False
    for line_number, line in lines:
        if starts_another_record(line, first, last, after_gap):
            lines.put_back(line_number, line)
            break
        text.write("\n" + line)
        depth = depths(line, depth)[-1]
        last = line or last
        after_gap = not line
        if line_number > number + LONG_LIST and depth > 0 and not lines.waiting:
            depth = shortcuts.copy_middle_of_list(lines, text, depth)
        if text.tell() > SIZE_LIMIT:
            raise Fault("the list is longer than the limit of 16 MiB", number)
        if depth <= 0:
            break
    return title, text.getvalue()


def starts_another_record(line: str, first: str, last: str, after_gap: bool) -> bool:
    """Return whether a line is outside the open list, which so far runs from `first` to `last`.

    [[0, 9, 0, …], [0, 0,      `first`, which was cut short
    [[0, 4, 0, …], …]          a record: it starts just as `first` does
    board = [[0, 4, 0, …       a record: it is declared
    Grid 02                    a record's title, unless a comma leads to it
    [5, 0, 0, …],              one more row
    """
    if not line or line[0] in " \t])}/#%":
        return False  # a record starts at the margin, and not with a closer or a comment
    line = line.rstrip()
    start = opening(line)

    if start is None:
        if expects_more(last):
            return after_gap and not MORE_ITEMS.match(line)
        is_title = line[:1].isupper()
        return after_gap or is_title or PUZZLE.match(line) is not None

    is_declared = "=" in start["title"] or start["cpp"]
    if is_declared or starts_alike(line, first):
        return True
    could_be_a_row = 1 < len(line) < 81  # NumPy prints rows with no commas between them
    return not expects_more(last) and not could_be_a_row


def expects_more(line: str) -> bool:
    """Return whether a list must go on after this line.

    A comment may hide the comma that says so.
    """
    ends_open = line.rstrip().endswith((",", ":", "|", "[", "(", "{"))
    return ends_open or ANY_COMMENT.search(line[-80:]) is not None


def starts_alike(line: str, first: str) -> bool:
    """Return whether the line opens as `first` does, as in a file of JSON lines."""
    start = RECORD_START.match(first[:100])
    return start is not None and line.startswith(start[0])
