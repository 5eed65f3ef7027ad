"""Whatever a step of the replay says can be seen on its board, and is true there.

Each kind of claim has a pattern, and a function that checks it as a student would. Every step of
many seeded searches is then searched for all of them.
"""

import re
from functools import cache
from random import Random

import pytest
from page_reader import read_steps
from support import DATA, SEEN, example, needs_compiled, slow

import cpmodel
from cpmodel.generating import puzzles as generating
from cpmodel.grid import UNITS, candidates, cell_name, unit_name, with_digit
from cpmodel.replay.page import replay_page
from cpmodel.replay.telling.story import Highlight
from cpmodel.solving.builtin import DFS_SOLVERS

CELL_CALLED = {cell_name(cell): cell for cell in range(81)}
UNIT_CALLED = {unit_name(unit): set(cells) for unit, cells in enumerate(UNITS)}
CELL = r"r\dc\d"
UNIT = r"(?:row|column|box) \d"

CLAIMS = {}


def claim(pattern):
    """Its function gets the replay, the index of the step, and the groups of the pattern."""

    def register(check):
        CLAIMS[check] = re.compile(pattern)
        return check

    return register


class Replay:
    def __init__(self, puzzle, solver, weights=cpmodel.TARGET, max_nodes=2000):
        self.tree = cpmodel.search_tree(puzzle, solver, weights, max_nodes)
        self.steps = read_steps(replay_page(self.tree))

    def start_of(self, index):
        """The index of the root, or of the start of the dive, that a node lies below."""
        while self.tree.nodes[index].decision:
            index = self.tree.nodes[index].parent
        return index

    def subtree(self, index):
        inside = {index}
        for node in self.tree.nodes[index:]:
            if node.parent in inside:
                inside.add(node.index)
        return [self.tree.nodes[place] for place in sorted(inside)]


def digits_in(words):
    return {int(digit) for digit in re.findall(r"\b\d\b", words)}


def places(step, digit, cells):
    return {cell for cell in cells if digit in step.board[cell].left}


# The board, and the choice that is made on it.


@claim(rf"Suppose ({CELL}) ([=≠]) (\d)")
def decision(replay, index, name, sign, digit):
    step = replay.steps[index]
    cell = step.board[CELL_CALLED[name]]
    assert step.marked(Highlight.DECIDED) == {CELL_CALLED[name]}
    if sign == "=":
        assert cell.digit == int(digit)
    else:
        assert int(digit) in cell.struck


@claim(r"\((\d+) candidates? removed\)")
def removed(replay, index, count):
    assert sum(len(cell.struck) for cell in replay.steps[index].board) == int(count)


@claim(r"drop (\d+) boxed")
def dropped(replay, index, count):
    assert sum(len(cell.boxed) for cell in replay.steps[index].board) == int(count)


@claim(rf"(?:try ([\d, and]+) in ({CELL}))|(?:fill ({CELL}), where only (\d) fits)")
def every_candidate_is_tried(replay, index, digits, name, only_name, only_digit):
    step = replay.steps[index]
    cell = CELL_CALLED[name or only_name]
    assert step.marked(Highlight.CHOSEN) == {cell}
    assert step.board[cell].small == digits_in(digits or only_digit)


@claim(rf"try ({CELL}) = (\d), then \1 ≠ \2")
def one_candidate_is_tried(replay, index, name, digit):
    step = replay.steps[index]
    assert step.marked(Highlight.CHOSEN) == {CELL_CALLED[name]}
    assert step.board[CELL_CALLED[name]].small > {int(digit)}


# Contradictions.


@claim(
    rf"(?:\. No|(?:candidates|placed|more digits?), (?:and then )?no) digit is left for ({CELL})"
)
def empty_cell(replay, index, name):
    step = replay.steps[index]
    assert step.marked(Highlight.FAULTY) == {CELL_CALLED[name]}
    assert not step.board[CELL_CALLED[name]].left


@claim(rf"[Nn]o place is left for (\d) in ({UNIT})")
def digit_with_no_place(replay, index, digit, unit):
    step = replay.steps[index]
    assert step.marked(Highlight.UNIT) == UNIT_CALLED[unit]
    assert not places(step, int(digit), UNIT_CALLED[unit])


