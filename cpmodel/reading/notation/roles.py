"""The meaning of a grid's name, which may be a column's, a JSON key's or a variable's.

Only a name's letters count, in lower case. So `Solved grid`, `solved_grid` and `solvedGrid2` are
all the same name.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from cpmodel.reading.notation.fields import DELIMITERS, LONGEST_ROW, MISSING, split_fields
from cpmodel.reading.notation.patterns import pattern

# Anywhere in a name, as in `solvedboard`, or else the whole of it: `sol` or `solns`
SOLUTION_NAME = pattern(r"solution|answer|solved|^soln?s?$")

# `nosolution`, `uniquesolution` and `tobesolved` only describe a puzzle.
DESCRIPTION = pattern(r"""
    (with|without|and|no|not|un|tobe|unique|multiple|many|one|two)
    (solution|answer|solved)
""")

# The whole of a name: `sudoku`, `quizzes`, `initialboard` or `puzzlestring`. A new word for a
# puzzle goes in the second half, where `quizze` is only for `quizzes`.
PUZZLE_NAME = pattern(r"""
    (?=.)   # either half may be left out, but not both
    (?: sudoku|initial|start|starting|original|unsolved|input )?
    (?: (?:puzzle|quiz|quizze|question|problem|mission|grid|board|given|clue) s? (?:str|string)? )?
""")

# The whole of a name: `weights`, `cellweights` or `weightmatrix`, but not `puzzlewithweights`
WEIGHTS_NAME = pattern(r"[a-z]{0,8} weights? (?:matrix|grid|table|map|array)?")

# `board`, in `int board[9][9] =`, `board: Row[] =` or `board: null`. But `Mask grid:` is one name
DECLARED_NAME = pattern(rf"\b ([A-Za-z]\w*+) [ ]? (?= [=\[] | :.*[=:] | :[ ]?{MISSING.pattern} )")

# 6, 6.0 or 6.000e+00. A longer run of digits is several numbers
WEIGHT = pattern(r"-? \d{1,4} (?: \.\d*+ (?:e[-+]\d++)? )?")

# The start of a name: `Output:` or `expected_grid =`
RESULT_NAME = pattern(r"(?i)\W*(output|expected|result)")


class Role(Enum):
    PUZZLE = auto()
    SOLUTION = auto()
    WEIGHTS = auto()
    OTHER = auto()  # the name does not say, as with `id`, `cells` or `mask`


class Header(NamedTuple):
    """The first row of a *data set*: a table that has a whole puzzle in each row."""

    delimiter: str
    roles: list[Role]  # of its columns

    def fits(self, line: str) -> bool:
        """Return whether the line has a field for each column."""
        return len(split_fields(line, self.delimiter)) == len(self.roles)


@lru_cache(maxsize=256)  # every record of a file has the same few names
def role_of(name: str) -> Role:
    letters = letters_of(name[:100]).lower()
    undescribed = DESCRIPTION.sub("", letters)
    if SOLUTION_NAME.search(undescribed):
        return Role.SOLUTION
    if PUZZLE_NAME.fullmatch(letters):
        return Role.PUZZLE
    if WEIGHTS_NAME.fullmatch(letters):
        return Role.WEIGHTS
    return Role.OTHER


@lru_cache(maxsize=256)
def roles_in_title(title: str) -> set[Role]:
    """Return what a title such as `Grid 01` or `int mask[9][9] =` says of the grid after it."""
    variables = DECLARED_NAME.findall(title[:200])
    return {role_of(name) for name in [title, *variables]}


def declares_lost_puzzle(title: str) -> bool:
    """Return whether the title names a puzzle and gives it no value, as `puzzle = None` does."""
    return bool(MISSING.search(title)) and Role.PUZZLE in roles_in_title(title)


def names_weights(title: str) -> bool:
    """Return whether the title says that the grid after it is weights."""
    return "weight" in title.lower() and Role.WEIGHTS in roles_in_title(title)


def numbers_in(text: str) -> tuple[float, ...]:
    """Return the numbers in a value that is named as weights, or none if it is just one."""
    numbers = tuple(map(float, WEIGHT.findall(text)))
    return numbers if len(numbers) > 1 else ()


def letters_of(name: str) -> str:
    return "".join(filter(str.isalpha, name))


@lru_cache(maxsize=256)
def names_a_result(name: str) -> bool:
    """Return whether a full grid of this name is a solution. One with blanks is still a puzzle."""
    return role_of(name) is Role.SOLUTION or bool(RESULT_NAME.match(name))


def header_in(line: str) -> Header | None:
    """Return the line as a header, if it names a column as a puzzle, a solution or weights."""
    for delimiter in DELIMITERS:
        if delimiter in line:
            roles = [role_of(name) for name in split_fields(line[:LONGEST_ROW], delimiter)]
            if len(roles) > 1 and set(roles) != {Role.OTHER}:
                return Header(delimiter, roles)
    return None
