"""Lesson 4's exercises on conflicts and repairs.

A problem may have many minimal conflicts, and many smallest repairs. So an answer is not compared
with ours: it is tested against the definition.
"""

from itertools import chain, combinations
from random import Random

from cpmodel.course.feedback import NotYet, StudentFunction, whole_numbers, wrong_form
from cpmodel.course.references import Instance, Pair, generated
from cpmodel.explaining.explanation import explain
from cpmodel.generating.puzzles import generate, has_completion
from cpmodel.grid import CELLS, Grid, cell_name, given_cells, keep_only, to_line, with_digit

# These catch a model that guesses how many exams or slots there can be.
LARGE_TIMETABLES = [
    (200, 2, [(0, 199), (199, 120), (7, 120), (120, 0)]),
    (12, 12, list(combinations(range(12), 2))),
]


def check_timetable(find_conflict: StudentFunction) -> str:
    """Check the conflicts found among exams in too few slots.

    The problem is chosen because CP-SAT's core for it is often not minimal.
    """
    instances = [*generated(random_timetable), *LARGE_TIMETABLES]
    for count, slots, pairs in instances:
        refuse_wrong_conflict(count, slots, pairs, find_conflict(count, slots, list(pairs)))
    return f"Right on all {len(instances)} timetables."


def refuse_wrong_conflict(count: int, slots: int, pairs: list[Pair], returned: object) -> None:
    """Raise NotYet unless `returned` is the positions of a minimal conflict among the pairs.

    That means two things: those rules cannot hold together, and without any one of them they can.
    """
    positions = whole_numbers(returned, range(len(pairs)), len(pairs))
    if positions is None:
        raise wrong_form("a list of positions in `pairs`, or [] if they can all hold", returned)
    opening = f"For {count} exams, {slots} slots and the pairs {pairs}, you return {positions}"

    if has_timetable(slots, pairs):
        if positions:
            raise NotYet(f"{opening}. But they can all hold, so there is no conflict.")
        return
    if not positions:
        raise NotYet(f"{opening}, but they cannot all hold.")
    if has_timetable(slots, [pairs[position] for position in positions]):
        raise NotYet(f"{opening}. That is no conflict: those rules can hold together.")
    for index, spare in enumerate(positions):
        rest = positions[:index] + positions[index + 1 :]
        if not has_timetable(slots, [pairs[position] for position in rest]):
            raise NotYet(f"{opening}. That is not minimal: the rest conflict without {spare}.")


def random_timetable(random: Random) -> Instance:
    """Return a timetable that keeps most exams apart, so that it usually has several conflicts."""
    count = random.randint(4, 6)
    slots = random.choice([2, 3, 3, 3, 4])
    all_pairs = list(combinations(range(count), 2))
    left_out = random.randint(0, count - 2)
    pairs = random.sample(all_pairs, len(all_pairs) - left_out)
    return count, slots, pairs


def has_timetable(slots: int, pairs: list[Pair], chosen: dict[int, int] | None = None) -> bool:
    """Return whether the pairs can all have different slots, by a depth-first search.

    `chosen` has the slot of each exam that the search has placed so far.
    """
    chosen = chosen or {}
    waiting = set(chain(*pairs)).difference(chosen)
    if not waiting:
        return True
    exam = min(waiting)
    neighbours = chain(*(pair for pair in pairs if exam in pair))
    taken = {chosen.get(neighbour) for neighbour in neighbours}
    free = set(range(slots)).difference(taken)
    return any(has_timetable(slots, pairs, {**chosen, exam: slot}) for slot in free)


def check_repair(repair: StudentFunction) -> str:
    """Check that a repair removes only givens, leaves a completion, and is a smallest one."""
    puzzles = puzzles_to_repair()
    for puzzle in puzzles:
        returned = repair(puzzle)
        cells = whole_numbers(returned, CELLS, len(CELLS))
        if cells is None:
            raise wrong_form("a list of cells, each from 0 to 80", returned)
        removed = sorted(set(cells))
        names = ", ".join(cell_name(cell) for cell in removed)
        opening = f"On the puzzle {to_line(puzzle)} you remove {names or 'nothing'}"

        for cell in removed:
            if not puzzle[cell]:
                raise NotYet(f"{opening}. But {cell_name(cell)} is not a given.")
        kept = set(CELLS).difference(removed)
        if not has_completion(keep_only(puzzle, kept)):
            raise NotYet(f"{opening}, and it still has no completion.")
        smallest = explain(puzzle).repair or ()
        if len(removed) > len(smallest):
            raise NotYet(f"{opening}. That works, but it is enough to remove {len(smallest)}.")
    return f"A smallest repair for each of {len(puzzles)} puzzles."


def puzzles_to_repair() -> list[Grid]:
    """Return two puzzles with one wrong given each, two with several, and one with none."""
    one_fault = generate("infeasible", givens=30, count=2, seed=3)
    (sound,) = generate(givens=50, seed=2)
    spoiled = sound
    for cell in given_cells(sound)[::20]:  # three givens, far apart
        wrong_digit = sound[cell] % 9 + 1  # the next digit up, and 1 after 9
        spoiled = with_digit(spoiled, cell, wrong_digit)
    # A greedy method may be lucky when it starts from one end of the grid, so try both ends.
    turned_round = spoiled[::-1]
    return [*one_fault, spoiled, turned_round, sound]
