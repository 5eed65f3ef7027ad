"""Hill-climb to a case that is slow for `dfs`.

    python bench/climb.py SEED SECONDS [weights]

It changes the givens, under the target weights. With `weights`, it changes those as well.
"""

import sys
from collections.abc import Callable
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

import cpmodel
from cpmodel.generating.puzzles import solvable
from cpmodel.grid import CELLS, Grid, candidates, given_cells, to_line, with_digit
from cpmodel.scoring import TARGET, Weights

PATIENCE = 3000  # steps without a gain before it starts afresh
CHANGE_CHANCE = 0.7  # of removing a given in a step, and likewise of adding one

DrawWeights = Callable[[Random], Weights]


def any_weights(random: Random) -> Weights:
    return tuple(random.choices(range(1001), k=81))


def lopsided_weights(random: Random) -> Weights:
    return tuple(random.choices((0, 1, 999, 1000), k=81))


def product_weights(random: Random) -> Weights:
    weights = []
    for cell in CELLS:
        weight = 12 * (cell // 9 + 1) * (cell % 9 + 1)
        if random.random() < 0.1:
            weight += 1
        weights.append(weight)
    return tuple(weights)


def target_weights(random: Random) -> Weights:
    return TARGET


WEIGHTS: dict[str, DrawWeights] = {
    "0 to 1000": any_weights,
    "0, 1, 999 or 1000": lopsided_weights,
    "12 × row × column, some 1 more": product_weights,
}


class Case(NamedTuple):
    puzzle: Grid
    weights: Weights


def cost(case: Case) -> float:
    """Return the CPU time of `dfs`, which other work disturbs less than it does the clock."""
    started = process_time()
    cpmodel.solve(case.puzzle, "dfs", case.weights, time_limit=10)
    return process_time() - started


def neighbour(case: Case, draw_weights: DrawWeights, random: Random) -> Case:
    """Return a like case: perhaps one given fewer, perhaps one more, and one new weight."""
    puzzle = case.puzzle
    if any(puzzle) and random.random() < CHANGE_CHANCE:
        puzzle = with_digit(puzzle, random.choice(given_cells(puzzle)), 0)

    cell = random.choice(CELLS)
    digits = candidates(puzzle, cell)
    if digits and random.random() < CHANGE_CHANCE:
        puzzle = with_digit(puzzle, cell, random.choice(digits))

    cell = random.choice(CELLS)
    weights = with_digit(case.weights, cell, draw_weights(random)[cell])
    return Case(puzzle, weights)


def climb_one_hill(
    draw_weights: DrawWeights, random: Random, deadline: float
) -> tuple[float, Case]:
    """Climb from a random case until no neighbour is slower, and return the cost and the case."""
    givens = random.randrange(10, 24)
    case = Case(solvable(givens, random), draw_weights(random))
    height = 0.0
    idle_steps = 0
    while idle_steps < PATIENCE and perf_counter() < deadline:
        idle_steps += 1
        step = neighbour(case, draw_weights, random)
        if step == case:
            continue
        step_height = cost(step)
        if step_height > height:  # time it again, or a hiccup could pass for a hard case
            step_height = min(step_height, cost(step))
        if step_height > height:
            case = step
            height = step_height
            idle_steps = 0
    return height, case


def climb(random: Random, seconds: float, with_weights: bool = False) -> Case:
    """Climb hills until the time is up, and return the top of the highest."""
    deadline = perf_counter() + seconds
    peaks: list[tuple[float, Case]] = []
    while not peaks or perf_counter() < deadline:
        draw_weights: DrawWeights = target_weights
        if with_weights:
            draw_weights = random.choice(list(WEIGHTS.values()))
        peaks.append(climb_one_hill(draw_weights, random, deadline))
    _, slowest = max(peaks)
    return slowest


if __name__ == "__main__":
    seed, seconds, *rest = sys.argv[1:]
    found = climb(Random(int(seed)), float(seconds), with_weights=rest == ["weights"])
    print(to_line(found.puzzle), f"{cost(found):.3f} s")
    if found.weights != TARGET:
        print(*found.weights)
