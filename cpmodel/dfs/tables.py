"""Masks and triads, and the tables that make them quick to use.

Masks
-----
Lesson 5 keeps a cell's candidates in a set. Here a set of digits is a mask: a whole number with
one bit for each digit, which is 1 if the digit is in the set.

    digit        987654321
    {1, 2, 5}  0b000010011
    {5}        0b000010000

One step of the processor then does the work of a loop over a set:

    a | b        the digits in either        a & b     the digits in both
    a & ~b       those in a, but not in b    a ^ b     a, with each of b's digits switched
    if a & b:    if they share a digit       if a:     if it is not empty

Triads
------
A line is a row or a column, and a triad is the three cells where a line meets a box. Here T is
a triad, L is the rest of its line, and B is the rest of its box. Each of those is two triads.

    T T T | L L L | L L L
    B B B | . . . | . . .
    B B B | . . . | . . .

If no L can hold a 7, the row's 7 must be in T. That is the box's 7 too, so no B can hold one.
It works the other way round as well. Board.box_line makes these deductions.

Sizes
-----
The compiled files write their sizes as numbers, since C needs to know them: 81 cells, 27 units,
20 peers of a cell, 54 triads, 729 candidates (9 for each cell) and 324 rules (see below).

The tables are built here, uncompiled, because Cython 3.3 miscounts references in comprehensions
at the top level of a module, which can crash Python 3.11.
"""

from cpmodel.grid import CELLS, COLUMNS, DIGITS, ROWS, UNITS_OF

NO_DIGITS = 0b000000000
ALL_DIGITS = 0b111111111

# MASK_OF[5] is the mask of {5}. A blank is 0, and has no digit.
MASK_OF = [NO_DIGITS] + [1 << (digit - 1) for digit in DIGITS]

# There are only 512 masks, so what we ask of one is worked out beforehand, for them all.
# For {1, 2, 5}, SIZE[mask] is 3, LARGEST[mask] is 5 and SMALLEST[mask] is 1. For no digits, all 0.
MASKS = range(ALL_DIGITS + 1)
SIZE = [mask.bit_count() for mask in MASKS]
LARGEST = [mask.bit_length() for mask in MASKS]
SMALLEST = [LARGEST[mask & -mask] for mask in MASKS]  # mask & -mask keeps only the lowest 1 bit


def others_in_group(triad: int, group_size: int, steps: tuple[int, int]) -> list[int]:
    """Return the triads that are so many steps after this one, wrapping round in its group."""
    place = triad % group_size
    first = triad - place
    return [first + (place + step) % group_size for step in steps]


# The cells of each triad. Triads are numbered along each row in turn, and then each column:
#
#     0 0 0 | 1 1 1 | 2 2 2      Each group of 3 is a line: the rest of 0's line is 1 and 2.
#     3 3 3 | 4 4 4 | 5 5 5      Each group of 9 is three boxes: the rest of 0's box is 3 and 6.
#     6 6 6 | 7 7 7 | 8 8 8
TRIADS = [line[start : start + 3] for line in ROWS + COLUMNS for start in (0, 3, 6)]
REST_OF_LINE = [others_in_group(triad, 3, steps=(1, 2)) for triad in range(len(TRIADS))]
REST_OF_BOX = [others_in_group(triad, 9, steps=(3, 6)) for triad in range(len(TRIADS))]


def rules_met_by(cell: int, digit: int) -> tuple[int, int, int, int]:
    """Return the numbers of the four rules that a digit in a cell meets, for prices.py.

    Sudoku is 324 rules, each of which says "exactly one":

      0 to  80   this cell holds one digit          162 to 242   this column holds this digit once
     81 to 161   this row holds this digit once     243 to 323   this box holds this digit once

    So there are four kinds, and a digit in a cell meets one rule of each.
    """
    row, column, box = UNITS_OF[cell]
    in_first_unit = len(CELLS) + digit - 1  # the digit's rule in unit 0; each unit has nine
    return cell, in_first_unit + 9 * row, in_first_unit + 9 * column, in_first_unit + 9 * box


# RULES[9 * cell + digit - 1] is the four rules of that digit in that cell.
RULES = [rules_met_by(cell, digit) for cell in CELLS for digit in DIGITS]
