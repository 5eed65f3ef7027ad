"""What every solver must do: be right, or say that it has no proof."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from support import any_weights, best_of_all, example, puzzles, slow

import cpmodel
from cpmodel import TARGET, Status
from cpmodel.generating import puzzles as generating
from cpmodel.grid import with_digit
from cpmodel.legality import is_completion
from cpmodel.solving.builtin import SOLVERS

every_solver = pytest.mark.parametrize("solver", SOLVERS)
main_solvers_quickly = pytest.mark.parametrize(
    "solver",
    [name if name in ("cp", "dfs") else pytest.param(name, marks=slow) for name in SOLVERS],
)


def proved_score(puzzle, solver, weights=TARGET):
    result = cpmodel.solve(puzzle, solver, weights)
    (run,) = result.runs
    assert run.solver == solver
    assert (run.status, run.score, run.bound) == (result.status, result.score, result.bound)
    assert run.seconds == run.build_seconds + run.search_seconds > 0
    if result.score == -1:
        assert (result.status, result.solution, result.bound) == (Status.INFEASIBLE, None, None)
    else:
        assert (result.status, result.bound) == (Status.OPTIMAL, result.score)
        assert is_completion(result.solution, puzzle)
        assert cpmodel.score(result.solution, weights) == result.score
    return result.score


@every_solver
@pytest.mark.parametrize("name", ["easy", "puzzle", "infeasible", "clash"])
def test_every_solver_proves_the_examples(solver, name):
    puzzle, answer = example(name)
    assert proved_score(puzzle, solver) == answer


@main_solvers_quickly
@settings(max_examples=10)
@given(puzzles(32, 50), any_weights())
def test_the_optimum_is_the_best_of_all_completions(solver, puzzle, weights):
    assert proved_score(puzzle, solver, weights) == best_of_all(puzzle, weights)


@main_solvers_quickly
@settings(max_examples=10)
@given(puzzles(36, 79, generating.infeasible) | puzzles(2, 81, generating.clashing))
def test_no_completion_is_minus_one(solver, puzzle):
    assert proved_score(puzzle, solver) == -1


@every_solver
def test_a_full_grid_is_scored_or_refuted(solver):
    (grid,) = cpmodel.generate(givens=81)
    assert proved_score(grid, solver) == cpmodel.score(grid)
    assert proved_score(with_digit(grid, 80, grid[79]), solver) == -1


@every_solver
@pytest.mark.parametrize("weight", [0, pytest.param(1, marks=slow), pytest.param(1000, marks=slow)])
def test_equal_weights_give_every_completion_the_same_score(solver, weight):
    assert proved_score(example("easy")[0], solver, (weight,) * 81) == 405 * weight


@every_solver
@pytest.mark.parametrize("time_limit", [0, 0.002, pytest.param(0.2, marks=slow)])
def test_out_of_time_is_never_a_wrong_answer(solver, time_limit):
    puzzle, answer = example("empty")
    result = cpmodel.solve(puzzle, solver, time_limit=time_limit)
    assert result.status != Status.INFEASIBLE
    assert (result.status == Status.OPTIMAL) == (result.score == result.bound == answer)
    assert (result.status == Status.UNKNOWN) == (result.score is None) == (result.solution is None)
    assert time_limit or result.status == Status.UNKNOWN
    for _, score, bound in result.runs[0].trace:
        assert score is None or score <= answer
        assert bound is None or bound >= answer


@every_solver
def test_the_trace_closes_in_on_the_answer(solver):
    puzzle, answer = example("puzzle")
    seconds, scores, bounds = zip(*cpmodel.solve(puzzle, solver).runs[0].trace)
    assert scores[-1] == bounds[-1] == answer
    for rising in (seconds, [s for s in scores if s], [-b for b in bounds if b]):
        assert list(rising) == sorted(rising)


@pytest.mark.parametrize("solver", ["cp", "dfs"])
@pytest.mark.parametrize("name", ["sparse", "empty"])
def test_the_main_solvers_prove_sparse_grids(solver, name):
    puzzle, answer = example(name)
    assert proved_score(puzzle, solver) == answer


@pytest.mark.parametrize("solver", ["cp", "dfs"])
def test_several_threads_can_solve_at_once(solver):
    examples = [example(name) for name in ("puzzle", "sparse", "infeasible", "easy")] * 3
    with ThreadPoolExecutor(6) as pool:
        scores = list(pool.map(lambda pair: proved_score(pair[0], solver), examples))
    assert scores == [answer for _, answer in examples]
