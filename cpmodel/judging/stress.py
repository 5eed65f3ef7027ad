"""Look for a case that a contest program gets wrong, and make it small.

Random puzzles seldom find a fault, because most faults are in what the author did not think of: a
puzzle with no completion, a grid with no blank, or givens that clash. So each is a *kind* of case,
with a share of its own. A failing case is then *shrunk*: its blanks are filled for as long as the
program still fails, until what is left can be followed by hand.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from cpmodel.errors import InputError, Verdict
from cpmodel.generating.contest import FEWEST_GIVENS, contest, contest_mix
from cpmodel.generating.puzzles import clashing, infeasible, solvable
from cpmodel.grid import CELLS, DIGITS, Grid, candidates, find_clash, with_digit
from cpmodel.judging.attempts import ProgramAttempt, attempt
from cpmodel.judging.programs import Program
from cpmodel.result import Result
from cpmodel.solving.solve import solve

# The kinds of case, and each one's share of them.
SHARES = {"contest": 10, "infeasible": 5, "full": 1, "clashing": 4}
CONTEST_KINDS = ("contest", "infeasible")  # those that the contest itself has

# Numbers of givens.
FULL_GRID = len(CELLS)
MOST_IN_CONTEST = 30  # its one infeasible case has as many
FEWEST_CLASHING = 2
FEWEST_INFEASIBLE = 5
FIRST_INFEASIBLE = 78
MOST_INFEASIBLE = 79  # with more, a puzzle that has no completion has a clash

SHARE_BEYOND_CONTEST = 1 / 4  # of the contest kind, if fewer givens than the contest's are allowed
DIGITS_TO_TRY = 3  # in each blank, when shrinking a case that has no completion


@dataclass(frozen=True)
class JudgedCase:
    """A program's attempt at a puzzle, beside our own proved result."""

    result: Result
    attempt: ProgramAttempt

    @property
    def verdict(self) -> Verdict:
        verdict, _ = self.attempt.ruling(self.result.score)
        return verdict


def judge_case(program: Program, puzzle: Grid, time_limit: float) -> JudgedCase:
    """Solve a puzzle with our solvers, and run the program on it."""
    return JudgedCase(solve(puzzle), attempt(program, puzzle, time_limit))


def possible_kinds(kinds: Sequence[str], min_givens: int) -> list[str]:
    """Return the kinds that can have so many givens, or raise InputError if none can."""
    if min_givens <= MOST_INFEASIBLE:
        return list(kinds)
    others = [kind for kind in kinds if kind != "infeasible"]
    if not others:
        raise InputError(f"an infeasible case with no clash has at most {MOST_INFEASIBLE} givens")
    return others


def share_out(count: int, kinds: Sequence[str]) -> dict[str, int]:
    """Return how many cases each kind gets: one each while they last, and the rest by shares."""
    served = [kind for kind in SHARES if kind in kinds][:count]
    rest = count - len(served)
    all_shares = sum(SHARES[kind] for kind in served)
    counts = {kind: 1 + rest * SHARES[kind] // all_shares for kind in served}
    lost_in_rounding = count - sum(counts.values())
    counts[served[0]] += lost_in_rounding
    return counts


def make_cases(kind: str, count: int, seed: int, min_givens: int) -> Iterator[Grid]:
    """Yield cases of one kind, quick ones first. Under 24 givens is beyond the contest."""
    random = Random(f"{kind} {seed}")  # so that a kind's cases do not depend on the other kinds
    for givens in numbers_of_givens(kind, count, min_givens):
        if kind == "clashing":
            yield clashing(givens, random)
        elif kind == "infeasible":
            yield infeasible(givens, random)
        elif FEWEST_GIVENS <= givens <= MOST_IN_CONTEST:
            yield contest(givens, random)
        else:
            yield solvable(givens, random)


def numbers_of_givens(kind: str, count: int, min_givens: int) -> list[int]:
    """Return the number of givens for each case, from the most to the fewest."""
    if kind == "full":
        return [FULL_GRID] * count
    goes_beyond_contest = min_givens < FEWEST_GIVENS
    if kind == "contest":
        if not goes_beyond_contest:
            return [max(givens, min_givens) for givens in contest_mix(count)]
        beyond = math.ceil(count * SHARE_BEYOND_CONTEST)
        return [*contest_mix(count - beyond), *falling(FEWEST_GIVENS - 1, min_givens, beyond)]

    # To refute a sparse puzzle is far harder than anything in the contest, so it must be asked for.
    fewest = min_givens
    if not goes_beyond_contest:
        fewest = max(min_givens, MOST_IN_CONTEST)
    if kind == "clashing":
        return falling(FULL_GRID, max(fewest, FEWEST_CLASHING), count)
    return falling(max(fewest, FIRST_INFEASIBLE), max(fewest, FEWEST_INFEASIBLE), count)


def falling(first: int, last: int, count: int) -> list[int]:
    """Return `count` whole numbers, evenly spaced from the first down to the last."""
    gaps = max(count - 1, 1)
    return [first - (first - last) * step // gaps for step in range(count)]


def can_shrink(failure: JudgedCase) -> bool:
    """Return whether to shrink a case. One that is over a limit would end up barely over it."""
    has_blanks = 0 in failure.result.puzzle
    return has_blanks and failure.verdict in (Verdict.WA, Verdict.RE)


def shrink(program: Program, failure: JudgedCase, time_limit: float) -> JudgedCase:
    """Fill blanks, one at a time, for as long as the program still fails in the same way.

    Filling one blank may free another that was needed before, so the passes go on until one of
    them fills nothing.
    """
    has_shrunk = True
    while has_shrunk:
        has_shrunk = False
        for cell in CELLS:
            for digit in fillings(failure.result, cell):
                puzzle = with_digit(failure.result.puzzle, cell, digit)
                smaller = judge_case(program, puzzle, time_limit)
                if smaller.verdict == failure.verdict:
                    failure = smaller
                    has_shrunk = True
                    break
    return failure


def fillings(result: Result, cell: int) -> list[int]:
    """Return digits for a blank that keep the case what it is: solvable, clashing, or neither."""
    if result.puzzle[cell]:
        return []
    if result.solution:
        return [result.solution[cell]]
    digits = candidates(result.puzzle, cell)
    if not digits and find_clash(result.puzzle):
        digits = list(DIGITS)  # one more clash changes nothing
    return digits[:DIGITS_TO_TRY]
