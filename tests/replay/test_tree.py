"""A recorded tree is the real search, and all that it says of each node is true."""

from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest
from support import SEEN, completions, example, needs_compiled

import cpmodel
from cpmodel import dfs
from cpmodel.dfs.solver import COMPILED
from cpmodel.generating import puzzles as generating
from cpmodel.solving.builtin import DFS_SOLVERS

every_strategy = pytest.mark.parametrize("solver", DFS_SOLVERS)


class Case(NamedTuple):
    puzzle: tuple
    weights: tuple
    scores: dict  # of every completion, found by brute force


def small_puzzles():
    """By seed. All have so few completions that brute force can list them."""
    puzzles = {2: example("clash")[0], 3: generating.solvable(81, Random(3))}
    for seed in (6, 45, 111):  # at the last two, reduced-cost fixing empties a board
        puzzles[seed] = generating.solvable(30 + seed % 3, Random(seed))
    for seed in range(7, 16):
        puzzles[seed] = generating.solvable(31 + seed % 6, Random(seed))
    for seed in (0, 1, 865, 903):  # the last two need guesses, even with propagation
        (puzzles[seed],) = cpmodel.generate("infeasible", givens=27, seed=seed)
    return puzzles


@cache
def small_cases():
    cases = []
    for seed, puzzle in small_puzzles().items():
        any_size = tuple(Random(seed).choices(range(1001), k=81))
        mostly_zero = tuple(Random(seed).choices([0, 0, 0, 0, 1], k=81))
        weights = [any_size, cpmodel.TARGET, mostly_zero][seed % 3]
        scores = {grid: cpmodel.score(grid, weights) for grid in completions(puzzle)}
        cases.append(Case(puzzle, weights, scores))
    return cases


def check_shape(tree):
    """All that must hold of a tree, whatever its puzzle's completions are."""
    assert len(tree.nodes) == tree.run.nodes
    check_depth_first(tree)
    entered = [[] for _ in tree.nodes]
    for node in tree.nodes:
        if node.parent is None:
            assert node.decision is None
        elif node.decision is None:
            assert tree.nodes[node.parent].dived
            assert node.candidates == tree.nodes[node.parent].candidates
        else:
            check_child(node, tree.nodes[node.parent])
            entered[node.parent].append(node.decision)
    for node in tree.nodes:
        check_outcome(node, entered[node.index])
    check_best_scores(tree)


def check_depth_first(tree):
    """Each node's parent is on the path to the node before it."""
    path = [None]
    for index, node in enumerate(tree.nodes):
        assert node.index == index
        assert node.parent in path
        del path[path.index(node.parent) + 1 :]
        path.append(index)


def check_child(child, parent):
    cell, digit, holds = child.decision
    if holds:
        assert child.candidates[cell] <= {digit}
    else:
        assert digit not in child.candidates[cell]
    for cell in range(81):
        handed_down = parent.candidates[cell] - parent.dropped[cell]
        assert child.candidates[cell] | child.removed[cell] == handed_down


def check_outcome(node, entered):
    """`entered` has the decisions of its children."""
    assert sorted([*entered, *node.failed, *node.untried]) == sorted(node.branches)
    if node.outcome == "branched":
        assert entered or node.dived
    if entered:
        assert node.outcome in ("branched", "abandoned")
    if node.untried:
        assert node.outcome == "abandoned"
    if node.outcome == "pruned":
        assert node.bound <= node.best


def check_best_scores(tree):
    found = {point.score for point in tree.run.trace} - {None, -1}
    assert [node.score for node in tree.nodes if node.improved] == sorted(found)
    for before, node in pairwise(tree.nodes):
        if node.improved:
            assert node.best == node.score
        else:
            assert node.best == before.best


def check_against(scores, tree):
    """No node's bound or outcome is belied by a completion of its board."""
    held_by = {None: list(scores)}
    for node in tree.nodes:
        held = [grid for grid in held_by[node.parent] if fits(grid, node.candidates)]
        held_by[node.index] = held
        for grid in held:
            assert node.outcome != "contradiction"
            if node.bound is not None:
                assert scores[grid] <= node.bound
            if is_discarded(grid, node):
                assert scores[grid] <= node.best
        if node.outcome == "completion":
            assert node.score in [scores[grid] for grid in held]


def fits(grid, candidates):
    return all(digit in digits for digit, digits in zip(grid, candidates))


def is_discarded(grid, node):
    """Whether the node throws this completion away unseen."""
    is_dropped = any(digit in digits for digit, digits in zip(grid, node.dropped))
    in_failed_branch = any((grid[cell] == digit) == holds for cell, digit, holds in node.failed)
    return node.outcome == "pruned" or is_dropped or in_failed_branch


