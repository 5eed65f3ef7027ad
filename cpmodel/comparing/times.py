"""One time for each solver on each puzzle, and the groups of puzzles that the report shows.

The times are CPU times. Other work on the machine interrupts long runs more often than short ones,
so the clock can be wrong about a ratio by a factor of five. CPU time stops while a run is
interrupted. The clock is used only where CPU time is missing or would mislead, and then for all.
"""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import geometric_mean, median
from typing import NamedTuple

from cpmodel.comparing.measurements import Measurements, Row, SolverInfo

LEAST_SECONDS = 1e-6  # a time counts as no less, since 0 has no logarithm
NEARLY_THE_LIMIT = 0.9  # a time-out that used this share of the limit counts as the limit

# A solver ran on several cores if its CPU time is this far ahead of the clock.
PARALLEL_FACTOR = 1.25
PARALLEL_GAP_SECONDS = 0.05

MOST_GROUPS = 12  # each is a row of the report's table
BAND_WIDTHS = (1, 2, 5, 10)  # in givens, so that a band starts at a round number


class Time(NamedTuple):
    """One solver's time on one puzzle."""

    seconds: float  # after a time-out, the solver needs more than this
    timed_out: bool
    fault: str | None  # a verdict such as "WA", or "unjudged". The seconds then mean nothing


class PuzzleTimes(NamedTuple):
    """One puzzle, with each solver's time on it."""

    name: str
    givens: int
    answer: int | None
    times: dict[str, Time]


PuzzleGroup = list[PuzzleTimes]


class Times:
    """The times of a whole comparison. Its table, sentences and charts are all made from these."""

    def __init__(self, measured: Measurements) -> None:
        self.measured = measured
        self.reason_for_clock = reason_for_clock(measured)  # None for CPU time

        self.puzzles: list[PuzzleTimes] = []
        for puzzle in sorted(measured.puzzles, key=lambda puzzle: puzzle.givens):
            times = {name: self.time_of(rows) for name, rows in puzzle.repeats.items()}
            self.puzzles.append(PuzzleTimes(puzzle.name, puzzle.givens, puzzle.answer, times))

        self.is_by_puzzle = len(self.puzzles) <= MOST_GROUPS and not is_sweep(self.puzzles)
        if self.is_by_puzzle:
            self.groups = [[puzzle] for puzzle in self.puzzles]
        else:
            self.groups = bands_of_givens(self.puzzles)

    def seconds(self, row: Row) -> float:
        """Return the time of one run, by the chosen clock, or 0 if it was not read."""
        if self.reason_for_clock:
            return row.seconds
        return row.cpu_seconds or 0.0

    def time_of(self, repeats: list[Row]) -> Time:
        """Return the median of the repeats, which one slow repeat cannot move far.

        A time-out counts as the limit. But a busy machine may have given it much less CPU time
        than that, and then all we know is that it needs more than it got.
        """
        last = repeats[-1]
        if last.is_proved:
            seconds = median(self.seconds(row) for row in repeats)
            return Time(max(seconds, LEAST_SECONDS), timed_out=False, fault=None)
        if not last.is_time_out:
            return Time(LEAST_SECONDS, timed_out=False, fault=last.verdict or "unjudged")

        seconds = self.seconds(last)
        limit = self.measured.setup.time_limit
        if not 0 < seconds < NEARLY_THE_LIMIT * limit:
            seconds = limit if limit < math.inf else last.seconds
        return Time(max(seconds, LEAST_SECONDS), timed_out=True, fault=None)

    def of(self, name: str) -> list[Time]:
        """Return one solver's time on each puzzle."""
        return [puzzle.times[name] for puzzle in self.puzzles]

    def start_up(self, solver: SolverInfo) -> float | None:
        """Return what starting a program costs, by the chosen clock, or None if that is unknown.

        It is no more than the program's quickest run. Older files have it only by the clock.
        """
        seconds = solver.start_seconds
        if seconds is None:
            return None
        if solver.start_cpu_seconds is not None and not self.reason_for_clock:
            seconds = solver.start_cpu_seconds
        runs = [self.seconds(row) for row in self.measured.rows_of(solver.name) if row.is_proved]
        return min([seconds, *runs])


def reason_for_clock(measured: Measurements) -> str | None:
    """Return why the comparison must go by the clock, or None if it can go by CPU time."""
    for solver in measured.setup.solvers:
        if solver.has_several_workers:
            return f"{solver.name} has several workers"
    if "Windows" in measured.setup.machine:
        return "Windows counts CPU time too coarsely"
    if any(row.is_proved and row.cpu_seconds is None for row in measured.all_rows()):
        return "CPU time was not recorded"
    for name in measured.names:
        clock_seconds, cpu_seconds = measured.clock_and_cpu(name)
        if cpu_seconds > PARALLEL_FACTOR * clock_seconds + PARALLEL_GAP_SECONDS:
            return f"{name} ran on several cores"
    return None


def is_sweep(puzzles: Sequence[PuzzleTimes]) -> bool:
    """Return whether there are several numbers of givens, with several puzzles for each."""
    counts = Counter(puzzle.givens for puzzle in puzzles)
    return len(counts) > 1 and min(counts.values()) > 1


def bands_of_givens(puzzles: Sequence[PuzzleTimes]) -> list[PuzzleGroup]:
    """Group the puzzles by their givens, in the narrowest bands that give MOST_GROUPS or fewer."""
    for width in BAND_WIDTHS:
        bands = grouped_by_givens(puzzles, width)
        if len(bands) <= MOST_GROUPS:
            break
    return bands


def grouped_by_givens(puzzles: Sequence[PuzzleTimes], width: int) -> list[PuzzleGroup]:
    """Group the puzzles in bands that are `width` numbers of givens wide."""
    bands: dict[int, PuzzleGroup] = {}
    for puzzle in puzzles:
        bands.setdefault(puzzle.givens // width, []).append(puzzle)
    return list(bands.values())


def givens_label(group: PuzzleGroup) -> str:
    """Return the group's numbers of givens, as in "24" or "30-34"."""
    fewest = group[0].givens
    most = group[-1].givens
    if fewest == most:
        return str(fewest)
    return f"{fewest}-{most}"


def mean_seconds(times: Sequence[Time]) -> float:
    """Return the geometric mean. One such mean over another is the mean of the puzzles' ratios."""
    return geometric_mean(time.seconds for time in times)
