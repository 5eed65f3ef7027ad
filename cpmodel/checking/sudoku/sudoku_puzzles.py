"""The puzzles on which Target Sudoku, or any variant of it, is checked.

A variant has rules that we do not know, so puzzles cannot come from a file. They are cut from the
reference's own solutions to the empty grid, which makes sure that they can be completed.
"""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from cpmodel.checking.sudoku.target_sudoku import TargetSampler, target_sudoku
from cpmodel.checking.verdicts.reference_sample import (
    REFERENCE_SECONDS,
    ReferenceFault,
    ReferenceSample,
    ReferenceSampler,
    SearchPlan,
)
from cpmodel.generating.puzzles import clashing, infeasible
from cpmodel.grid import CELLS, EMPTY, Grid, keep_only, to_line
from cpmodel.scoring import TARGET, Weights

# The rules are tried hard on the empty grid. On a puzzle, it is enough to try what is new.
ON_THE_EMPTY_GRID = SearchPlan(
    40, seeks_best_and_worst=True, breaking_effort=0.5, indirect_rules=16
)
ON_A_SPARSE_PUZZLE = SearchPlan(3, breaking_effort=0.05, indirect_rules=2, skips_known_rules=True)
ON_A_DENSE_PUZZLE = replace(ON_A_SPARSE_PUZZLE, solves=True)
# Not the best and the worst, since a model may fairly bound its score by the target's weights.
WITH_OTHER_WEIGHTS = SearchPlan(8)

# Numbers of givens. The sparse puzzles have a given in every cell between them, since a model may
# ignore any one. That shows only if the other givens do not force it. A variant's own rules force
# far more, so its cells are spread over more puzzles.
SPARSE_FOR_TARGET = (1, 4, 9, 12, 15, 18, 22)
SPARSE_FOR_VARIANTS = (1, 4, 6, 7, 7, 8, 8, 8, 8, 8, 8, 8)

# Only the dense ones are solved, as even a weak formulation can.
DENSE = (30, 40, 60, 81)
CLASHING = (30, 79, 81)
INFEASIBLE = (30, 79)

# A variant's dense puzzles may each have just one completion, where any objective would do.
CHOICE_PUZZLES = 3
CHOICE_GIVENS = range(30, -1, -3)  # tried in turn, until the completions have so many scores:
CHOICE_SCORES = 4

# With this seed, no sparse puzzle of Target Sudoku has a forced given. A test holds it to that.
SEED = 2


@cache
def target_samples() -> list[ReferenceSample]:
    """Sample Target Sudoku, just once, since a student checks a model again after each change."""
    sampler = TargetSampler(target_sudoku, None, REFERENCE_SECONDS, nullcontext)
    return sample_puzzles(sampler, SPARSE_FOR_TARGET)


def variant_samples(sampler: ReferenceSampler, keeps_all: bool) -> list[ReferenceSample]:
    """Sample the reference of a Sudoku variant, on puzzles that are made to suit it."""
    samples = sample_puzzles(sampler, SPARSE_FOR_VARIANTS)
    if not keeps_all:
        samples += sample_choices(sampler, empty_grid=samples[0])
    return samples


def sample_puzzles(sampler: ReferenceSampler, sparse: tuple[int, ...]) -> list[ReferenceSample]:
    """Sample the empty grid, puzzles cut from its solutions, and some puzzles with no solution."""
    random = Random(SEED)

    def sample(puzzle: Grid, plan: SearchPlan, weights: Weights = TARGET) -> ReferenceSample:
        return sampler.sample((puzzle, weights), plan, f"the puzzle {to_line(puzzle)}")

    samples = [sample_the_empty_grid(sampler)]
    grids = list(samples[0].costs)

    unused_cells = iter(random.sample(CELLS, len(CELLS)))
    for count in sparse:
        puzzle = keep_only(random.choice(grids), list(islice(unused_cells, count)))
        samples.append(sample(puzzle, ON_A_SPARSE_PUZZLE))
    for count in DENSE:
        puzzle = keep_only(random.choice(grids), random.sample(CELLS, count))
        samples.append(sample(puzzle, ON_A_DENSE_PUZZLE))

    shuffled_weights = tuple(random.sample(TARGET, len(TARGET)))
    samples.append(sample(EMPTY, WITH_OTHER_WEIGHTS, shuffled_weights))

    impossible = [infeasible(count, random) for count in INFEASIBLE]
    impossible += [clashing(count, random) for count in CLASHING]
    for puzzle in impossible:
        with suppress(ReferenceFault):  # a variant's reference need not expect these
            samples.append(sample(puzzle, ON_A_DENSE_PUZZLE))
    return samples


def sample_choices(sampler: ReferenceSampler, empty_grid: ReferenceSample) -> list[ReferenceSample]:
    """Sample puzzles that are quick to solve, and yet leave an objective something to choose.

    They are for keep="optimum", which judges an objective only by what it chooses.
    """
    if count_scores(empty_grid) < CHOICE_SCORES:
        return []  # the empty grid itself offers little choice
    random = Random(SEED)
    samples = []
    for grid in random.sample(list(empty_grid.costs), CHOICE_PUZZLES):
        cells = random.sample(CELLS, len(CELLS))
        for count in CHOICE_GIVENS:
            puzzle = keep_only(grid, cells[:count])
            name = f"the puzzle {to_line(puzzle)}"
            sample = sampler.sample((puzzle, TARGET), ON_A_DENSE_PUZZLE, name)
            if count_scores(sample) >= CHOICE_SCORES:
                break
        samples.append(sample)
    return samples


def count_scores(sample: ReferenceSample) -> int:
    """Return how many different scores the known completions have."""
    return len({cost.value for cost in sample.costs.values()})


def sample_the_empty_grid(sampler: ReferenceSampler) -> ReferenceSample:
    """Sample the empty grid, and raise ReferenceFault if the reference is not a Sudoku."""
    try:
        sample = sampler.sample((EMPTY, TARGET), ON_THE_EMPTY_GRID, "the empty Sudoku grid")
    except ReferenceFault as fault:
        remark = "with no instances, the problem is a Sudoku variant"
        raise ReferenceFault(f"{fault} ({remark})") from fault
    if not sample.costs:
        raise ReferenceFault("the reference has no solution, even on the empty grid")
    if len(sample.reference.decisions) != len(CELLS):
        message = "the reference needs instances, unless its decisions are a Sudoku's cells"
        raise ReferenceFault(message)
    return sample
