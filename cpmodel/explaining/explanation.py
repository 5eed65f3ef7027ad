"""The function `explain`, which says why a puzzle has no completion, or why none scores more.

The reasons come from CP-SAT and from an LP solver, through cp/. What can be checked is not taken
on trust: the DFS, or plain arithmetic, confirms it before it is added to the explanation.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter
from typing import NamedTuple

from cpmodel.cp.infeasibility import find_conflict, find_repair
from cpmodel.cp.relaxation import TOLERANCE, relax
from cpmodel.cp.uniqueness import find_second
from cpmodel.errors import CrossCheckError
from cpmodel.grid import (
    CELLS,
    DIGITS,
    UNITS_OF,
    Grid,
    candidates,
    given_cells,
    keep_only,
    with_digit,
)
from cpmodel.legality import is_completion
from cpmodel.reading import PuzzleLike, WeightsLike
from cpmodel.result import Result, Status
from cpmodel.scoring import FLAT, RING, TARGET, Weights, score, whole_bound
from cpmodel.solving.crosscheck import bug_report
from cpmodel.solving.solve import as_seconds, solve

PriceTable = tuple[tuple[float, ...], ...]  # by unit, and then by digit - 1


class Given(NamedTuple):
    """A given as a person would name it: its row and column are counted from 1."""

    row: int
    column: int
    digit: int

    @property
    def cell(self) -> int:
        return 9 * (self.row - 1) + self.column - 1


class UnitPrices(NamedTuple):
    """The LP's prices: rows[r][d] is that of the digit d + 1 in row r + 1, and so on."""

    rows: PriceTable
    columns: PriceTable
    boxes: PriceTable


@dataclass(frozen=True)
class Explanation:
    """A result and its reasons. A field is None if it does not apply, or if time ran out first."""

    result: Result

    # Why -1
    conflict: tuple[Given, ...] | None = None  # cannot hold together; without any one, they can
    repair: tuple[Given, ...] | None = None  # the fewest to remove, and of those the best
    repaired: Result | None = None  # the puzzle without them, solved

    # Why this is the best
    rings: tuple[int, ...] | None = None  # the score by ring, from the centre out
    candidate_bound: int | None = None  # every cell at its largest candidate
    relaxation: float | None = None  # the LP's value
    fractional: tuple[int, ...] | None = None  # the cells that the LP shares among digits
    prices: UnitPrices | None = None  # the LP's duals
    price_bound: float | None = None  # what they give in the bound formula, with no solver
    unique: bool | None = None  # whether no other completion scores as much
    second: Grid | None = None  # one that does

    @property
    def complete(self) -> bool:
        """Return whether the last reason was found in time: the repair, or else the uniqueness."""
        return self.repair is not None or self.unique is not None


def explain(
    puzzle: PuzzleLike, weights: WeightsLike = TARGET, time_limit: float | None = None
) -> Explanation:
    """Solve the puzzle with both solvers, and give the reasons for the answer.

    For -1 they are a conflict (a minimal unsatisfiable subset of the givens) and a repair. For a
    score they are the bounds, the prices that prove them, and whether the optimum is unique.

    Args:
        puzzle, weights: As for `solve`.
        time_limit: Seconds for each solver, and as many again to find the reasons. If they run
            out, what was found is kept, and `complete` is false.

    Raises:
        InputError, CrossCheckError: As for `solve`.

    >>> explain("11" + "." * 79).conflict
    (Given(row=1, column=1, digit=1), Given(row=1, column=2, digit=1))
    """
    result = solve(puzzle, "both", weights, time_limit)
    deadline = perf_counter() + as_seconds(time_limit)

    # Each step adds one reason. If one runs out of time, `why` still has those before it.
    why = Explanation(result)
    with suppress(TimeoutError):
        if result.status == Status.INFEASIBLE:
            why = with_conflict(why, deadline)
            why = with_repair(why, deadline)
        elif result.solution is not None:
            why = with_arithmetic(why, result.solution)
            why = with_relaxation(why, result.solution)
            if result.status == Status.OPTIMAL:
                why = with_uniqueness(why, result.solution, deadline)
    return why


def with_conflict(why: Explanation, deadline: float) -> Explanation:
    """Add a conflict, which CP-SAT finds and the DFS confirms to be infeasible and minimal."""
    puzzle = why.result.puzzle
    cells = find_conflict(puzzle, deadline)

    conflict = keep_only(puzzle, cells)
    if proved_by_dfs(conflict, FLAT, deadline).status != Status.INFEASIBLE:
        raise unconfirmed("the conflict is infeasible", why.result)
    for cell in cells:
        without_one = with_digit(conflict, cell, 0)
        if proved_by_dfs(without_one, FLAT, deadline).status == Status.INFEASIBLE:
            raise unconfirmed("the conflict is minimal", why.result)

    return replace(why, conflict=as_givens(puzzle, cells))


