"""solve(): its arguments, and the cross-check against solvers that lie."""

import math
from dataclasses import replace

import numpy
import pytest
from support import DATA, completions, example

import cpmodel
from cpmodel import Status
from cpmodel.cli import main
from cpmodel.cp import build_model
from cpmodel.cp.solver import decide
from cpmodel.cp.threads import InterruptibleSolver
from cpmodel.grid import to_line, with_digit
from cpmodel.legality import is_completion
from cpmodel.solving.builtin import CpRunner, DfsRunner

PUZZLE, ANSWER = example("puzzle")
BEST = cpmodel.solve(PUZZLE, "dfs").solution
WORSE = next(grid for grid in completions(PUZZLE) if cpmodel.score(grid) < ANSWER)
STRANGER = cpmodel.solve((0,) * 81, "dfs").solution
BROKEN = with_digit(BEST, PUZZLE.index(0), BEST[PUZZLE.index(0)] % 9 + 1)
NOTHING = {"status": Status.UNKNOWN, "score": None, "solution": None, "bound": None}


def claim(grid, **changes):
    return {"solution": grid, "score": cpmodel.score(grid), "bound": cpmodel.score(grid), **changes}


LIES_ALONE = {
    "an illegal grid": claim(BROKEN),
    "a grid with a blank": claim(with_digit(BEST, PUZZLE.index(0), 0)),
    "a grid without the givens": claim(STRANGER),
    "a wrong score": {"score": ANSWER + 1, "bound": ANSWER + 1},
    "a score without a grid": {"solution": None},
    "optimal with a gap": {"bound": ANSWER + 1},
    "a bound under its own score": {"status": Status.FEASIBLE, "bound": ANSWER - 1},
    "a time-out as -1": NOTHING | {"score": -1},
    "infeasible with a grid": {"status": Status.INFEASIBLE, "score": -1, "bound": None},
}
LIES_IN_COMPANY = {
    "a worse grid as optimal": claim(WORSE),
    "infeasible": NOTHING | {"status": Status.INFEASIBLE, "score": -1},
    "a bound too low": NOTHING | {"bound": ANSWER - 1},
}


@pytest.fixture
def tamper(monkeypatch):
    """Change what `dfs` reports. Returns the time limit that each solver was given."""
    honest = {CpRunner: CpRunner.run, DfsRunner: DfsRunner.run}
    limits = {}

    def install(changes):
        def run(runner, puzzle, weights, time_limit, log):
            limits[runner.name] = time_limit
            run = honest[type(runner)](runner, puzzle, weights, time_limit, log)
            return replace(run, **changes) if runner.name == "dfs" and puzzle == PUZZLE else run

        monkeypatch.setattr(CpRunner, "run", run)
        monkeypatch.setattr(DfsRunner, "run", run)
        return limits

    return install


@pytest.mark.parametrize("solvers", ["cp,dfs", "dfs,cp"])
@pytest.mark.parametrize("lie", LIES_ALONE | LIES_IN_COMPANY)
def test_the_cross_check_catches_a_solver_that_lies(tamper, lie, solvers):
    tamper((LIES_ALONE | LIES_IN_COMPANY)[lie])
    with pytest.raises(cpmodel.CrossCheckError) as caught:
        cpmodel.solve(PUZZLE, solvers)
    for part in ("failed: dfs ", to_line(PUZZLE), f"cp: optimal, score {ANSWER}", "\n  dfs: "):
        assert part in str(caught.value)


@pytest.mark.parametrize("lie", LIES_ALONE)
def test_a_lone_solver_is_checked_too(tamper, lie):
    tamper(LIES_ALONE[lie])
    with pytest.raises(cpmodel.CrossCheckError):
        cpmodel.solve(PUZZLE, "dfs")


def test_a_contradiction_outranks_bad_input_and_the_rest_are_solved(tamper, capsys):
    tamper(claim(WORSE))
    assert main(["solve", str(DATA / "puzzle.txt"), "missing.txt", str(DATA / "clash.txt")]) == 4
    out, err = capsys.readouterr()
    assert out == "error\nerror\n-1\n"
    assert to_line(PUZZLE) in err
    assert to_line(WORSE) in err


@pytest.mark.parametrize("partial", [NOTHING, claim(WORSE, status=Status.FEASIBLE, bound=3000)])
def test_one_proof_is_enough_but_is_not_a_cross_check(tamper, capsys, partial):
    tamper(partial)
    result = cpmodel.solve(PUZZLE, "dfs,cp")
    assert (result.status, result.score, result.bound) == (Status.OPTIMAL, ANSWER, ANSWER)
    assert not result.cross_checked
    assert main(["solve", to_line(PUZZLE)]) == 0
    assert "not cross-checked: dfs ran out of time" in capsys.readouterr().err