@claim(rf"only place in ({UNIT}) for both (\d) and (\d) is ({CELL})")
def two_digits_with_one_place(replay, index, unit, one, other, name):
    step = replay.steps[index]
    assert step.marked(Highlight.UNIT) == UNIT_CALLED[unit]
    assert step.marked(Highlight.FAULTY) == {CELL_CALLED[name]}
    assert one != other
    for digit in (one, other):
        assert places(step, int(digit), UNIT_CALLED[unit]) == {CELL_CALLED[name]}


@claim(r"three cells (.*?) would have to hold (\d) digits \((.*?)\)")
def crowded_triad(replay, index, names, count, reasons):
    step = replay.steps[index]
    triad = {CELL_CALLED[name] for name in re.findall(CELL, names)}
    assert step.marked(Highlight.FAULTY) == triad
    needed = set()
    for unit, digits in re.findall(rf"({UNIT}) has no other place for ([^;]+)", reasons):
        assert UNIT_CALLED[unit] <= step.marked(Highlight.UNIT)
        for digit in digits_in(digits):
            assert places(step, digit, UNIT_CALLED[unit]) <= triad
            needed.add(digit)
    assert len(needed) == int(count)
    assert len(needed) > len(triad)


@claim(rf"[Ee]very choice for ({CELL}) fails")
def every_choice_fails(replay, index, name):
    step = replay.steps[index]
    assert step.marked(Highlight.FAULTY) == {CELL_CALLED[name]}
    for digit in step.board[CELL_CALLED[name]].left:
        assert re.search(rf"If {name} (= {digit}|≠ (?!{digit})\d),", step.words)


@claim(r"\(([^()]*) fails? at once\)")
def failed_branches_are_explained(replay, index, branches):
    for branch in re.findall(rf"{CELL} . \d", branches):
        assert f"If {branch}," in replay.steps[index].words


@claim(rf"If ({CELL}) ([=≠]) (\d), ([^.]*)no digit is left for ({CELL})")
def dead_end_of_a_branch(replay, index, name, sign, digit, forced, last):
    step = replay.steps[index]
    board = [set(cell.left) for cell in step.board]
    if sign == "=":
        board[CELL_CALLED[name]] = {int(digit)}
        forced = f"{name} = {digit}, {forced}"
    else:
        board[CELL_CALLED[name]].remove(int(digit))
    follow(board, forced, last)


@claim(rf"must take it\. So ([^.]*)no digit is left for ({CELL})")
def dead_end_of_the_givens(replay, index, forced, last):
    step = replay.steps[index]
    puzzle = replay.tree.puzzle
    board = [set(range(1, 10)) - {puzzle[peer] for peer in SEEN[cell]} for cell in range(81)]
    follow(board, forced, last)
    shown = re.findall(rf"({CELL}) = (\d)", forced)
    assert f"force {len(shown)} more digit" in step.sentence
    for name, digit in shown:
        assert step.board[CELL_CALLED[name]].digit == int(digit)


def follow(board, forced, last):
    """Each digit is the only one left in its cell when its turn comes, and the last has none."""
    for name, digit in re.findall(rf"({CELL}) = (\d)", forced):
        assert board[CELL_CALLED[name]] == {int(digit)}
        for peer in SEEN[CELL_CALLED[name]]:
            board[peer].discard(int(digit))
    assert not board[CELL_CALLED[last]]


@claim(rf"givens ({CELL}) and ({CELL}) clash: both are (\d), in ({UNIT})")
def clash(replay, index, one, other, digit, unit):
    step = replay.steps[index]
    pair = {CELL_CALLED[one], CELL_CALLED[other]}
    assert step.marked(Highlight.FAULTY) == pair
    assert step.marked(Highlight.UNIT) == UNIT_CALLED[unit]
    assert pair <= places(step, int(digit), UNIT_CALLED[unit])


# Scores and bounds.


