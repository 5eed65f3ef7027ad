"""Lesson 2's two problems on a single row of a Sudoku: dots, and rises.

A random instance starts from a full row. Its rules are chosen to be true of that row, and then a
few digits are rubbed out. So it has a solution, and few enough to list.
"""

from itertools import pairwise, permutations, product
from random import Random

from ortools.sat.python.cp_model import CpModel

from cpmodel.course.references import Built, Instance, ModelExercise, Pair, generated
from cpmodel.grid import DIGITS

POSITIONS = range(9)


def one_row(row: list[int]) -> Built:
    """Build the part that the lesson hands to the student."""
    model = CpModel()
    cells = [model.new_int_var(1, 9, f"cells[{position}]") for position in POSITIONS]
    model.add_all_different(cells).with_name("each digit once")
    for cell, given in zip(cells, row):
        if given:
            model.add(cell == given).with_name("the givens")
    return model, cells


def with_blanks(full_row: list[int], random: Random) -> list[int]:
    """Return the row with three to five blanks, which can be filled in 6 to 120 ways."""
    row = list(full_row)
    for position in random.sample(POSITIONS, random.randint(3, 5)):
        row[position] = 0
    return row


def may_share_a_dot(a: int, b: int) -> bool:
    """Return whether the two digits differ by 1, or one is twice the other."""
    return abs(a - b) == 1 or a == 2 * b or b == 2 * a


def dots(row: list[int], pairs: list[Pair]) -> Built:
    """Build the reference. A table of the allowed digits leaves no room for a mistake of logic."""
    model, cells = one_row(row)
    allowed = [(a, b) for a, b in product(DIGITS, DIGITS) if may_share_a_dot(a, b)]
    for left, right in pairs:
        rule = model.add_allowed_assignments([cells[left], cells[right]], allowed)
        rule.with_name(f"the dot between cells {left} and {right}")
    return model, cells


def random_dots(random: Random) -> Instance:
    """Return a row whose dots join any two cells, in either order. A cell may have several."""
    full_row = random.sample(DIGITS, 9)
    possible = []
    for left, right in permutations(POSITIONS, 2):
        if may_share_a_dot(full_row[left], full_row[right]):
            possible.append((left, right))
    pairs = random.sample(possible, random.randint(1, 4))
    return with_blanks(full_row, random), pairs


# Each has one dot, on two blanks. Any two digits are both missing from one of these rows, so a
# model that is wrong about a single pair of digits is caught.
EVERY_PAIR_OF_DIGITS = [
    ([0, 0, 0, 0, 0, 0, 7, 8, 9], [(0, 1)]),
    ([4, 5, 6, 0, 0, 0, 0, 0, 0], [(7, 8)]),
    ([1, 0, 0, 0, 2, 0, 0, 0, 3], [(5, 2)]),
]


def rises(row: list[int], count: int) -> Built:
    """Build the reference. Each indicator has both directions, so that the count is exact."""
    model, cells = one_row(row)
    rising = []
    for left, right in pairwise(cells):
        is_rise = model.new_bool_var("")
        model.add(left < right).only_enforce_if(is_rise)
        model.add(left >= right).only_enforce_if(~is_rise)
        rising.append(is_rise)
    model.add(sum(rising) == count).with_name(f"exactly {count} rises")
    return model, cells


def random_rises(random: Random) -> Instance:
    full_row = random.sample(DIGITS, 9)
    count = sum(left < right for left, right in pairwise(full_row))
    return with_blanks(full_row, random), count


# A random row nearly always has 3 to 5 rises.
EXTREME_RISES = [
    ([0, 8, 0, 0, 5, 0, 3, 2, 0], 0),
    ([0, 0, 3, 4, 5, 6, 7, 0, 0], 7),
    ([0, 0, 3, 4, 5, 6, 7, 0, 0], 8),
]

# A row has only nine digits, so here a large instance is one with no givens, or with many dots.
MANY_DOTS = ([0] * 9, [*pairwise(POSITIONS), (1, 3), (2, 5), (3, 7)])
NO_GIVENS = ([0] * 9, 4)

DOTS = ModelExercise(dots, [*generated(random_dots), *EVERY_PAIR_OF_DIGITS, MANY_DOTS])
RISES = ModelExercise(rises, [*generated(random_rises), *EXTREME_RISES, NO_GIVENS])
