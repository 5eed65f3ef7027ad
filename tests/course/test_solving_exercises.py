"""The checks for the exercises of lessons 5 to 8 tell right from wrong, and say why."""

from heapq import heappop, heappush
from itertools import count, repeat
from operator import mul

import pytest
from course_support import LESSONS, altered, assert_refused, exercises_in
from support import slow

from cpmodel.course import check
from cpmodel.course.small_grids import completions


def agreed(grids):
    """Return the digits on which all these grids agree, or None if there are no grids."""
    if not grids:
        return None
    common = []
    for digits in zip(*grids):
        common.append(digits[0] if len(set(digits)) == 1 else 0)
    return common


def out_first(values, kilos, capacity, bound):
    """Search with a stack, leave each item out first, and count only full packings."""
    best = 0
    stack = [(0, 0, capacity)]
    while stack:
        item, value, room = stack.pop()
        if item == len(values):
            best = max(best, value)
        elif value + bound(values[item:], kilos[item:], room) > best:
            if kilos[item] <= room:
                stack.append((item + 1, value + values[item], room - kilos[item]))
            stack.append((item + 1, value, room))
    return best


def best_first(values, kilos, capacity, bound):
    """Always open the node with the best bound, and stop at the first full packing."""
    heap = [(0, 0, 0, capacity)]
    while True:
        _, item, value, room = heappop(heap)
        if item == len(values):
            return value
        for gain, left in ((value, room), (value + values[item], room - kilos[item])):
            if left >= 0:
                most = gain + bound(values[item + 1 :], kilos[item + 1 :], left)
                heappush(heap, (-most, item + 1, gain, left))


NAMES = {"count": count, "repeat": repeat, "agreed": agreed, "mul": mul, "list_all": completions}
SEARCH = "branch and bound"
SUM_45 = "model.add(sum(cells[cell] for cell in unit) == 45)"
SCORE = "sum(map(mul, cpmodel.TARGET, cells))"
LIMITS = "return prices, priced_bound(values, sizes, limits, prices)"
DEMAND = "sum(sizes[k][item] for item in wanted)"


def also(constraint):
    """Return a change to the solution of "redundant" that adds one more constraint."""
    return SUM_45, f"{SUM_45}; model.add({constraint})"


# The exercise, a change to its solution, and a pattern for what the check says.
WRONG = [
    ("search", "", "lambda grid: completions(grid)[:1]", r"you find 1 of the \d+"),
    ("search", "", "lambda grid: completions(grid)[:10]", "you find 10 of"),
    ("search", "", "lambda grid: [grid]", "not a completion"),
    ("search", "", "lambda grid: repeat(grid)", "twice"),
    ("search", "return [grid]", "return grid", "each item is a grid"),
    ("choose", "", "lambda grid: -1", "from 0 to 80. Your function returned -1"),
    ("choose", "", "lambda grid: grid.index(0)", "Its candidates number"),
    ("choose", " if not grid[cell]]", "]", "not blank"),
    ("choose", "len(candidates(grid, cell)))", "len(candidates(grid, cell)) or 10)", "dead end"),
    ("choose", "(81) if not grid[cell]]", "(80) if not grid[cell]] or [0]", "not blank"),
    ("propagate", "if not options[cell]:", "if False:", "has no candidate"),
    ("propagate", "len(options[cell]) == 1", "False", "has one candidate"),
    ("propagate", "UNITS:\n        for digit", "UNITS[9:]:\n        for digit", "row"),
    ("propagate", "UNITS:\n        for digit", "UNITS[:18]:\n        for digit", "box"),
    ("propagate", "", "lambda grid: grid", "has one candidate"),
    ("propagate", "", "lambda grid: None", "but it has a completion"),
    ("propagate", "", "lambda grid: count()", "a grid of 81 digits"),
    ("propagate", "", "lambda grid: [0] * 81", "which was already filled"),
    ("propagate", "forced.append((places[0], digit))", "pass", "has one place for"),
    ("propagate", "", "lambda grid: propagate(grid) or grid", "contradiction|has one"),
    ("propagate", "[cell]) == 1", "[cell]) <= 2", "not forced|has a completion"),
    ("fractions", "min(size, room)", "size if size <= room else 0", "no bound at all"),
    ("fractions", "room -= taken", "pass", "true, but weak"),
    ("fractions", "value * taken // size", "value // size * taken", "no bound at all"),
    ("fractions", "", "lambda values, kilos, room: sum(values)", "true, but weak"),
    ("fractions", "", "lambda values, kilos, room: float('nan')", "Return one number"),
    (SEARCH, "most <= best or ", "", "prunes too little"),
    (SEARCH, "value + bound(", "value + fractions(", "prunes too little"),
    (SEARCH, "most <= best", "most <= value", "prunes too little"),
    (SEARCH, "value + bound(", "bound(", "the best packing is worth"),
    (SEARCH, "values[item:], kilos[item:]", "values[item + 1 :], kilos[item + 1 :]", "is worth"),
    (SEARCH, "kilos[item] <= room", "kilos[item] < room", "the best packing is worth"),
    (SEARCH, "        visit(item + 1, value, room)", "", "the best packing is worth"),
    (SEARCH, "return best", "return best, []", "Return one number"),
    # The first four are each a part of the lesson's code for Sudoku, carried over unchanged.
    ("limits", "max(0, moved)", "moved", "A negative price proves nothing"),
    ("limits", DEMAND, "len(wanted)", "It is true, but the best prices give"),
    ("limits", "demand - limit", "demand - 1", "It is true, but the best prices give"),
    ("limits", "most_paid + gains", "sum(prices) + gains", "no bound at all"),
    ("limits", "max(0, net) for", "net for", "no bound at all|prove only"),
    ("limits", "step = 2", "step = 0", "It is true, but the best prices give"),
    ("limits", "return prices, ", "return [0] * len(limits), ", "prove only"),
    ("limits", "in enumerate(limits)", "in enumerate(limits[:1])", "the best prices give"),
    ("limits", "return prices, ", "return dict(enumerate(prices)), ", "the prices as a list"),
    ("limits", "return prices, ", "return count(), ", "one number for each limit"),
    ("limits", LIMITS, "return prices", "two things"),
    ("redundant", SUM_45, "pass", "sound, but CP-SAT takes"),
    ("redundant", "== 45", "== 44", "Cuts off"),
    ("redundant", *also(f"{SCORE} >= 2800"), "Cuts off"),
    ("redundant", *also(f"{SCORE} <= 2905"), "Cuts off"),
    ("redundant", *also("cells[40] >= 2"), "Cuts off"),
    ("redundant", *also("cells[0] + cells[80] >= 4"), "Cuts off"),
    ("redundant", *also("cells[0] <= cells[1] + 6"), "Cuts off"),
    ("redundant", "zip(weights, cells)", "zip(weights[:40], cells)", "Wrong weights"),
    ("blame", "in clash:", "in clash[:2]:", "cut off a solution"),
    ("blame", "reasons[fact])\n", "reasons[fact][:2])\n", "cut off a solution"),
    ("blame", "", "lambda reasons, clash: clash", "not a guess"),
    ("blame", "", "lambda reasons, clash: [f for f in reasons if not reasons[f]]", "weak"),
    ("blame", "", "lambda reasons, clash: blame(reasons, clash[:1])", "cut off a solution"),
]