def sum_on_the_board(step):
    """Check the sum under a step from its board alone, and return what it comes to."""
    written, total = re.fullmatch(r"[\w ]+: (.*) = (\d+)", step.sum).groups()
    numbers = [int(number) for number in written.replace("- ", "+ -").split(" + ")]
    assert sum(numbers) == int(total)

    row_totals = []
    for row in range(9):
        cells = [cell for cell in step.board[9 * row : 9 * row + 9] if cell.term]
        most = sum(max(cell.term[0] * digit for digit in cell.left) for cell in cells)
        assert sum(cell.term[0] * cell.term[1] for cell in cells) == most
        if cells:
            assert step.totals[row] == str(most)
            row_totals.append(most)
        else:
            assert step.totals[row] == ""

    added_back = re.search(r"The sum adds back (-?\d+)", step.words)
    offset = int(added_back[1]) if added_back else 0
    assert offset + sum(row_totals) == int(total)
    return int(total)


def shown_weights(step):
    return [cell.term[0] if cell.term else 0 for cell in step.board]


@claim(r"The sum adds back (-?\d+)")
def reduced_weights_give_true_scores(replay, index, offset):
    weights = shown_weights(replay.steps[index])
    for grid in some_full_grids():
        shown = int(offset) + sum(weight * digit for weight, digit in zip(weights, grid))
        assert shown == cpmodel.score(grid, replay.tree.weights)


@cache
def some_full_grids():
    return [generating.solvable(81, Random(seed)) for seed in range(2)]


@claim(r"The bound is (\d+)")
def ceiling(replay, index, bound):
    step = replay.steps[index]
    assert sum_on_the_board(step) == int(bound)
    assert step.bound == int(bound)


@claim(r"Any completion here scores (\d+)")
def settled_score(replay, index, score):
    step = replay.steps[index]
    assert sum_on_the_board(step) == int(score)
    assert all(cell.digit for cell in step.board if cell.term)


@claim(r"is full and scores (\d+)")
def completion(replay, index, score):
    step = replay.steps[index]
    assert sum_on_the_board(step) == int(score)
    assert cpmodel.score([cell.digit for cell in step.board], replay.tree.weights) == int(score)


@claim(r"The board is full, but the search has no need")
def full_but_pruned(replay, index):
    step = replay.steps[index]
    grid = [cell.digit for cell in step.board]
    assert sum_on_the_board(step) == cpmodel.score(grid, replay.tree.weights)


@claim(r"from prices is (\d+)")
def bound_from_prices(replay, index, bound):
    assert replay.steps[index].bound == int(bound)


@claim(r"inherited from the parent is (\d+).*Prices gave that bound (?:at step (\d+)|just before)")
def inherited_bound(replay, index, bound, origin):
    assert replay.steps[index].bound == int(bound)
    assert replay.tree.nodes[index].parent is not None
    if origin:
        ancestor = int(origin) - 1
        assert replay.tree.nodes[index] in replay.subtree(ancestor)[1:]
        assert f"from prices is {bound}," in replay.steps[ancestor].sentence


@claim(r"(\d+), (?:and|but) we already have (\d+)")
def no_better(replay, index, number, best):
    assert int(number) <= int(best)
    assert int(best) == replay.steps[index].best


@claim(r"(\d+), above our (\d+)")
def may_be_better(replay, index, bound, best):
    assert int(bound) > int(best)
    assert int(best) == replay.steps[index].best


# Why the search leaves off, and starts again.


def check_reason(reason, part):
    """`part` is the nodes of the opening, the dive or the attempt that was cut short."""
    completions = sum(node.outcome == "completion" for node in part)
    if "first completion" in reason:
        assert completions == 1
        return
    count, noun = re.search(r"([\d,]+) (node|completion)", reason).groups()
    expected = {"node": len(part), "completion": completions}
    assert int(count.replace(",", "")) == expected[noun]
    if "no completion" in reason:
        assert completions == 0


@claim(r"do not get to ([^:]*): ([^.]*)")
def untried_branches(replay, index, branches, reason):
    part = replay.subtree(replay.start_of(index))
    if "stopped" in reason:
        assert not replay.tree.complete
        part = replay.tree.nodes
    check_reason(reason, part)
    children = [node for node in replay.tree.nodes if node.parent == index]
    assert {str(child.decision) for child in children}.isdisjoint(branches.split(" or "))


