"""The default reference: Target Sudoku.

Its model is used like any reference's, to try points and to break rules. But its legal grids
are found by a small search of our own, since CP-SAT would spend longer loading the model each
time than the rest of a student's check takes.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from random import Random

from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmodel.checking.intake.building import Instance
from cpmodel.checking.model.built_model import BuiltModel
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.questions import copy_of
from cpmodel.checking.verdicts.reference_sample import (
    ReferenceSample,
    ReferenceSampler,
    SearchPlan,
    best_and_worst,
    costs_of,
)
from cpmodel.cp.formulations import Cells, digits_of
from cpmodel.cp.model import Booleans
from cpmodel.grid import (
    BOXES,
    CELLS,
    COLUMNS,
    DIGITS,
    EMPTY,
    PEERS,
    ROWS,
    UNITS,
    Grid,
    candidates,
    find_clash,
    given_cells,
    unit_name,
)
from cpmodel.scoring import TARGET, Weights, score

BlankCandidates = dict[int, frozenset[int]]  # the digits that each blank cell can still take


def target_sudoku(puzzle: Grid, weights: Weights) -> tuple[CpModel, Cells]:
    """Build the reference. The empty grid's rules are made once, and cloned for each puzzle."""
    empty, _, digits = empty_grid()
    model = empty.clone()
    add_givens(model, puzzle)
    model.maximize(LinearExpr.weighted_sum(digits, weights))
    return model, digits


def add_givens(model: CpModel, puzzle: Grid) -> None:
    """Add the givens to any copy of the empty grid's model."""
    _, x, _ = empty_grid()
    for cell in given_cells(puzzle):
        model.add(x[cell, puzzle[cell]] == 1).with_name("the givens")


@cache
def empty_grid() -> tuple[CpModel, Booleans, Cells]:
    """Return the model of cp/model.py, with names on its rules for the messages."""
    model = CpModel()
    x = {(cell, digit): model.new_bool_var("") for cell in CELLS for digit in DIGITS}
    for cell in CELLS:
        model.add_exactly_one(x[cell, digit] for digit in DIGITS)

    def no_digit_twice(units: tuple[tuple[int, ...], ...]) -> None:
        """Allow each digit at most once in each unit, so that two cells can break the rule."""
        for cells in units:
            name = unit_name(UNITS.index(cells))
            for digit in DIGITS:
                model.add_at_most_one(x[cell, digit] for cell in cells).with_name(name)

    # On three lines, these are three rules, and a model that lacks two is told of both.
    no_digit_twice(ROWS)
    no_digit_twice(COLUMNS)
    no_digit_twice(BOXES)
    return model, x, digits_of(x)


class TargetSampler(ReferenceSampler):
    """A sampler that finds legal grids by `completions`, which is quicker than CP-SAT."""

    @cached_property
    def built_empty_grid(self) -> BuiltModel:
        return super().built((EMPTY, TARGET), "the empty grid")

    def built(self, instance: Instance, name: str) -> BuiltModel:
        """Return the reference for a puzzle. All but the givens is taken apart just once."""
        puzzle, weights = instance
        if weights != TARGET:
            return super().built(instance, name)
        constraints = copy_of(self.built_empty_grid.constraints)
        add_givens(constraints, puzzle)
        origins = self.built_empty_grid.origins.extended_to(constraints)
        return replace(self.built_empty_grid, constraints=constraints, origins=origins)

    def sample(self, instance: Instance, plan: SearchPlan, name: str) -> ReferenceSample:
        reference = self.built(instance, name)
        puzzle, weights = instance
        random = Random(0)
        if plan.solves:  # only a dense puzzle is solved, and it has few completions
            grids = list(completions(puzzle, random))
        else:
            grids = [next(completions(puzzle, random)) for _ in range(plan.random_points)]

        costs = costs_of(reference, best_and_worst(reference, plan))
        for grid in grids:
            cost = -score(grid, weights)
            costs[grid] = Cost(value=cost, error=0, scaled=cost)
        return ReferenceSample(instance, plan, reference, costs, plan.solves, plan.solves)


def completions(puzzle: Grid, random: Random) -> Iterator[Grid]:
    """Yield every completion in a random order, filling a cell with the fewest candidates first."""
    grid = list(puzzle)

    def fill(blanks: BlankCandidates) -> Iterator[Grid]:
        if not blanks:
            yield tuple(grid)
            return
        cell = min(blanks, key=lambda blank: len(blanks[blank]))
        digits = sorted(blanks[cell])
        random.shuffle(digits)
        for digit in digits:
            grid[cell] = digit
            yield from fill(after_placing(blanks, cell, digit))

    if find_clash(puzzle) is None:
        blanks = [cell for cell in CELLS if not puzzle[cell]]
        yield from fill({cell: frozenset(candidates(puzzle, cell)) for cell in blanks})


def after_placing(blanks: BlankCandidates, cell: int, digit: int) -> BlankCandidates:
    """Return the other blanks, once the cell's peers have lost that digit."""
    rest = dict(blanks)
    del rest[cell]
    for peer in PEERS[cell]:
        if peer in rest:
            rest[peer] -= {digit}
    return rest