UNUSUAL = [
    ("search", "", "lambda grid: (list(full) for full in reversed(completions(grid)))"),
    ("choose", "min(blanks,", "min(reversed(blanks),"),  # ties go to the last cell
    # All that is forced, by any reasoning.
    ("propagate", "", "lambda grid: propagate(grid) and agreed(list_all(propagate(grid)))"),
    ("fractions", "// size", "/ size"),
    (
        "fractions",
        "",
        "lambda values, kilos, room: branch_and_bound(values, kilos, room, fractions)",
    ),
    (SEARCH, "most <= best", "most < best"),
    (SEARCH, "", out_first),
    (SEARCH, "", best_first),
    ("limits", "range(1000)", "range(400)"),  # the lesson's own steps
    ("limits", "step *= 0.99", "step = 1 / (_ + 2)"),
    ("limits", LIMITS, "return tuple(prices), int(priced_bound(values, sizes, limits, prices))"),
    ("redundant", SUM_45, "model.add_all_different(cells[cell] for cell in unit)"),
    ("redundant", "zip(weights, cells)", "zip(cpmodel.TARGET, cells)"),
    ("blame", "", "lambda reasons, clash: sorted(blame(reasons, clash)) * 2"),
]


@slow
@pytest.mark.parametrize(("exercise", "old", "new", "reason"), WRONG)
def test_a_wrong_function_is_told_why(exercise, old, new, reason):
    assert_refused(exercise, altered(exercise, old, new, **NAMES), reason)


@slow
@pytest.mark.parametrize(("exercise", "old", "new"), UNUSUAL)
def test_an_unusual_right_function_passes(exercise, old, new):
    feedback = check(exercise, altered(exercise, old, new, **NAMES))
    assert feedback, feedback


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if lesson.name > "5"])
def test_every_solving_exercise_has_wrong_and_unusual_answers(lesson):
    wrong = [row[0] for row in WRONG]
    unusual = [row[0] for row in UNUSUAL]
    for exercise in exercises_in(lesson):
        assert wrong.count(exercise) >= 2
        assert exercise in unusual


def test_a_search_that_returns_a_bare_grid_is_shown_what_it_returned():
    answer = altered("search", "return [grid]", "return grid")
    assert_refused("search", answer, r"`\[grid\]`, and not `grid`.* returned \(\d, \d, \d")
