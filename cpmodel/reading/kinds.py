"""Step 3 judges what one line is, from that line alone.

`kind_of` tries the kinds from the most distinctive to the least. Whatever is left is a row of a
grid, however odd. That errs on the safe side: a bad row is refused with its cause, but a title
is passed over in silence.
"""

from enum import Enum, auto

from cpmodel.reading import shortcuts
from cpmodel.reading.notation.brackets import opening
from cpmodel.reading.notation.cells import DIGIT_OF, PUZZLE, CellRow, without_decimals
from cpmodel.reading.notation.fields import MISSING, split_row
from cpmodel.reading.notation.patterns import pattern
from cpmodel.reading.notation.roles import header_in
from cpmodel.reading.notation.spotting import grids_in


class Kind(Enum):
    """The kind of a line or a block. A single row has none: it is a `CellRow`, with its cells."""

    GAP = auto()  # an empty line, or a comment
    RULED = auto()  # ------+-------+------
    BANNER = auto()  # 81 dashes: a ruled line or an empty puzzle, as its neighbours will show
    TITLE = auto()  # Grid 01
    NUMBER = auto()  # 12, which may be a count, a label, an answer or a stray cell
    BRACKETS = auto()  # board = [[0, 9, 0, …
    ONE_LINE = auto()  # a whole puzzle, or what is left of one, with whatever stands beside it
    ROWS = auto()  # from step 5: the rows of one grid, or of several with nothing between them
    PART = auto()  # from step 5: ROWS that go on in the next block


BANNERS = ("-" * 81, "*" * 81, "_" * 81)
MOST_CELLS_IN_A_ROW = 36  # as in a 36×36 grid. More are a one-line puzzle that is damaged
NEARLY_A_ROW = 7  # good cells, out of nine
SHORT_TITLE = 6  # characters, as in `A 12`: too few for a row
LONGEST_MISTYPED_ROW = 10  # characters: nine, and one too many

# `# easy`, `% easy`, `// easy`, a Markdown fence, or an empty line
GAP = pattern(r"""
      \s*+ (?: \#(?! N/A | [A-Z/0]+[!?] )   # but #N/A and #VALUE! are damaged cells
             | % | // | ``` | ~~~ )
    | (?! (?:[ ]*+\t){8} ) \s*+$            # but eight tabs are a row of blanks
    """)

# A first field that only looks like a comment
HASH_FIELD = pattern(r"""
    \# (?: [^\s,;]{0,29} [,;]      # `#12,` or `#,`
         | \d[^,;]{0,29} [,;] \S   # `#12 easy,0`
         | \S{1,29} \t             # `#12`, and a tab
       )
""")

# `+-------+-------+`, `|:-:|:-:|`, `];` or `*---.---*`
RULED = pattern(r"""
      [-=+|:~\s,;"'`()\[\]{}]*+             # punctuation that, but for dashes, is never a blank
    | (?= .* (?: --- | === | [*_]{12} ) )   # or, given a long stroke,
      [-=+|:~\s*.'_]*+                      # even what could be one
    """)

# `12`, `-1`, or `12,,, # puzzles`. But 0030 is the start of a row.
NUMBER = pattern(r"\s*+ (?P<number> -1 | (?!0...) \d{1,7} ) [,;]{0,4} \s*+ (?:\#.*)?")

# A title without words: `(12)` or `12.`, a date such as `2009-11-21`, or `9 x 9`
NUMERIC_TITLE = pattern(r"\(?\d{1,4}[.):] | \d{4}-\d\d-\d\d | 9[ ]?[x ][ ]?9")

# `N/A`, or `7 NaN` after an id
LOST_PUZZLE = pattern(rf"(?: \d++ [\s,;]++ )? {MISSING.pattern}")

# given(1, 2, 9).
FACT = pattern(r"[a-z]\w* \( (\d) ,[ ]? (\d) ,[ ]? (\d) \) \.")

# `a`, `é` or `题`: any letter but the blank x, and anything outside ASCII
LETTER = pattern(r"[^\W\d_xX] | [^\x00-\x7f]")

# `-A--BP-----C--K-`, a row of a 16×16 grid, or the like for 25×25
LARGER_ROW = pattern(r"[0-9A-P.-]{16} | [0-9A-Y.-]{25}")

# `3`, `C`, `r3` or `Row 3`
ROW_LABEL = pattern(r"(?i) (?: (?:r|row) [ _]? )? [0-9a-i]")