def with_repair(why: Explanation, deadline: float) -> Explanation:
    """Add a repair: CP-SAT finds the givens to remove, and the DFS confirms the new score."""
    puzzle = why.result.puzzle
    weights = why.result.weights
    grid = find_repair(puzzle, weights, deadline)
    kept = [cell for cell in given_cells(puzzle) if grid[cell] == puzzle[cell]]
    removed = [cell for cell in given_cells(puzzle) if grid[cell] != puzzle[cell]]

    repaired = proved_by_dfs(keep_only(puzzle, kept), weights, deadline)
    if repaired.score != score(grid, weights):
        raise unconfirmed("the repair has the score found", why.result)

    return replace(why, repair=as_givens(puzzle, removed), repaired=repaired)


def with_arithmetic(why: Explanation, solution: Grid) -> Explanation:
    """Add the two figures that need no solver: the score by ring, and the simplest bound."""
    weights = why.result.weights
    rings = [0] * (max(RING) + 1)
    for cell in CELLS:
        rings[RING[cell]] += weights[cell] * solution[cell]

    largest = tuple(max(candidates(why.result.puzzle, cell)) for cell in CELLS)
    return replace(why, rings=tuple(rings), candidate_bound=score(largest, weights))


def with_relaxation(why: Explanation, solution: Grid) -> Explanation:
    """Add the LP's bound, and confirm it by computing it again from the LP's own prices."""
    puzzle = why.result.puzzle
    weights = why.result.weights
    lp = relax(puzzle, weights)
    if lp is None:
        raise unconfirmed("the relaxation has a solution", why.result)

    bound = price_bound(puzzle, weights, lp.prices)
    if not math.isclose(bound, lp.value, rel_tol=0, abs_tol=TOLERANCE):
        raise unconfirmed("the duals give the relaxation's value", why.result)
    if whole_bound(bound) < score(solution, weights):
        raise unconfirmed("the duals bound the score", why.result)

    prices = UnitPrices(rows=lp.prices[:9], columns=lp.prices[9:18], boxes=lp.prices[18:])
    return replace(
        why, relaxation=lp.value, fractional=lp.fractional, prices=prices, price_bound=bound
    )


def with_uniqueness(why: Explanation, solution: Grid, deadline: float) -> Explanation:
    """Add a second optimum, or the fact that there is none.

    A second optimum is checked. That there is none is proved by CP-SAT alone.
    """
    result = why.result
    second = find_second(result.puzzle, result.weights, solution, deadline)
    if second is None:
        return replace(why, unique=True)

    is_another = second != solution and is_completion(second, result.puzzle)
    if not is_another or score(second, result.weights) != result.score:
        raise unconfirmed("a second completion scores the same", result)
    return replace(why, unique=False, second=second)


def price_bound(puzzle: Grid, weights: Weights, prices: PriceTable) -> float:
    """Return the Lagrangian bound of lesson 6: no completion scores more, for any prices.

    Each cell takes the digit that earns most after the prices of its three units. A completion
    pays every price exactly once, so all of them are added back.
    """

    def net_value(cell: int, digit: int) -> float:
        paid = sum(prices[unit][digit - 1] for unit in UNITS_OF[cell])
        return weights[cell] * digit - paid

    best_values = []
    for cell, given in enumerate(puzzle):
        if given:
            best_values.append(net_value(cell, given))
        else:
            best_values.append(max(net_value(cell, digit) for digit in DIGITS))
    all_prices = sum(sum(of_unit) for of_unit in prices)
    return all_prices + sum(best_values)


def proved_by_dfs(puzzle: Grid, weights: Weights, deadline: float) -> Result:
    """Return the DFS's result. Raise TimeoutError if it is unproved, and so confirms nothing."""
    seconds_left = max(0, deadline - perf_counter())
    result = solve(puzzle, "dfs", weights, seconds_left)
    if not result.status.proved:
        raise TimeoutError
    return result


def unconfirmed(claim: str, result: Result) -> CrossCheckError:
    """Return the error for a failed check. A solver is wrong, so the error is a bug report."""
    fault = f"explain could not confirm that {claim}"
    return CrossCheckError(bug_report(result.puzzle, result.weights, result.runs, [fault]))


def as_givens(puzzle: Grid, cells: Iterable[int]) -> tuple[Given, ...]:
    givens = []
    for cell in cells:
        row, column = divmod(cell, 9)
        givens.append(Given(row + 1, column + 1, puzzle[cell]))
    return tuple(givens)
