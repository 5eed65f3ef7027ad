"""Sudoku models: each mistake gets its own diagnosis, and any correct formulation passes."""

import re
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest
from ortools.sat.python.cp_model import OPTIMAL, CpModel
from problems import EXHAUSTIVE, right, variant_integers
from support import slow

import cpmodel
from cpmodel.checking.checker import diagnose, prepare
from cpmodel.cp import formulations
from cpmodel.grid import BOXES, COLUMNS, ROWS, UNITS, given_cells, with_digit

pytestmark = pytest.mark.slow


def rest(model, cells, puzzle, weights, givens=range(81), objective=None, rule=None):
    for cell in givens:
        if puzzle[cell]:
            model.add(cells[cell] == puzzle[cell])
    total = sum(weight * cell for weight, cell in zip(weights, cells))
    if objective:
        objective(model, total, cells)
    else:
        model.maximize(total)
    if rule:
        rule(model, cells, puzzle)
    return model, cells


def integer(puzzle, weights, units=UNITS, low=1, high=9, **options):
    model = CpModel()
    cells = [model.new_int_var(low, high, "") for _ in range(81)]
    for unit in units:
        model.add_all_different(cells[cell] for cell in unit)
    return rest(model, cells, puzzle, weights, **options)


def boolean(puzzle, weights, units=UNITS, digits=range(1, 10), cell_rule=True, **options):
    model = CpModel()
    x = {(cell, digit): model.new_bool_var("") for cell in range(81) for digit in digits}
    for cell in range(81) if cell_rule else ():
        model.add(sum(x[cell, digit] for digit in digits) == 1)
    for unit in units:
        for digit in digits:
            model.add_at_most_one(x[cell, digit] for cell in unit)
    cells = [sum(digit * x[cell, digit] for digit in digits) for cell in range(81)]
    return rest(model, cells, puzzle, weights, **options)


def pairwise(puzzle, weights):
    model, cells = integer(puzzle, weights, units=())
    for a, b in sorted({pair for unit in UNITS for pair in combinations(unit, 2)}):
        model.add(cells[a] != cells[b])
    return model, cells


def constants(puzzle, weights, check_givens=True):
    """Givens are plain numbers, and only the blanks are variables."""
    model = CpModel()
    cells = [given or model.new_int_var(1, 9, "") for given in puzzle]
    for unit in UNITS:
        if check_givens or not all(puzzle[cell] for cell in unit):
            model.add_all_different(cells[cell] for cell in unit)
    return rest(model, cells, puzzle, weights, givens=())


def through_a_variable(model, total, _):
    score = model.new_int_var(2700, 3000, "")
    model.add(score == total)
    model.maximize(score)


CORRECT = {
    "a bounded score": partial(integer, objective=through_a_variable),
    "boolean": formulations.boolean,
    "integer": formulations.integer,
    "reduced": formulations.reduced,
    "at most one": boolean,
    "pairwise": pairwise,
    "constants": constants,
    "an implied box left out": partial(boolean, units=UNITS[:-1]),
    "minimise the negative": partial(integer, objective=lambda m, total, _: m.minimize(-total)),
    "scaled": partial(integer, objective=lambda m, total, _: m.maximize(0.5 * total - 7)),
}


@pytest.mark.parametrize("name", CORRECT)
def test_right_sudoku_models_pass(name):
    if name in ("boolean", "constants", "minimise the negative"):
        diagnosis = cpmodel.check_model(CORRECT[name], time_limit=100)
    else:
        diagnosis = diagnosis_of(CORRECT[name])
    assert diagnosis, diagnosis
    assert str(diagnosis).startswith("No mistake on these ")


def transposed(grid):
    return [grid[cell] for column in COLUMNS for cell in column]


def diagnosis_of(build):
    """To save time, on a few of the puzzles: one that gives the last cell, and one of each sort."""
    problem = prepare(None, None, "all", 60)
    if not EXHAUSTIVE:
        samples = problem.samples
        last_given = next(sample for sample in samples if sample.instance[0][80])
        reweighted = next(sample for sample in samples if sample.instance[1] != cpmodel.TARGET)
        problem = replace(problem, samples=[samples[0], last_given, reweighted, samples[-1]])
    return diagnose(build, problem, 60)


