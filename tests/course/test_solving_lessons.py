"""What lessons 5 to 8 say is true. Most of it they print, and the rest is tried here.

Work is counted in nodes, branches, conflicts and CP-SAT's deterministic time, and never timed.
"""

import re
from collections import Counter

import pytest
from course_support import COURSE, altered, names_before, numbers, run_lesson, source
from support import completions, slow

import cpmodel
from cpmodel import TARGET, generate, search_tree
from cpmodel.course.small_grids import children

pytestmark = slow


def tree_size(grid, choose, propagate):
    """Return the number of nodes in a student's search with these two functions."""
    grid = propagate(grid)
    if grid is None or 0 not in grid:
        return 1
    below = children(grid, choose(grid))
    return 1 + sum(tree_size(child, choose, propagate) for child in below)


def test_lesson_5_shows_what_it_says(tmp_path):
    output = run_lesson("5_search.py", tmp_path)

    tiny_trees = output.split("{}")[1:]
    assert [1 + tree.count("{'") for tree in tiny_trees] == [9, 4]

    [classic], [fewest] = numbers(r"^(\d+) nodes", output)
    (puzzle,) = generate(givens=36, seed=85)
    first_blank = tree_size(puzzle, lambda grid: grid.index(0), lambda grid: grid)
    assert round(first_blank / classic) == 6
    assert fewest < classic

    for classic, fewest, propagate in numbers(r"^ +\d+ +([\d,]+) +([\d,]+) +([\d,]+)$", output):
        assert classic > 2 * fewest
        assert fewest > 2 * propagate
    assert re.search(r"20( +over 2,000){3}", output)


def test_most_nodes_of_fail_first_have_one_child():
    (puzzle,) = generate(givens=36, seed=85)
    nodes = search_tree(puzzle, "dfs:fewest").nodes
    child_count = Counter(node.parent for node in nodes)
    only_one = [node for node in nodes if child_count[node.index] == 1]
    assert len(only_one) > len(nodes) / 2


def test_the_students_tree_shrinks_and_ours_can_be_smaller_still():
    (puzzle,) = generate(givens=36, seed=85)
    choose = altered("choose", "", "choose")
    propagate = altered("propagate", "", "propagate")
    assert tree_size(puzzle, choose, propagate) < tree_size(puzzle, choose, lambda grid: grid) / 5

    saved = []
    for puzzle in generate(givens=30, count=4, seed=1):
        students = tree_size(puzzle, choose, propagate)
        ours = len(search_tree(puzzle, "dfs:propagate").nodes)
        saved.append(students - ours)
    assert max(saved) > 0


def test_lesson_6_shows_what_it_says(tmp_path):
    output = run_lesson("6_bounds.py", tmp_path)

    [propagate], [ceiling] = numbers(r"takes (\d+) nodes", output)
    assert ceiling < propagate

    sums = numbers(r"come to (\d+), and the prices to (\d+): in all, (\d+)", output)
    assert sums == [[19, 4, 23], [20, 2, 22]]
    assert re.findall(r"so it takes (\d)", output) == list("322321")

    [[optimum]] = numbers(r"The optimum is (\d+)", output)
    [[lp]] = numbers(r"^The LP relaxation: ([\d.]+)$", output)
    assert int(lp) == optimum
    assert f"With the duals as prices: {lp:.2f}" in output
    bounds = [bound for [bound] in numbers(r"After round +\d+, the bound is ([\d.]+)", output)]
    assert min(bounds) >= lp
    assert bounds[-1] < optimum + 5

    assert "dfs:ceiling: feasible" in output
    assert "dfs: optimal" in output
    [[loose, best]] = numbers(r"relaxation: ([\d.]+)\. The optimum: (\d+)", output)
    assert loose > best + 10


def nodes_of_the_worked_search(bound):
    """Return the room and the bound at each node, on lesson 6's knapsack."""
    nodes = []

    def recorded(values, kilos, room):
        nodes.append((room, bound(values, kilos, room)))
        return nodes[-1][1]

    search = altered("branch and bound", "", "branch_and_bound")
    assert search([36, 56, 36, 25, 18], [4, 8, 6, 5, 6], 10, recorded) == 72
    return nodes


def test_lesson_6_s_table_and_node_counts_are_those_of_the_worked_search():
    table = numbers(r"\| \d+ \+ (\d+) \|", source(COURSE / "6_bounds.py"))
    nodes = nodes_of_the_worked_search(altered("fractions", "", "fractions"))
    assert [[bound] for _, bound in nodes] == table
    assert len(nodes) == 6
    simplest = nodes_of_the_worked_search(lambda values, kilos, room: sum(values))
    assert (len(simplest), simplest[0][1]) == (19, 171)
    assert len(nodes_of_the_worked_search(lambda values, kilos, room: 1000)) == 27


def test_no_prices_take_the_three_cells_below_22(capsys):
    show_market = names_before("6_bounds.py", "show_market({")["show_market"]
    for two in range(-10, 11):
        for three in range(-10, 11):
            show_market({1: -1, 2: two, 3: three})
    assert min(numbers(r"in all, (\d+)", capsys.readouterr().out)) == [22]