@every_strategy
def test_a_tree_agrees_with_its_search_and_with_brute_force(solver):
    outcomes = set()
    for puzzle, weights, scores in small_cases():
        tree = cpmodel.search_tree(puzzle, solver, weights, max_nodes=1500)
        check_shape(tree)
        check_against(scores, tree)
        outcomes |= {node.outcome for node in tree.nodes}
        if tree.complete:
            (run,) = cpmodel.solve(puzzle, solver, weights).runs
            assert tree.run.nodes == run.nodes
            assert tree.run.solution == run.solution
            assert tree.run.score == max(scores.values(), default=-1)
    assert outcomes >= {"branched", "completion", "contradiction"}
    assert ("pruned" in outcomes) == (solver in ("dfs", "dfs:ceiling", "dfs:bound"))


@pytest.mark.parametrize("solver", ["dfs:classic", "dfs:fewest", "dfs:propagate"])
def test_a_plain_strategy_visits_every_completion(solver):
    about_ten = min(small_cases(), key=lambda case: abs(len(case.scores) - 10))
    tree = cpmodel.search_tree(about_ten.puzzle, solver, about_ten.weights, max_nodes=20_000)
    found = [node.score for node in tree.nodes if node.outcome == "completion"]
    assert sorted(found) == sorted(about_ten.scores.values())


def test_candidates_are_those_after_propagation():
    tree = cpmodel.search_tree(example("puzzle")[0], "dfs:ceiling", max_nodes=60)
    for node in tree.nodes:
        for cell, digits in enumerate(node.candidates):
            if len(digits) == 1 and node.outcome != "contradiction":
                assert not any(digits & node.candidates[peer] for peer in SEEN[cell])


@pytest.mark.skipif(COMPILED, reason="a compiled module's constants cannot be changed")
def test_trees_with_restarts_and_failed_dives_agree_with_brute_force(monkeypatch):
    # No puzzle that is small enough for brute force would meet these limits as they are.
    monkeypatch.setattr(dfs.bound, "FIRST_BUDGET", 2)
    monkeypatch.setattr(dfs.node, "DIVE_NODES", 1)
    for puzzle, weights, scores in small_cases():
        tree = cpmodel.search_tree(puzzle, "dfs", weights)
        check_shape(tree)
        check_against(scores, tree)


@needs_compiled
def test_sparse_grids_have_several_roots_and_dives():
    nodes = []
    for seed in range(0, 20, 2):
        puzzle = generating.solvable(seed, Random(seed))
        for weights in (cpmodel.TARGET, Random(seed).choices([0, 1, 999, 1000], k=81)):
            tree = cpmodel.search_tree(puzzle, weights=weights)
            check_shape(tree)
            nodes += tree.nodes
    assert any(node.parent is None and node.index > 0 for node in nodes)
    assert any(node.dived for node in nodes)


@every_strategy
def test_a_search_stops_at_max_nodes_and_says_so(solver):
    puzzle, answer = example("puzzle")
    boards = [node.candidates for node in cpmodel.search_tree(puzzle, solver, max_nodes=40).nodes]
    for limit in range(1, len(boards)):
        tree = cpmodel.search_tree(puzzle, solver, max_nodes=limit)
        check_shape(tree)
        assert not tree.complete
        if tree.run.status.proved:
            assert tree.run.score == answer
        assert [node.candidates for node in tree.nodes] == boards[:limit]
        assert any(node.outcome == "abandoned" for node in tree.nodes)


def test_a_search_that_just_fits_is_complete():
    puzzle = example("puzzle")[0]
    (run,) = cpmodel.solve(puzzle, "dfs").runs
    tree = cpmodel.search_tree(puzzle, max_nodes=run.nodes)
    assert tree.complete
    assert tree.run.status == "optimal"


def test_the_bound_of_dfs_ceiling_has_every_cell_at_its_largest_candidate():
    weights = [0] * 81
    weights[0] = 3
    weights[40] = 5
    (root,) = cpmodel.search_tree("." * 81, "dfs:ceiling", weights, max_nodes=1).nodes
    assert root.bound == 9 * 3 + 9 * 5


def test_under_a_negative_weight_the_bound_takes_the_smallest_candidate():
    # With the first row all 2 but for one cell, that cell's reduced weight is -2.
    weights = [0] + [2] * 8 + [0] * 72
    tree = cpmodel.search_tree("." * 81, "dfs:ceiling", weights, max_nodes=1)
    assert tree.nodes[0].bound == 2 * 45 - 2 * 1
    assert tree.run.bound == tree.nodes[0].bound


@pytest.mark.parametrize("solver", ["cp", "both", "dfs,dfs:fewest", None, ["dfs"]])
def test_search_tree_refuses_anything_but_one_dfs_strategy(solver):
    with pytest.raises(cpmodel.InputError):
        cpmodel.search_tree("." * 81, solver)


@pytest.mark.parametrize("max_nodes", [0, -1, 2.5, "9", None, 20_001])
def test_a_bad_max_nodes_is_refused(max_nodes):
    with pytest.raises(cpmodel.InputError):
        cpmodel.search_tree("." * 81, max_nodes=max_nodes)