@claim(r"Start again")
def restart(replay, index):
    roots = [node.index for node in replay.tree.nodes[:index] if node.parent is None]
    check_reason(replay.steps[index].notes[0], replay.subtree(roots[-1]))


@claim(r"best completion that it found, at step (\d+)")
def best_completion(replay, index, found_at):
    ending = replay.steps[index]
    assert sum_on_the_board(ending) == replay.tree.run.score
    assert tuple(cell.digit for cell in ending.board) == replay.tree.run.solution
    assert f"scores {ending.best}, the best so far" in replay.steps[int(found_at) - 1].sentence


def check_replay(replay):
    """Check every claim of every step. Returns the checks that were called for."""
    used = set()
    for index, step in enumerate(replay.steps):
        words = step.words
        for check, pattern in CLAIMS.items():
            for match in pattern.finditer(words):
                check(replay, index, *match.groups())
                used.add(check)
        for name in re.findall(CELL, words):
            assert step.board[CELL_CALLED[name]].highlights, words
        if "clash" not in words:
            check_no_digit_is_filled_in_twice(step)

    check_nothing_goes_unexplained(replay)
    return used


def check_nothing_goes_unexplained(replay):
    propagates = replay.tree.run.solver not in ("dfs:classic", "dfs:fewest")
    for node, step in zip(replay.tree.nodes, replay.steps):
        if node.outcome == "contradiction" and not node.refuted:
            assert step.marked(Highlight.FAULTY) or step.marked(Highlight.UNIT), step.words
        if propagates and any(len(cell.small) == 1 for cell in step.board):
            assert "Propagation stops at the first contradiction" in step.words
        rests_on_prices = node.refuted or node.bound_source in ("prices", "inherited")
        assert ("cannot be checked by hand" in step.words) == rests_on_prices
        assert ("--solver dfs:ceiling" in step.words) == rests_on_prices
        if node.untried:
            assert "do not get to" in step.words


def check_no_digit_is_filled_in_twice(step):
    for unit in UNITS:
        digits = [step.board[cell].digit for cell in unit if step.board[cell].digit]
        assert len(digits) == len(set(digits)), step.words


def seeded_weights(seed):
    random = Random(seed)
    kinds = [
        cpmodel.TARGET,
        random.choices(range(1001), k=81),
        random.choices([0, 0, 0, 0, 1], k=81),
        random.choices([0, 30, 60], k=81),  # with a common factor
        [7] * 81,  # under which all completions score the same
    ]
    return kinds[seed % len(kinds)]


def seeded_puzzle(seed):
    """From 17 to 36 givens. Every third puzzle has one more, which may well be wrong."""
    random = Random(seed)
    puzzle = generating.solvable(random.randint(17, 36), random)
    if seed % 3 == 0:
        blank = puzzle.index(0)
        puzzle = with_digit(puzzle, blank, random.choice(candidates(puzzle, blank)))
    return puzzle


def seeded_replay(seed, solver, max_nodes):
    return Replay(seeded_puzzle(seed), solver, seeded_weights(seed), max_nodes)


@pytest.mark.parametrize("solver", DFS_SOLVERS)
def test_every_claim_is_true_on_its_board(solver):
    for seed in range(12):
        check_replay(seeded_replay(seed, solver, max_nodes=60))


@slow
@needs_compiled
def test_many_more_searches_make_every_kind_of_claim():
    used = check_replay(Replay(example("clash")[0], "dfs"))
    # The first four have rare steps: givens that fail, two digits with one place,
    # a second restart, and a crowded triad.
    for seed in (0, 402, 213, 2113, *range(100, 140)):
        used |= check_replay(seeded_replay(seed, "dfs", max_nodes=250))
        used |= check_replay(seeded_replay(seed, "dfs:ceiling", max_nodes=100))
    assert used == set(CLAIMS)


