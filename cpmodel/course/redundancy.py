"""Lesson 7's exercise: a redundant constraint that makes a weak formulation stronger.

The model must first be sound, since cutting off solutions is the easiest way to save branches.
Then its branches are counted against those of the formulation that it started from.
"""

from functools import cache
from itertools import combinations
from random import Random

from ortools.sat.python.cp_model import OPTIMAL, CpModel

from cpmodel.course.feedback import NotYet, StudentFunction
from cpmodel.course.references import Built, ModelExercise
from cpmodel.cp.parameters import UNTUNED, Parameters, new_solver
from cpmodel.generating.puzzles import generate
from cpmodel.grid import CELLS, DIGITS, EMPTY, UNITS, Grid, given_cells, keep_only
from cpmodel.scoring import TARGET, Weights
from cpmodel.solving.solve import solve

COUNTING: Parameters = {
    **UNTUNED,
    "linearization_level": 2,
    # Without these two, the count of branches would include values tried out while simplifying.
    "cp_model_probing_level": 0,
    "use_sat_inprocessing": False,
    # This is a count of work, so the verdict does not depend on the machine's speed.
    "max_deterministic_time": 1,
}


def check_redundant(build: StudentFunction) -> str:
    """Check that the model is sound and halves the branches, which is more than luck would do."""
    ModelExercise(None, instances()).check(build)  # with no reference, against Target Sudoku

    branches = count_branches(build)
    before = branches_of_not_equal()
    counts = f"CP-SAT takes {branches:,} branches, against {before:,} for not_equal"
    if branches > before / 2:
        raise NotYet(f"The model is sound, but {counts}. Halve them: what holds of a whole unit?")
    return f"{counts}."


@cache
def instances() -> list[tuple[Grid, Weights]]:
    """Return puzzles on which a constraint that is only usually true will cut something off.

    The weights are always the target's, since a redundant constraint may rely on those.
    """
    puzzles = list(generate(givens=[30, 36, 45], seed=1))

    # A limit on the score cuts off nothing ordinary. The worst grid and the best one show it up.
    upside_down = [max(TARGET) - weight for weight in TARGET]
    for weights in (upside_down, TARGET):
        extreme = solve(EMPTY, "dfs", weights).solution
        assert extreme is not None
        puzzles.append(extreme)

    # Tiny puzzles are quick to check, so there can be many. One that lacks two digits altogether
    # has a few completions, in which those two change places: so it shows up broken symmetry.
    puzzles += generate(givens=[55, 75], count=4, seed=7)
    random = Random(7)
    for full in generate(givens=81, count=12, seed=8):
        missing = random.sample(DIGITS, 2)
        kept = [cell for cell in CELLS if full[cell] not in missing]
        puzzles.append(keep_only(full, kept))
    return [(puzzle, TARGET) for puzzle in puzzles]


def count_branches(build: StudentFunction) -> int:
    """Return CP-SAT's branches on two puzzles. With one worker, every run gives the same count."""
    total = 0
    for puzzle in generate(givens=30, count=2, seed=1):
        model, _ = build(puzzle, TARGET)
        solver = new_solver(COUNTING)
        if solver.solve(model) != OPTIMAL:
            raise NotYet("The model is sound, but much slower than not_equal.")
        total += solver.num_branches
    return total


@cache
def branches_of_not_equal() -> int:
    return count_branches(not_equal)


def not_equal(puzzle: Grid, weights: Weights) -> Built:
    """Build the lesson's weak formulation, which says only that each two peers differ."""
    model = CpModel()
    cells = [model.new_int_var(1, 9, "") for _ in CELLS]
    pairs: set[tuple[int, int]] = set()
    for unit in UNITS:
        pairs.update(combinations(unit, 2))
    for first, second in sorted(pairs):
        model.add(cells[first] != cells[second])
    for cell in given_cells(puzzle):
        model.add(cells[cell] == puzzle[cell])
    model.maximize(sum(weight * cell for weight, cell in zip(weights, cells)))
    return model, cells