@pytest.mark.parametrize("model", [integer, boolean] if EXHAUSTIVE else [integer])
@pytest.mark.parametrize(
    ("mistake", "options", "size"),
    [
        ("missing row rule", {"units": COLUMNS + BOXES}, 2),
        ("missing column rule", {"units": ROWS + BOXES}, 2),
        ("missing box rule", {"units": ROWS + COLUMNS}, 2),
        ("missing box rule", {"units": ROWS + COLUMNS + BOXES[:4]}, 2),
        ("givens ignored", {"givens": ()}, None),
        ("givens ignored", {"givens": range(80)}, None),
        ("no objective", {"objective": lambda *_: None}, 0),
        ("minimising", {"objective": lambda m, total, _: m.minimize(total)}, 81),
        ("minimising", {"objective": lambda m, total, _: m.maximize(-total)}, 81),
        ("wrong weights", {"objective": lambda m, _, cells: m.maximize(sum(cells))}, 81),
        ("wrong weights", {"objective": lambda m, total, cells: m.maximize(total - cells[40])}, 81),
        ("cuts off legal grids", {"rule": lambda m, cells, _: m.add(cells[50] != 7)}, 1),
        ("cuts off legal grids", {"rule": lambda m, cells, _: m.add(cells[0] != cells[80])}, 2),
        ("cuts off legal grids", {"rule": lambda m, cells, p: m.add(cells[0] == p[0])}, 0),
    ],
)
def test_a_sudoku_mistake_is_named_with_a_small_example(model, mistake, options, size):
    diagnosis = diagnosis_of(partial(model, **options))
    assert set(diagnosis.mistakes) == {mistake}
    if size is None:  # the example is the puzzle
        size = sum(map(bool, diagnosis.findings[0].instance[0]))
    assert sum(value is not None for value in diagnosis.example or ()) == size


def objective_from_0(puzzle, weights):
    return integer(puzzle, weights, objective=lambda m, total, _: m.maximize(total - sum(weights)))


@pytest.mark.parametrize(
    ("mistake", "build"),
    [
        ("illegal value", partial(integer, low=0)),
        ("illegal value", partial(integer, high=10)),
        ("illegal value", partial(boolean, cell_rule=False)),
        ("digits from 0", partial(integer, low=0, high=8)),
        ("digits from 0", partial(boolean, digits=range(9))),
        ("digits from 0", objective_from_0),
        ("cuts off legal grids", partial(integer, high=8)),
        ("givens ignored", lambda puzzle, weights: integer(transposed(puzzle), weights)),
        ("wrong weights", lambda puzzle, _: integer(puzzle, cpmodel.TARGET)),
        ("wrong weights", lambda puzzle, weights: integer(puzzle, transposed(weights))),
        ("wrong answer", partial(constants, check_givens=False)),
        ("wrong form", lambda *_: None),
        ("wrong form", lambda *both: integer(*both)[::-1]),
        ("wrong form", lambda *_: (CpModel(), [1] * 80)),
        ("wrong form", lambda *_: (CpModel(), [None] * 81)),
        ("wrong form", cpmodel.cp.build_model),
    ],
)
def test_wrong_digits_givens_weights_and_forms_are_named(mistake, build):
    assert diagnosis_of(build).mistake == mistake


def capped(model, total, _):
    score = model.new_int_var(0, 2890, "score")
    model.add(score == total)
    model.maximize(score)


def only_if_sparse(model, cells, puzzle):
    if 0 < sum(map(bool, puzzle)) < 20:
        model.add(cells[0] >= 8)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("the range of score, which is 0 to 2890", {"objective": capped}),
        ("r1c1=9, r5c5=9,", {"rule": lambda m, cells, _: m.add(cells[0] + cells[40] <= 17)}),
        ("does not allow r1c1=", {"rule": only_if_sparse}),
    ],
)
def test_a_model_that_cuts_off_few_grids_is_caught(words, options):
    diagnosis = cpmodel.check_model(partial(integer, **options))
    assert diagnosis.mistakes == ("cuts off legal grids",)
    assert words in diagnosis.message