@slow
@needs_compiled
def test_a_search_that_gives_up_twice_says_why():
    # It has no completion, but only prices can show that.
    puzzle = "..5.1.2.8.............6.5.9.......51........6....8.......4......869.....19...8..."
    replay = Replay(puzzle, "dfs", weights=[7] * 81, max_nodes=6000)
    check_replay(replay)
    restart = replay.steps[5000]
    assert "plain search stops after 5,000 nodes" in replay.steps[0].words
    assert "Plain search has not finished in 5,000 nodes" in restart.words
    assert "so a dive comes first, but it finds no completion" in restart.words
    assert restart.sentence.startswith("Prices show")
    assert "the dive gives up after 200 nodes" in replay.steps[5001].words


@pytest.mark.parametrize("seed", range(5))
def test_the_sum_on_the_page_gives_the_bound_of_every_pruned_node(seed):
    pruned = 0
    for givens in (30, 33, 36):
        puzzle = generating.solvable(givens, Random(seed))
        replay = Replay(puzzle, "dfs:ceiling", seeded_weights(seed), max_nodes=150)
        for node, step in zip(replay.tree.nodes, replay.steps):
            if node.outcome == "pruned":
                assert sum_on_the_board(step) == node.bound
                pruned += 1
    assert pruned > 0


def test_a_pruned_step_compares_its_bound_with_the_best_score():
    (puzzle,) = cpmodel.generate(givens=36, seed=85)
    step = Replay(puzzle, "dfs:ceiling").steps[9]
    assert step.sentence == (
        "The bound is 2850, and we already have 2854, so nothing here can be better."
    )
    assert sum_on_the_board(step) == 2850


@pytest.mark.parametrize("solver", DFS_SOLVERS)
def test_the_first_step_alone_says_what_is_maximised(solver):
    first, *others = Replay(example("small")[0], solver, max_nodes=20).steps
    assert first.sentence.startswith("We maximise the score: the sum of weight × digit.")
    assert "from 10 at the centre to 6 on the border" in first.words
    assert not any("maximise" in step.words for step in others)


def test_other_weights_are_not_described_as_the_target():
    first, _ = Replay(example("small")[0], "dfs", [7] * 81, max_nodes=1).steps
    assert "We maximise" in first.words
    assert "centre" not in first.words


def test_the_page_has_one_word_for_the_bound():
    page = replay_page(cpmodel.search_tree(example("small")[0], "dfs:ceiling"))
    assert "ceiling" not in page.replace("dfs:ceiling", "").lower()


def test_a_full_board_that_is_pruned_says_whose_bound_it_has():
    step = Replay(example("puzzle")[0], "dfs").steps[24]
    assert step.sentence.startswith("The bound inherited from the parent is 2863,")
    assert sum_on_the_board(step) == 2855


def test_a_weights_file_is_checked_like_any_other():
    weights = cpmodel.read_weights(DATA / "diagonals.weights")
    assert ceiling in check_replay(Replay(example("puzzle")[0], "dfs:ceiling", weights, 100))


@pytest.mark.parametrize(
    ("name", "check"), [("clash", clash), ("infeasible", dead_end_of_the_givens)]
)
def test_givens_that_cannot_be_placed_show_why(name, check):
    assert check in check_replay(Replay(example(name)[0], "dfs"))


@pytest.mark.parametrize(
    ("name", "solver", "max_nodes", "sentence"),
    [
        ("puzzle", "dfs", 2000, "Score 2863, proved optimal."),
        ("puzzle", "dfs:classic", 5, "No completion yet, and nothing proved."),
        ("puzzle", "dfs:ceiling", 20, ", not proved."),
        ("infeasible", "dfs:fewest", 2000, "No completion exists, so the answer is -1."),
        ("clash", "dfs", 2000, "No completion exists, so the answer is -1."),
    ],
)
def test_the_last_step_says_what_was_proved(name, solver, max_nodes, sentence):
    replay = Replay(example(name)[0], solver, max_nodes=max_nodes)
    ending = replay.steps[-1]
    assert len(replay.steps) == len(replay.tree.nodes) + 1
    assert ending.sentence.endswith(sentence)
    assert ending.sentence.startswith("Stopped") == (not replay.tree.complete)
