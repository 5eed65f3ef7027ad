"""Facts about Target Sudoku that the answers must obey."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REFERENCE, any_weights, needs_reference, puzzles

import cpmodel
from cpmodel import TARGET
from cpmodel.cp import build_model
from cpmodel.generating import puzzles as generating
from cpmodel.grid import with_digit
from cpmodel.legality import is_completion
from cpmodel.scoring import reduce_weights

cells = st.integers(0, 80)


def optimum(puzzle):
    return cpmodel.solve(puzzle, "dfs").score


def rearranged(puzzle, transpose, mirror_rows, mirror_columns, swap_rows, swap_columns):
    def order(mirror, swap):
        lines = [0, 1, 2, 5, 4, 3, 6, 7, 8] if swap else list(range(9))
        return lines[::-1] if mirror else lines

    rows = order(mirror_rows, swap_rows)
    columns = order(mirror_columns, swap_columns)
    return tuple(puzzle[9 * c + r if transpose else 9 * r + c] for r in rows for c in columns)


@settings(max_examples=10)
@given(puzzles(8, 34))
def test_the_32_rearrangements_keep_the_optimum(puzzle):
    forms = [rearranged(puzzle, *(bits >> k & 1 for k in range(5))) for bits in range(32)]
    assert {optimum(form) for form in forms} == {optimum(puzzle)}


@given(puzzles(0, 34), cells, st.integers(1, 9))
def test_a_new_given_never_raises_the_optimum(puzzle, cell, digit):
    puzzle = with_digit(puzzle, cell, 0)
    assert optimum(with_digit(puzzle, cell, digit)) <= optimum(puzzle)


@given(puzzles(0, 34), cells)
def test_a_given_from_an_optimal_completion_keeps_it(puzzle, cell):
    result = cpmodel.solve(puzzle, "dfs")
    assert optimum(with_digit(puzzle, cell, result.solution[cell])) == result.score


@settings(max_examples=60)
@given(
    puzzles(0, 30) | puzzles(5, 30, generating.infeasible),
    st.just(TARGET) | any_weights() | any_weights([0, 0, 0, 0, 1, 7]) | any_weights([0, 1, 999]),
)
def test_cp_and_dfs_agree_under_any_weights(puzzle, weights):
    assert cpmodel.solve(puzzle, weights=weights).cross_checked


@given(puzzles(81, 81), st.just(TARGET) | any_weights([0, 2, 2, 2, 6, 10]), st.integers(0, 9))
def test_reduced_weights_give_the_same_score(grid, weights, seed):
    sparse, scale, offset = reduce_weights(weights, seed)
    assert offset + scale * cpmodel.score(grid, sparse) == cpmodel.score(grid, weights)


@given(puzzles(81, 81), cells, cells)
def test_the_legality_check_accepts_only_completions(grid, a, b):
    assert is_completion(grid, with_digit(grid, a, 0))
    assert not is_completion(with_digit(grid, a, 0), (0,) * 81)
    assert not is_completion(grid, with_digit(grid, a, grid[a] % 9 + 1))
    swapped = with_digit(with_digit(grid, a, grid[b]), b, grid[a])
    assert is_completion(swapped, (0,) * 81) == (grid[a] == grid[b])


def test_the_target_is_rings():
    assert TARGET[:9] == (6,) * 9
    assert TARGET[18:27] == (6, 7, 8, 8, 8, 8, 8, 7, 6)
    assert TARGET[36:45] == (6, 7, 8, 9, 10, 9, 8, 7, 6)


def test_the_model_is_729_booleans_and_324_exactly_ones():
    model, x = build_model(with_digit((0,) * 81, 0, 5), TARGET)
    assert len(model.proto.variables) == len(x) == 729
    assert sum(rule.has_exactly_one() for rule in model.proto.constraints) == 324
    assert len(model.proto.constraints) == 325
    assert x[80, 9].name == "x_r9c9_d9"


@needs_reference
@pytest.mark.parametrize("folder", ["noip", "puzzles", "weights"])
def test_both_solvers_prove_the_reference_answers(folder):
    answer_files = sorted((REFERENCE / folder).glob("*.out"))
    assert answer_files
    for answers in answer_files:
        weights = answers.with_suffix(".weights")
        weights = cpmodel.read_weights(weights) if weights.exists() else TARGET
        records = cpmodel.read_puzzles(answers.with_suffix(".in" if folder == "noip" else ".txt"))
        results = [cpmodel.solve(record.puzzle, weights=weights) for record in records]
        assert all(result.cross_checked for result in results)
        assert [str(result.score) for result in results] == answers.read_text().split()
