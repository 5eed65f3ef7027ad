"""What docs/model.md, cp/parameters.py and lesson 8 say about the model and about CP-SAT."""

import re

import pytest
from support import slow

import cpmodel
from cpmodel import TARGET, generate
from cpmodel.cp import TUNED, build_model, new_solver
from cpmodel.cp.formulations import boolean, cloned, integer
from cpmodel.cp.parameters import UNTUNED
from cpmodel.cp.relaxation import relax
from cpmodel.grid import CELLS, DIGITS
from cpmodel.scoring import reduce_weights

(SPARSE,) = generate(givens=14, seed=1)

# A count of work, not a time. With the rules in its LP, CP-SAT needs under a tenth of it.
WORK = 0.4
LOGGED = {"log_search_progress": True, "log_to_response": True, "log_to_stdout": False}


def solved(model, parameters):
    """The name of the status, and the log."""
    solver = new_solver({"max_deterministic_time": WORK, **LOGGED, **parameters})
    status = solver.solve(model)
    return solver.status_name(status), solver.solve_log


def lp_rows(log):
    return int(re.search(r"(\d+) rows, ", log)[1])


@slow
@pytest.mark.parametrize("puzzle", list(generate(givens=[8, 14], seed=2)), ids=["8", "14"])
@pytest.mark.parametrize(
    ("presolve", "level", "has_the_rules"),
    [(True, 1, False), (True, 2, True), (False, 1, True), (False, 2, True)],
)
def test_only_the_defaults_lose_the_rules_and_the_proof(puzzle, presolve, level, has_the_rules):
    model, _ = build_model(puzzle)
    parameters = {**UNTUNED, "cp_model_presolve": presolve, "linearization_level": level}
    status, log = solved(model, parameters)
    if has_the_rules:
        assert lp_rows(log) > 200
        assert status == "OPTIMAL"
    else:
        assert lp_rows(log) < 10
        assert status == "FEASIBLE"


def test_level_1_has_a_column_only_for_the_booleans_in_the_objective():
    model, x = build_model(SPARSE)
    blanks = [cell for cell in CELLS if not SPARSE[cell]][:10]
    model.maximize(sum(digit * x[cell, digit] for cell in blanks for digit in DIGITS))
    columns = {}
    for level in (1, 2):
        _, log = solved(model, {**TUNED, "linearization_level": level})
        columns[level] = int(re.search(r"(\d+) columns, ", log)[1])
    assert columns[1] <= len(blanks) * len(DIGITS)
    assert columns[2] == len(x)


@slow
@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize(("level", "expected"), [(1, "FEASIBLE"), (2, "OPTIMAL")])
def test_the_integer_model_needs_level_2(presolve, level, expected):
    model, _ = integer(SPARSE, TARGET)
    parameters = {**TUNED, "cp_model_presolve": presolve, "linearization_level": level}
    status, _ = solved(model, parameters)
    assert status == expected


@slow
def test_what_tuning_switches_off_costs_more_work_than_it_saves():
    lp_only = {**UNTUNED, "linearization_level": 2, "add_lp_constraints_lazily": False}
    work = []
    for parameters in (TUNED, lp_only):
        total = 0
        for puzzle in generate(givens=[8, 14, 22, 30], count=2, seed=2):
            solver = new_solver(parameters)
            solver.solve(build_model(puzzle)[0])
            total += solver.deterministic_time
        work.append(total)
    assert work[0] < work[1]


@slow
@pytest.mark.parametrize(
    ("workers", "has_max_lp", "shares_a_tree"),
    [(4, False, False), (8, True, False), (16, True, False), (32, True, True)],
)
def test_the_portfolio_depends_on_the_number_of_workers(workers, has_max_lp, shares_a_tree):
    model, _ = build_model(SPARSE)
    _, log = solved(model, {"num_workers": workers, "stop_after_first_solution": True})
    searches = re.search(r"full problem subsolvers: \[(.*)\]", log)[1]
    assert ("max_lp" in searches) == has_max_lp
    assert ("shared_tree" in searches) == shares_a_tree


def test_a_parameter_may_be_a_list_or_a_choice_by_name():
    parameters = {"subsolvers": ["no_lp"], "search_branching": "FIXED_SEARCH"}
    solver = new_solver(parameters)
    assert list(solver.parameters.subsolvers) == ["no_lp"]
    assert solver.parameters.search_branching.name == "FIXED_SEARCH"


def test_the_cloned_model_equals_the_boolean_model():
    quick, _ = cloned(SPARSE, TARGET)
    afresh, _ = boolean(SPARSE, TARGET)
    assert str(quick.proto) == str(afresh.proto)


def test_reducing_the_target_leaves_21_weighted_cells():
    assert 81 - reduce_weights(TARGET).weights.count(0) == 21


@slow
def test_the_lp_is_nearly_exact_where_completions_are_many():
    for puzzle in generate(givens=[0, 8, 14, 20], count=3, seed=3):
        gap = relax(puzzle, TARGET).value - cpmodel.solve(puzzle, "dfs").score
        assert -1e-6 < gap < 2


def test_the_lp_may_have_a_solution_when_the_puzzle_has_none():
    line = "8.9.364.2.3.49...5.7..5.......5....3.....8.....5....1..9...3..4..67..53...7.4...8"
    puzzle = cpmodel.parse(line)
    assert cpmodel.solve(puzzle).score == -1
    assert relax(puzzle, TARGET) is not None
