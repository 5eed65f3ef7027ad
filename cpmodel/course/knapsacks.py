"""Small knapsacks for lesson 6's exercises, with the optimum and the LP's bound of each."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from ortools.linear_solver import pywraplp  # type: ignore[import-untyped]

from cpmodel.course.feedback import NotYet

KNAPSACK_COUNT = 30
ROUNDING = 1e-4  # how far a sum of floats may be from the exact sum


class Knapsack(NamedTuple):
    """A knapsack with one or more limits, such as kilos and litres."""

    values: list[int]
    sizes: list[list[int]]  # by limit, and then by item
    limits: list[int]


@cache
def knapsacks() -> list[Knapsack]:
    """Return random knapsacks, smallest first, so that the first to fail is easy to do by hand."""
    random = Random(6)
    drawn = [random_knapsack(random) for _ in range(KNAPSACK_COUNT)]
    return sorted(drawn, key=lambda knapsack: len(knapsack.values) * len(knapsack.limits))


def random_knapsack(random: Random) -> Knapsack:
    items = range(random.randint(2, 7))
    values = [random.randint(5, 60) for _ in items]
    sizes = []
    limits = []
    for _ in range(random.randint(1, 3)):
        row = [random.randint(1, 9) for _ in items]
        sizes.append(row)
        # From room for a quarter of the items, to room for all of them and some to spare.
        limits.append(random.randint(sum(row) // 4 + 1, sum(row) + 3))
    return Knapsack(values, sizes, limits)


def best_packing(knapsack: Knapsack) -> int:
    """Return the optimum, by trying every packing."""
    best = 0
    for taken in product((0, 1), repeat=len(knapsack.values)):
        used = [sum_of_products(row, taken) for row in knapsack.sizes]
        if all(amount <= limit for amount, limit in zip(used, knapsack.limits)):
            best = max(best, int(sum_of_products(knapsack.values, taken)))
    return best


def lp_bound(knapsack: Knapsack) -> float:
    """Return the optimum if items may be cut into fractions. The best prices prove the same."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    parts = [lp.NumVar(0, 1, "") for _ in knapsack.values]
    for row, limit in zip(knapsack.sizes, knapsack.limits):
        lp.Add(sum_of_products(row, parts) <= limit)
    lp.Maximize(sum_of_products(knapsack.values, parts))
    status = lp.Solve()
    assert status == pywraplp.Solver.OPTIMAL  # taking nothing is always allowed
    return float(lp.Objective().Value())


def refuse_false_bound(claim: str, bound: float, knapsack: Knapsack) -> None:
    """Raise NotYet if some packing beats the bound. `claim` is how the message begins."""
    optimum = best_packing(knapsack)
    if bound < optimum - ROUNDING:
        raise NotYet(f"{claim}, but a packing is worth {optimum}. So it is no bound at all.")


def sum_of_products(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