def test_several_sudoku_mistakes_are_all_named():
    build = partial(integer, units=ROWS + COLUMNS, objective=lambda m, total, _: m.minimize(total))
    assert diagnosis_of(build).mistakes == ("missing box rule", "minimising")


def test_the_counter_example_shows_the_mistake():
    diagnosis = diagnosis_of(partial(integer, rule=lambda m, cells, _: m.add(cells[1] != 7)))
    assert "the model does not allow r1c2=7, but the problem does." in diagnosis.message
    assert re.search(r"\n    A legal grid: \d7\d{79}\n.*cells\[1\] != 7", diagnosis.message)
    assert "\n    . 7 . . . . . . .\n" in str(diagnosis)


@pytest.mark.parametrize("variant", [None, pytest.param(right(variant_integers), marks=slow)])
def test_every_cell_is_given_in_a_puzzle_that_does_not_force_it(variant):
    build = variant or formulations.integer
    free = set()
    for sample in prepare(variant, None, "all", 60).samples:
        puzzle, weights = sample.instance
        if sample.plan.solves:
            continue
        for cell in given_cells(puzzle):
            model, cells = build(with_digit(puzzle, cell, 0), weights)
            model.clear_objective()
            model.add(cells[cell] != puzzle[cell])
            if cpmodel.cp.new_solver({"num_workers": 1}).solve(model) == OPTIMAL:
                free.add(cell)
    assert free == set(range(81))


def test_two_missing_rules_are_both_named():
    mistakes = diagnosis_of(partial(integer, units=BOXES)).mistakes
    assert mistakes == ("missing row rule", "missing column rule")


def test_a_given_that_is_assigned_and_not_added_is_pointed_out():
    def build(puzzle, weights):
        model = CpModel()
        cells = [model.new_int_var(1, 9, "") for _ in range(81)]
        for unit in UNITS:
            model.add_all_different(cells[cell] for cell in unit)
        for cell, given in enumerate(puzzle):
            if given:
                cells[cell] = given
        return rest(model, cells, puzzle, weights, givens=())

    feedback = str(diagnosis_of(build))
    assert "Write model.add(variable == value)." in feedback
    assert ": cells[cell] = given\n" in feedback


def test_an_unfinished_check_is_not_a_pass():
    diagnosis = cpmodel.check_model(integer, time_limit=0)
    assert diagnosis.mistake == "too slow"


@pytest.mark.parametrize(
    "options",
    [
        {"units": [*UNITS, range(0, 81, 10), range(8, 73, 8)]},
        {"objective": lambda model, total, _: model.minimize(total)},
    ],
    ids=["diagonal", "minimising"],
)
def test_a_variant_is_judged_by_its_own_reference(options):
    problem = prepare(partial(integer, **options), None, "all", 100)
    diagnosis = diagnose(partial(boolean, **options), problem, 100)
    assert diagnosis, diagnosis
    mistake = "too loose" if "units" in options else "wrong direction"
    assert set(diagnose(integer, problem, 100).mistakes) == {mistake}


def test_a_variants_objective_is_judged_when_only_the_optimum_is_kept():
    diagonal = partial(integer, units=[*UNITS, range(0, 81, 10), range(8, 73, 8)])
    problem = prepare(diagonal, None, "optimum", 20)

    def mistake_with(objective):
        return diagnose(partial(diagonal, objective=objective), problem, 20).mistake

    assert mistake_with(lambda model, total, cells: model.minimize(-total)) is None
    assert mistake_with(lambda model, total, cells: model.minimize(total)) == "wrong direction"
    assert mistake_with(lambda model, total, cells: None) == "no objective"
    assert mistake_with(lambda model, total, cells: model.maximize(cells[0])) == "wrong objective"
