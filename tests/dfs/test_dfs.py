"""The search's own promises, counted in nodes. CI runs these compiled and interpreted."""

import csv
import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from support import REFERENCE, any_weights, example, needs_compiled, needs_reference, puzzles

import cpmodel
from cpmodel.dfs.board import Board
from cpmodel.dfs.prices import Prices
from cpmodel.dfs.solver import COMPILED
from cpmodel.grid import CELLS, candidates
from cpmodel.scoring import FLAT
from cpmodel.solving.builtin import SOLVERS

PLAIN_NODES = 5000  # as in dfs/bound.py, whose constants cannot be read once it is compiled


def nodes(puzzle, solver="dfs", weights=cpmodel.TARGET):
    """How many the solver needs to prove its answer."""
    (run,) = cpmodel.solve(puzzle, solver, weights, time_limit=100).runs
    assert run.status.proved
    return run.nodes


def test_each_strategy_saves_nodes():
    strategies = [name for name in SOLVERS if name.startswith("dfs:")]
    counts = [nodes(example("puzzle")[0], strategy) for strategy in strategies]
    for more, fewer in pairwise(counts):
        assert more > 2 * fewer


def test_classic_counts_one_node_for_each_call():
    (grid,) = cpmodel.generate(givens=81)
    assert nodes(grid, "dfs:classic") == 1
    assert nodes((0,) * 9 + grid[9:], "dfs:classic") == 10


def test_fewest_always_chooses_the_first_blank_with_the_fewest_candidates():
    tree = cpmodel.search_tree(example("puzzle")[0], "dfs:fewest", max_nodes=400)
    dead_ends_behind_a_forced_cell = 0
    for node in tree.nodes:
        blanks = [cell for cell in CELLS if not node.grid[cell]]
        counts = {cell: len(candidates(node.grid, cell)) for cell in blanks}
        assert node.cell == min(blanks, key=counts.get, default=None)
        if node.outcome == "contradiction":
            dead_ends_behind_a_forced_cell += 1 in [counts[c] for c in blanks if c < node.cell]
    assert dead_ends_behind_a_forced_cell > 0


@settings(max_examples=60 if COMPILED else 4)
@given(puzzles(0, 26))
def test_the_bound_keeps_sparse_grids_small(puzzle):
    assert nodes(puzzle) < 3000


@needs_compiled
@given(puzzles(5, 24), any_weights([0, 1, 999, 1000]))
def test_weights_of_very_different_sizes_keep_the_tree_small(puzzle, weights):
    assert nodes(puzzle, weights=weights) < 30000


@needs_compiled
@pytest.mark.parametrize(
    "puzzle",
    [  # hill-climbed to be infeasible in a way that propagation does not see
        "..5.1.2.8.............6.5.9.......51........6....8.......4......869.....19...8...",
        "3.....94.......17........6.5....4...19627.4..............9417......6..........6..",
    ],
)
def test_prices_refute_what_propagation_cannot(puzzle):
    assert cpmodel.solve(puzzle, "dfs").score == -1
    assert nodes(puzzle) == PLAIN_NODES + 1  # the opening dive gives up, and the root is refuted


@needs_compiled
def test_restarts_escape_an_unlucky_start():
    for puzzle in (  # hill-climbed against the search without restarts
        "18..........5..........7.....................9...........7..........4..........92",
        "..7.3......8......95...........5......................................5..........",
    ):
        assert cpmodel.solve(puzzle).cross_checked
        assert nodes(puzzle) < 3000


@needs_compiled
def test_a_restart_keeps_scores_and_bounds_true():
    puzzle = "........5...............1.............................65.1................1.....6"
    (run,) = cpmodel.solve(puzzle, "dfs").runs
    assert run.nodes > 250  # so the first attempt ran out
    assert run.score == 2884
    for point in run.trace:
        if point.bound is not None:
            assert point.score <= 2884 <= point.bound


@needs_compiled
def test_a_long_proof_branches_where_the_prices_are_in_doubt():
    times_table = tuple(row * column for row in range(1, 10) for column in range(1, 10))
    total = 0
    for givens in range(20):
        (puzzle,) = cpmodel.generate(givens=givens, seed=givens)
        total += nodes(puzzle, weights=times_table)
    assert total < 8000  # branching on sure shares throughout takes 11,000


def test_four_digits_that_need_one_triad_are_refuted_at_the_root():
    # Rows 2 and 3 have 1, 2, 3 and 4 outside box 1, so all four must go in its top row.
    puzzle = "........." + "...123..4" + "...4..123" + "." * 54
    assert cpmodel.solve(puzzle, "dfs:propagate").score == -1
    assert nodes(puzzle, "dfs:propagate") <= 1


@pytest.mark.skipif(COMPILED, reason="Python cannot call the methods of a compiled Board")
def test_prices_can_be_fitted_where_a_digit_has_no_place():
    # A restart prices the root before it is propagated, so it may hide such a contradiction.
    board = Board()
    for cell in cpmodel.UNITS[0]:
        board.drop(cell, 1)
    prices = Prices()
    prices.load(board, FLAT)
    prices.bound()
    prices.adjust(temperature=1.0, sweeps=8)
    assert math.isfinite(prices.bound())


@needs_reference
def test_classic_matches_the_published_search_node_for_node():
    with open(REFERENCE / "original/nodes.tsv") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    for case in cases:
        if COMPILED or int(case["nodes"]) < 20000:
            puzzle = (REFERENCE / "noip" / f"{case['case']}.in").read_text()
            assert nodes(puzzle, "dfs:classic") == int(case["nodes"]), case
