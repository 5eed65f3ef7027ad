"""Lesson 6's branch and bound for the knapsack: its bound, and its search.

The student's search is handed its bound as a function. So the check can count the calls, and see
for itself that a sharp bound makes the tree smaller.
"""

from collections.abc import Callable, Sequence

from cpmodel.course.feedback import NotYet, StudentFunction, is_number, wrong_form
from cpmodel.course.knapsacks import (
    ROUNDING,
    Knapsack,
    best_packing,
    knapsacks,
    lp_bound,
    refuse_false_bound,
)

BoundFunction = Callable[[Sequence[int], Sequence[int], int], float]
Bag = tuple[list[int], list[int], int]  # the values, the kilos and the capacity

# These cases of the search's first and last nodes are too rare among random knapsacks.
EDGE_CASES: list[Bag] = [([9], [4], 4), ([9], [4], 3), ([8, 3], [2, 3], 0), ([], [], 5)]

# It has thousands of packings, so pruning shows, and yet a search that never prunes soon ends.
FOURTEEN_ITEMS: Bag = (
    [45, 34, 56, 22, 61, 38, 46, 27, 14, 33, 21, 25, 11, 10],
    [5, 4, 7, 3, 9, 6, 8, 5, 3, 8, 6, 9, 5, 7],
    41,
)
LEAST_SAVING = 3  # a sharp bound must divide the number of nodes by this


def bags() -> list[Bag]:
    """Return small knapsacks with one limit. The items that are worth most a kilo come first."""
    found = []
    for values, sizes, limits in knapsacks():
        items = sorted(zip(values, sizes[0]), key=lambda item: item[1] / item[0])
        found.append(([value for value, _ in items], [kilos for _, kilos in items], limits[0]))
    return found + EDGE_CASES


def check_fractions(bound_of: StudentFunction) -> str:
    """Check a bound. Any true one passes, if it is as sharp as fractions make it."""
    for values, kilos, room in bags():
        bound = bound_of(list(values), list(kilos), room)
        if not is_number(bound):
            raise wrong_form("one number", bound)
        claim = f"For values={values}, kilos={kilos}, room={room} your bound is {float(bound):g}"
        knapsack = Knapsack(values, [kilos], [room])
        refuse_false_bound(claim, bound, knapsack)
        sharp = lp_bound(knapsack)
        if bound > sharp + ROUNDING:
            raise NotYet(f"{claim}. It is true, but weak: fractions give {sharp:g}.")
    return f"A true bound, and sharp enough, on each of {len(bags())} knapsacks."


def check_branch_and_bound(search: StudentFunction) -> str:
    """Check that a search finds the optimum, and that a sharp bound saves it most of its nodes."""
    for bag in bags():
        count_nodes(search, bag, fractions)
    pruned = count_nodes(search, FOURTEEN_ITEMS, fractions)
    unpruned = count_nodes(search, FOURTEEN_ITEMS, useless_bound)
    counts = f"On 14 items it calls a sharp bound {pruned:,} times, and a useless one {unpruned:,}"
    if pruned * LEAST_SAVING >= unpruned:
        raise NotYet(
            f"Your search finds the best values, but it prunes too little. {counts}. Does it call "
            "the `bound` that it is given? Does every node know the best value so far?"
        )
    return f"Your search finds the best values, and it prunes. {counts}."


def count_nodes(search: StudentFunction, bag: Bag, bound: BoundFunction) -> int:
    """Run the search, and return how often it called the bound. Raise NotYet for a wrong value."""
    calls = 0

    def counted(values: Sequence[int], kilos: Sequence[int], room: int) -> float:
        nonlocal calls
        calls += 1
        return bound(values, kilos, room)

    values, kilos, capacity = bag
    found = search(list(values), list(kilos), capacity, counted)
    if not is_number(found):
        raise wrong_form("one number, the best value", found)
    optimum = best_packing(Knapsack(values, [kilos], [capacity]))
    if found != optimum:
        raise NotYet(
            f"For values={values}, kilos={kilos}, capacity={capacity} you return {found}, "
            f"but the best packing is worth {optimum}."
        )
    return calls


def fractions(values: Sequence[int], kilos: Sequence[int], room: int) -> float:
    """Return the most that fits if items may be cut, rounded down. They may come in any order."""
    gain = 0
    for value, size in sorted(zip(values, kilos), key=lambda item: item[1] / item[0]):
        taken = min(size, room)
        gain += value * taken // size
        room -= taken
    return gain


def useless_bound(values: Sequence[int], kilos: Sequence[int], room: int) -> float:
    """Return a bound that is true, but too large to prune while any item is left."""
    return 1_000_000 * len(values)
