"""The statistics: how many times as fast one solver is as another, and where the lead changes.

Each puzzle gives a ratio of two times, and the ratios are averaged by their geometric mean. That
treats both solvers alike: twice as fast on one puzzle and half as fast on another come to 1, where
the plain mean would be 1.25 for each solver. The geometric mean averages the logarithms, so the
interval is worked out in those. For example, with a limit of 1 s:

    solver      10 ms    10 ms    250 ms
    rival       20 ms    80 ms    time-out
    ratio       2        8        at least 4

The geometric mean is the cube root of 2 × 8 × 4, so the solver is at least 4 times as fast.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, stdev
from typing import NamedTuple

from cpmodel.comparing.times import PuzzleGroup

FEWEST_FOR_INTERVAL = 3  # puzzles
LEAST_DIFFERENCE = 1.005  # anything less is shown as 1.00, and must not be called a difference

# A solver is clearly ahead on a group of puzzles if it is this many times as fast there.
CLEAR_LEAD = 2
CLEAR_LEAD_ON_FEW = 5  # on one or two puzzles, where luck alone often gives a factor of 2

# Student's t for a 95% interval, by degrees of freedom.
STUDENT_T = {2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365, 8: 2.306, 9: 2.262}


class Ratio:
    """How many times as fast `solver` is as `rival`, on some puzzles. Every puzzle counts."""

    def __init__(self, puzzles: PuzzleGroup, solver: str, rival: str) -> None:
        self.puzzles = puzzles
        self.solver = solver
        self.rival = rival

        self.logs: list[float] = []  # of each puzzle's ratio
        self.wins = 0  # on how many puzzles the solver was faster
        self.time_outs = 0  # with any, the true ratio may be lower than ours
        self.rival_time_outs = 0  # with any, it may be higher
        for puzzle in puzzles:
            time = puzzle.times[solver]
            rival_time = puzzle.times[rival]
            self.logs.append(math.log(rival_time.seconds / time.seconds))
            self.wins += time.seconds < rival_time.seconds and not time.timed_out
            self.time_outs += time.timed_out
            self.rival_time_outs += rival_time.timed_out
        self.mean = math.exp(fmean(self.logs))

    def interval(self) -> tuple[float, float] | None:
        """Return the 95% interval of the geometric mean, or None if the puzzles are too few."""
        count = len(self.logs)
        if count < FEWEST_FOR_INTERVAL:
            return None
        standard_error = stdev(self.logs) / math.sqrt(count)
        margin = math.exp(student_t(count - 1) * standard_error)
        return self.mean / margin, self.mean * margin

    @property
    def is_ahead(self) -> bool:
        """Return whether the solver was faster on these puzzles, whatever the time-outs hide."""
        return self.mean >= 1 and not self.time_outs

    @property
    def is_clearly_ahead(self) -> bool:
        """Return whether the solver was faster by enough to count toward a change of lead."""
        if len(self.puzzles) < FEWEST_FOR_INTERVAL:
            return self.is_ahead and self.mean >= CLEAR_LEAD_ON_FEW
        return self.is_ahead and self.mean >= CLEAR_LEAD

    @property
    def shows_a_difference(self) -> bool:
        """Return whether the solver is ahead, and the whole interval is above 1."""
        interval = self.interval()
        if interval is None:
            return False
        low, _ = interval
        return self.is_ahead and low > LEAST_DIFFERENCE


def student_t(degrees: int) -> float:
    """Return how many standard errors a 95% interval reaches to each side of its mean.

    Beyond the table, a short series is right to two decimals.

    >>> [round(student_t(degrees), 2) for degrees in (4, 10, 30, 1000)]
    [2.78, 2.23, 2.04, 1.96]
    """
    if degrees in STUDENT_T:
        return STUDENT_T[degrees]
    return 1.96 + 2.37 / degrees + 3.1 / degrees**2


def better_ratio(puzzles: PuzzleGroup, first: str, second: str) -> Ratio:
    """Return the ratio of two solvers, turned so that its `solver` has the lower mean time."""
    ratio = Ratio(puzzles, first, second)
    if ratio.mean >= 1:
        return ratio
    return Ratio(puzzles, second, first)


class LeadChange(NamedTuple):
    """Two solvers, of which each is clearly ahead on some group of puzzles."""

    early: Ratio  # the best group of the one that leads with fewer givens
    late: Ratio  # the best group of the other
    between: tuple[PuzzleGroup, PuzzleGroup] | None  # None if the lead changes more than once


def lead_change(groups: Sequence[PuzzleGroup], first: str, second: str) -> LeadChange | None:
    """Return how the lead changes, or None if it does not. The groups are in order of givens."""
    ratios = [better_ratio(group, first, second) for group in groups]
    clear_leads = [ratio for ratio in ratios if ratio.is_clearly_ahead]
    clear_changes = changes_in(clear_leads)
    if not clear_changes:
        return None

    before, after = clear_changes[0]
    early = best_of(clear_leads, before.solver)
    late = best_of(clear_leads, after.solver)
    if len(clear_changes) > 1:
        return LeadChange(early, late, between=None)

    # Between the clear leads the two are close, and the lead may go to and fro. Span all of that.
    close = ratios[ratios.index(before) : ratios.index(after) + 1]
    changes = changes_in([ratio for ratio in close if ratio.is_ahead])
    before, _ = changes[0]
    _, after = changes[-1]
    return LeadChange(early, late, between=(before.puzzles, after.puzzles))


def changes_in(leads: list[Ratio]) -> list[tuple[Ratio, Ratio]]:
    """Return each pair of neighbours that have different leaders."""
    return [(before, after) for before, after in pairwise(leads) if before.solver != after.solver]


def best_of(leads: list[Ratio], solver: str) -> Ratio:
    """Return the solver's greatest lead."""
    its_leads = [ratio for ratio in leads if ratio.solver == solver]
    return max(its_leads, key=lambda ratio: ratio.mean)