def kind_of(line: str, number: int = 0) -> Kind | CellRow:
    """Return the line's kind or, if it is a row, its cells with its `number`."""
    if shortcuts.holds_plain_puzzle(line):
        return Kind.ONE_LINE
    if cells := shortcuts.plain_row(line):
        return CellRow(number, cells)

    text = line.strip()
    if is_gap(line):
        return Kind.GAP
    if text in BANNERS:
        return Kind.BANNER
    if opens_list(text):
        return Kind.BRACKETS
    if fact := FACT.match(text):
        return CellRow(number, fact.groups())  # to be refused, with the others, as triples
    if LOST_PUZZLE.fullmatch(text) or PUZZLE.fullmatch(text):
        return Kind.ONE_LINE
    is_ruled = RULED.fullmatch(text) is not None
    if not is_ruled and grids_in(line):
        return Kind.ONE_LINE
    return kind_by_words(line, number, is_ruled)


def kind_by_words(line: str, number: int, is_ruled: bool) -> Kind | CellRow:
    """Split the line, and return the kind or the row that its words show it to be."""
    text = line.strip()
    words, are_fields = split_row(line)
    if is_ruled and not (are_fields and is_row_of_blanks(text, words)):
        return Kind.RULED
    if not are_fields and NUMBER.fullmatch(text):
        return Kind.NUMBER
    if NUMERIC_TITLE.fullmatch(text) or is_title(words, are_fields):
        return Kind.TITLE
    if are_fields:
        return CellRow(number, [without_decimals(field) for field in words])
    cells = cells_in_words(words)
    if len(cells) > MOST_CELLS_IN_A_ROW:
        return Kind.ONE_LINE
    return CellRow(number, cells)


def is_gap(line: str) -> bool:
    """Return whether the line is empty or a comment.

    `#12,` and a puzzle is neither: it is a row whose id starts with #.
    """
    if not GAP.match(line):
        return False
    is_data = HASH_FIELD.match(line) and (grids_in(line) or header_in(line))
    return not is_data


def is_stray(row: CellRow) -> bool:
    """Return whether it is far from a row of nine, as a one-line puzzle that was cut short is."""
    has_empty_cells = not all(row.cells)  # as only a row of a sheet has
    return not 8 <= len(row.cells) <= 11 and not has_empty_cells


def opens_list(text: str) -> bool:
    """Return whether the text opens a list. One that follows a puzzle is only a note about it."""
    start = opening(text)
    return start is not None and not grids_in(start["title"])


def is_row_of_blanks(text: str, fields: list[str]) -> bool:
    """Return whether a line of only punctuation, such as `,,,,,,,,`, is a row with no givens."""
    if "|" not in text:
        return set(fields) <= {"", "-"}
    # Between bars, dashes are Markdown's ruled line. And twelve bars or more are a frame's
    # edge, each of whose box-drawing characters has become a bar.
    return set(fields) <= {""} and text.count("|") < 12


def is_title(words: list[str], are_fields: bool) -> bool:
    """Return whether the words have letters, and are too far from a row to be a mistyped one."""
    text = "".join(words)
    letters = set(LETTER.findall(text))
    if not letters or LARGER_ROW.fullmatch(text):
        return False
    good_cells = sum(without_decimals(word) in DIGIT_OF for word in words if word)
    if good_cells >= NEARLY_A_ROW:
        return False
    if are_fields:  # `My puzzle,,,,,,,,` is a title, but `Row 3,,,,,,,,,` is a row of blanks
        return good_cells == 0 and not ROW_LABEL.fullmatch(words[0])
    if is_mistyped_row(words):
        return False
    # One letter over and over, as in `oo3o2o6oo`, is more likely a way to write a blank.
    is_undecoded = "\ufffd" in letters  # every letter of another encoding has become this one
    return len(letters) > 1 or is_undecoded or len(text) <= SHORT_TITLE


def is_mistyped_row(words: list[str]) -> bool:
    """Return whether the words are nearly a row, as `09a8b0003` is.

    So is `A B C D E F G H I`, which `labels` will recognise as a header.
    """
    text = "".join(words)
    if len(text) > LONGEST_MISTYPED_ROW:
        return False
    good_cells = sum(character in DIGIT_OF for character in text)
    return good_cells >= NEARLY_A_ROW or len(words) == 9


def cells_in_words(words: list[str]) -> list[str]:
    """Return the cells in a row's words.

    Cells may be written together, as a whole row or as boxes. Otherwise `10` is one word.
    """
    if len(words) in (2, 4):  # perhaps a label first: `1 090800003` or `1 090 800 003`
        label, *rest = words
        row = "".join(rest)
        if len(row) == 9:
            return [without_decimals(label), *row]
    if len(words) <= 4:
        row = "".join(words)
        are_even = len(set(map(len, words))) == 1
        # Uneven words that happen to make nine characters must not pass for a good row.
        if are_even or len(row) != 9:
            return list(row)
    return [without_decimals(word) for word in words]