def test_after_a_proof_the_rest_get_ten_seconds(tamper):
    limits = tamper(NOTHING)
    cpmodel.solve(PUZZLE, "dfs,cp,dfs:fewest")
    assert limits == {"dfs": math.inf, "cp": math.inf, "dfs:fewest": 10}
    cpmodel.solve(PUZZLE, "dfs,cp,dfs:fewest", time_limit=60)
    assert set(limits.values()) == {60}


ROWS = [list(PUZZLE[start : start + 9]) for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "puzzle",
    [
        to_line(PUZZLE),
        list(PUZZLE),
        ROWS,
        [[digit or None for digit in row] for row in ROWS],
        [to_line(row) for row in ROWS],
        numpy.array(ROWS),
        numpy.array(PUZZLE, dtype=numpy.uint8),
        numpy.where(numpy.array(ROWS) > 0, ROWS, numpy.nan),
    ],
)
def test_solve_takes_a_puzzle_in_any_form(puzzle):
    result = cpmodel.solve(puzzle, "dfs", numpy.array(cpmodel.TARGET).reshape(9, 9))
    assert (result.puzzle, result.score) == (PUZZLE, ANSWER)


@pytest.mark.parametrize(
    "arguments",
    [
        *({"puzzle": p} for p in (None, 5, "", [], ROWS[:8], PUZZLE[:80], b"0" * 81, {1: 2})),
        *({"puzzle": (cell, *PUZZLE[1:])} for cell in (10, -1, 1.5, True, "five", [1])),
        *({"weights": w} for w in (None, "1" * 81, (1,) * 80, [[1] * 9] * 8)),
        *({"weights": (w,) * 81} for w in (-1, 1001, 0.5, math.nan, math.inf, None, True)),
        *({"time_limit": t} for t in (-1, math.nan, "1")),
        *({"solver": s} for s in ("", "sat", "cp:bound", "dfs,", [], None)),
    ],
)
def test_solve_refuses_bad_arguments(arguments):
    with pytest.raises(cpmodel.InputError):
        cpmodel.solve(**{"puzzle": PUZZLE, **arguments})


def test_an_invalid_model_is_neither_a_time_out_nor_minus_one():
    model, _ = cpmodel.cp.build_model(PUZZLE)
    model.new_int_var(1, 0, "empty")
    with pytest.raises(RuntimeError, match="refused the model"):
        decide(model, math.inf)


def test_the_public_parameters_prove_a_sparse_grid():
    puzzle, answer = example("empty")
    solver = cpmodel.cp.new_solver(cpmodel.cp.TUNED, time_limit=100)
    assert solver.status_name(solver.solve(cpmodel.cp.build_model(puzzle)[0])) == "OPTIMAL"
    assert solver.objective_value == answer


def test_cp_solves_exactly_the_model_of_build_model(monkeypatch):
    solved, solve = [], InterruptibleSolver.solve

    def noting(solver, model, *callback):
        solved.append(str(model.proto))
        return solve(solver, model, *callback)

    monkeypatch.setattr(InterruptibleSolver, "solve", noting)
    for seed, weights in enumerate([cpmodel.TARGET, tuple(range(81))] * 2):  # each is used again
        (puzzle,) = cpmodel.generate(givens=40, seed=seed)
        cpmodel.solve(puzzle, "cp", weights)
        assert solved.pop() == str(build_model(puzzle, weights)[0].proto)


def test_no_small_change_leaves_a_completion():
    grid = cpmodel.solve("." * 81, "dfs").solution
    assert is_completion(grid, (0,) * 81)
    assert is_completion(grid, grid)
    assert not is_completion(grid[:80], (0,) * 81)
    for cell in range(81):
        for digit in {-1, 0, 10, *range(1, 10)} - {grid[cell]}:
            changed = with_digit(grid, cell, digit)
            assert not is_completion(changed, (0,) * 81)
            assert is_completion(grid, changed) == (digit == 0)
        for other in range(cell):
            swapped = with_digit(with_digit(grid, cell, grid[other]), other, grid[cell])
            assert is_completion(swapped, (0,) * 81) == (swapped == grid)
    latin_square = tuple((row + column) % 9 + 1 for row in range(9) for column in range(9))
    assert not is_completion(latin_square, (0,) * 81)