def test_a_step_that_does_not_shrink_never_comes_close(capsys):
    text = source(COURSE / "6_bounds.py")
    text = text[: text.index("# Every one of those numbers")]
    exec(text.replace("step *= 0.99", "pass"), {})
    output = capsys.readouterr().out
    [[optimum]] = numbers(r"The optimum is (\d+)", output)
    [least] = min(numbers(r"After round +\d+, the bound is ([\d.]+)", output))
    assert least > optimum + 100


def test_the_puzzle_with_a_weak_bound_has_three_completions():
    tight = re.search(r'three = "(.*)"', source(COURSE / "6_bounds.py"))[1]
    assert len(list(completions(cpmodel.parse(tight)))) == 3


def test_the_hints_for_limits_give_the_right_numbers():
    knapsack = ([36, 56, 36, 25, 18], [[4, 8, 6, 5, 6]], [10])
    priced_bound = altered("limits", "", "priced_bound")
    assert priced_bound(*knapsack, [5]) == 88
    assert min(priced_bound(*knapsack, [price]) for price in range(20)) == 78


def test_lesson_7_shows_what_it_says(tmp_path):
    output = run_lesson("7_measuring.py", tmp_path)

    seeds = [branches for [branches] in numbers(r"^seed \d: +([\d,]+)", output)]
    assert 1.2 < max(seeds) / min(seeds) < 3

    # Each formulation has a line without the LP, and then one with it.
    counts = [branches for [branches] in numbers(r"at level \d +([\d,]+) branches", output)]
    booleans, different, not_equal, *sparse = zip(counts[::2], counts[1::2])
    for one, other, poor in zip(booleans, different, not_equal):
        assert max(one, other) < 1.4 * min(one, other)
        assert poor > 3 * max(one, other)
    for without, with_lp in (booleans, different):
        assert with_lp < without / 2
    assert not_equal[1] > not_equal[0] / 2

    sparse_booleans, sparse_different = sparse
    for without, with_lp in sparse:
        assert with_lp < without / 20
    assert sparse_different[0] > 3 * sparse_booleans[0]
    assert 1 / 1.4 < sparse_different[1] / sparse_booleans[1] < 1.4

    # Who wins a race depends on the clock, but the lesson's guide must name what the report shows.
    assert "geometric mean" in output
    assert re.search(r"(?m)^20 .*(time-out|>)", output)


@pytest.fixture(scope="module")
def solve_as_lesson_7():
    lesson = names_before("7_measuring.py", "(puzzle,) =")

    def solve(formulation, puzzle, level):
        model, _ = lesson[formulation](puzzle, TARGET)
        return lesson["solved"](model, linearization_level=level, **lesson["GUESSES_ONLY"])

    return solve


@pytest.mark.parametrize(
    ("formulation", "givens", "least", "most"),
    [("booleans", 30, 0.8, 3), ("not_equal", 30, 5, 1000), ("booleans", 20, 0, 0.3)],
)
def test_the_lp_changes_the_work_as_lesson_7_says(
    solve_as_lesson_7, formulation, givens, least, most
):
    work = {0: 0, 2: 0}
    for puzzle in generate(givens=givens, count=2, seed=1):
        for level in work:
            work[level] += solve_as_lesson_7(formulation, puzzle, level).deterministic_time
    assert least < work[2] / work[0] < most


def test_with_no_lp_the_two_good_formulations_can_be_level(solve_as_lesson_7):
    (puzzle,) = generate(givens=22, seed=1)
    booleans = solve_as_lesson_7("booleans", puzzle, level=0).num_branches
    different = solve_as_lesson_7("all_different", puzzle, level=0).num_branches
    assert booleans > 1000
    assert different == pytest.approx(booleans, rel=0.2)


def test_the_two_formulations_of_lesson_8_are_level_with_a_full_lp():
    lesson = names_before("8_cp_sat.py", "After presolve the two")
    branches = []
    for model in (lesson["integers"], lesson["booleans"]):
        solver, _, _ = lesson["run"](model, linearization_level=2)
        branches.append(solver.num_branches)
    assert branches[0] == pytest.approx(branches[1], rel=0.2)


def test_lesson_8_shows_what_it_says(tmp_path):
    output = run_lesson("8_cp_sat.py", tmp_path)

    # After presolve: the same size, with another objective, another range and another search.
    presolved = r"Presolved opt.*\n#Variables: (\d+) \(#bools: (\d+) .*\n#kExactlyOne: (\d+) .*\n"
    search = r"#Bound.*,(\d+)\] initial_domain\nOPTIMAL after ([\d,]+) branches"
    variables, in_objective, rules, top, branches = zip(*numbers(presolved + search, output))
    assert variables[0] == variables[1]
    assert rules[0] == rules[1]
    assert in_objective[0] != in_objective[1]
    assert max(in_objective) < variables[0] / 2
    assert top[0] > top[1] + 50
    assert branches[0] > 10 * branches[1]

    dfs, cp_sat = zip(*numbers(r"meets +([\d,]+) dead ends. CP-SAT meets (\d+)", output))
    assert dfs == (36, 36 * 2**4, 36 * 2**8)
    assert len(set(cp_sat)) == 1

    assert re.search(r"Defaults: FEASIBLE .*\n'main': +0 rows", output)
    assert re.search(r"Level 2: OPTIMAL .*\n'main': +\d{3} rows", output)
    assert re.search(r"No presolve: OPTIMAL .*\n'main': +\d{3} rows", output)

    assert "With 8 workers: OPTIMAL" in output
    for name in ("max_lp", "no_lp", "_lns"):
        assert name in output
