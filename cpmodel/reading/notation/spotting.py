"""The search for things in a line that could be grids, whole or damaged.

This is generous on purpose. A damaged puzzle that is spotted gets an error in its place. One
that is not would pass for a title and vanish, and every later answer would move up by one.
"""

from functools import lru_cache

from cpmodel.reading.notation.cells import DIGIT_OF, ROUNDED, CellTexts, without_decimals
from cpmodel.reading.notation.fields import split_row
from cpmodel.reading.notation.patterns import pattern

SHORTEST_SPREAD_GRID = 60  # characters or words, for a grid that is not one long word
FEWEST_CELLS = 40  # about half a grid. With fewer, a list is some other list
FEWEST_GIVENS = 17  # that a puzzle with one completion can have
SEARCHED_LENGTH = 10_000  # characters after a line's first long word

# .9.8....3..3.5..1.5.........8. or any other 30 characters without a separator
LONG_WORD = pattern(r"""[^\s,;:|/#="'()\[\]{}]{30,}""")

# `2.5 #was harder` and `a17,2.5 # was harder` end in remarks, but `a17,Daily #1` does not.
REMARK = pattern(r"""
      ^(?P<kept>[^,;\t#]*) \#.*   # before any delimiter, every # starts one
    | \s\#\s.*                    # after one, only a # between spaces does
    """)

PUNCTUATION_TO_SPACES = dict.fromkeys(map(ord, "/\"'[](){}\n"), " ")


@lru_cache(maxsize=1)  # asked once to tell what a line is, and again to read it
def grids_in(text: str) -> list[CellTexts]:
    """Return the cells of each thing in a line, or in a field, that could be a grid."""
    return one_word_grids(text) or spread_grid(text) or list(ROUNDED.findall(text))


def one_word_grids(text: str) -> list[CellTexts]:
    """Return the grids whose cells are written together, with nothing between them."""
    first = LONG_WORD.search(text)
    if not first:
        return []
    rest = text[first.end() : first.end() + SEARCHED_LENGTH]
    words = [first[0], *LONG_WORD.findall(without_remark(rest))]
    return [word for word in words if len(word) == 81 or is_damaged_grid(word)]


def without_remark(text: str) -> str:
    if "#" not in text:
        return text
    return REMARK.sub(r"\g<kept>", text)


def is_damaged_grid(word: str) -> bool:
    """Return whether a long word is about as long as a puzzle, or is nearly all cells."""
    is_underline = ("--" in word or "**" in word) and not word.strip("-+*.~")
    if is_underline:
        return False
    if abs(len(word) - 81) <= 2 or len(word) == 16 * 16:
        return True
    start = word[:60]
    strays = len(start) - count_cells(start)
    return strays < 4


def spread_grid(text: str) -> list[CellTexts]:
    """Return the one grid that is spread over the whole text, if there is one."""
    if len(text) < SHORTEST_SPREAD_GRID:
        return []
    if has_spaces_for_blanks(text):
        return [text]

    words, _ = split_row(text.translate(PUNCTUATION_TO_SPACES))
    if len(words) != 81:  # then they are not a field for each cell, so none is a blank
        words = " ".join(words).split()
    is_nine_rows = [len(word) for word in words] == [9] * 9
    if is_nine_rows and set(words) != {"123456789"}:  # that would be a row of pencil marks
        return ["".join(words)]

    cells = [without_decimals(word) for word in words]
    if len(cells) >= SHORTEST_SPREAD_GRID and count_cells(cells) >= FEWEST_CELLS:
        return [cells]
    return []


def has_spaces_for_blanks(text: str) -> bool:
    """Return whether the text is like ` 9 8    3  3 5  1 5 …`, so that a refusal can say why."""
    if len(text) > 81 or text.strip("123456789 "):
        return False
    return len(text.replace(" ", "")) >= FEWEST_GIVENS


def count_cells(words: CellTexts) -> int:
    """Return how many words are meant as cells.

    Some programs write -1 for a blank. It is counted, so that a refusal can name it.
    """
    return sum(word in DIGIT_OF or word == "-1" for word in words)
