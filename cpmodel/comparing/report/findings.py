"""A sentence or two for each solver against the first one named.

For each pair, the report says one of three things: that the lead changes, that one solver is
faster, or that no difference is shown. A time-out makes a ratio "at least". Where such a bound
would show nothing, the report counts the time-outs instead. With too few puzzles for an interval,
it gives only the ratio.
"""

import math
from collections.abc import Callable, Iterator

from cpmodel.comparing.measurements import Row, SolverInfo
from cpmodel.comparing.ratios import (
    FEWEST_FOR_INTERVAL,
    LeadChange,
    Ratio,
    better_ratio,
    lead_change,
)
from cpmodel.comparing.times import PuzzleGroup, Times, givens_label
from cpmodel.output.wording import counted

CACHED_SPEED_UP = 50  # from the first repeat to the last. No warming of the processor gives this
MEASURABLE_SECONDS = 0.001


def findings(times: Times) -> Iterator[str]:
    """Yield a paragraph for each solver that cannot be compared, and then one for each pair."""
    names = []
    for solver in times.measured.setup.solvers:
        reason = reason_to_distrust(times, solver)
        if reason:
            yield f"{solver.name} is not compared: {reason}."
        else:
            names.append(solver.name)
    if times.puzzles:
        for other in names[1:]:
            yield finding(times, names[0], other)


def reason_to_distrust(times: Times, solver: SolverInfo) -> str | None:
    """Return a reason not to compare the solver, such as a wrong answer, or else None.

    One failure is enough: a model that is wrong is often fast for that very reason.
    """
    faults = [time.fault for time in times.of(solver.name) if time.fault]
    failures = len(faults) - faults.count("unjudged")
    if failures:
        return f"it failed on {counted(failures, 'puzzle')}"
    if faults:
        return f"its answer to {counted(len(faults), 'puzzle')} could not be checked"
    if solver.kind == "own" and remembers(times, solver.name):
        return "it seems to remember its results from one repeat to the next"
    return None


def remembers(times: Times, name: str) -> bool:
    """Return whether a function is so much quicker on its last repeats that it must be caching."""

    def seconds_in_function(row: Row) -> float:
        # A function that returns a model only builds, and one that searches has no build.
        return min(row.build_seconds or row.search_seconds, times.seconds(row))

    first = 0.0
    last = 0.0
    for puzzle in times.measured.puzzles:
        repeats = puzzle.repeats[name]
        if len(repeats) > 1 and repeats[-1].is_proved:
            first += seconds_in_function(repeats[0])
            last += seconds_in_function(repeats[-1])
    return first > MEASURABLE_SECONDS and first > CACHED_SPEED_UP * last


def finding(times: Times, first: str, other: str) -> str:
    """Return what the times show about two solvers."""
    change = lead_change(times.groups, first, other)
    if change:
        return lead_change_text(change, times.is_by_puzzle)

    ratio = better_ratio(times.puzzles, first, other)
    if ratio.shows_a_difference:
        interval = f"95% interval {interval_text(ratio)}"
        return f"{speed_text(ratio)} ({interval}), and was faster on {wins_text(ratio)}."
    if ratio.is_ahead and ratio.interval() is None:
        puzzles = "this puzzle" if len(ratio.puzzles) == 1 else "these two puzzles"
        return (
            f"On {puzzles}, {speed_text(ratio)}. "
            f"It takes {FEWEST_FOR_INTERVAL} puzzles or more to say how sure that is."
        )
    if ratio.time_outs or ratio.rival_time_outs:
        return time_outs_text(ratio)
    return (
        f"No difference is shown between {first} and {other}: "
        f"{ratio.solver} is {interval_text(ratio)} times as fast (95% interval)."
    )


def lead_change_text(change: LeadChange, is_by_puzzle: bool) -> str:
    """Return each solver's greatest lead, and where the lead changes."""

    def place(group: PuzzleGroup) -> str:
        if is_by_puzzle:
            return f"on {group[0].name}"
        return f"at {givens_label(group)} givens"

    early, late, between = change
    leads = (
        f"{speed_text(early)} {place(early.puzzles)}, and {speed_text(late)} {place(late.puzzles)}."
    )
    if between is None:
        return f"{leads} The lead changes more than once."
    fewer, more = map(givens_label, between)
    if fewer == more:
        return f"{leads} The lead changes among the puzzles with {fewer} givens."
    return f"{leads} The lead changes between {fewer} and {more} givens."


def time_outs_text(ratio: Ratio) -> str:
    """Return the counts of time-outs and wins, for two solvers whose ratio shows nothing."""
    puzzles = counted(len(ratio.puzzles), "puzzle")
    turned = Ratio(ratio.puzzles, ratio.rival, ratio.solver)
    return (
        f"{ratio.solver} timed out on {ratio.time_outs:,} of {puzzles} and {ratio.rival} on "
        f"{ratio.rival_time_outs:,}, so no ratio is given. "
        f"{ratio.solver} was faster on {ratio.wins:,}, and {ratio.rival} on {turned.wins:,}."
    )


def speed_text(ratio: Ratio) -> str:
    """Return a clause such as "dfs is 31 times as fast as cp"."""
    return f"{ratio.solver} is {mean_text(ratio)} times as fast as {ratio.rival}"


def mean_text(ratio: Ratio) -> str:
    """Return the geometric mean, as "at least" if the rival timed out."""
    if ratio.rival_time_outs:
        return f"at least {factor(ratio.mean, math.floor)}"
    return factor(ratio.mean)


def interval_text(ratio: Ratio) -> str:
    """Return the interval, as in "27 to 36". It has no upper end if the rival timed out."""
    interval = ratio.interval()
    assert interval, "the caller has seen that there are enough puzzles"
    low, high = interval
    if ratio.rival_time_outs:
        return f"{factor(low, math.floor)} or more"
    return f"{factor(low)} to {factor(high)}"


def wins_text(ratio: Ratio) -> str:
    """Return "all 25 puzzles" or "21 of 25 puzzles"."""
    puzzles = counted(len(ratio.puzzles), "puzzle")
    if ratio.wins == len(ratio.puzzles):
        return f"all {puzzles}"
    return f"{ratio.wins:,} of {puzzles}"


def factor(value: float, rounding: Callable[[float], int] = round) -> str:
    """Return a ratio to about two figures, or to three near 1, where the side of 1 matters.

    >>> [factor(value) for value in (1234.5, 4.04, 1.047, 0.00432)]
    ['1,234', '4.0', '1.05', '0.0043']
    """
    if value >= 9.95:  # which would be rounded to 10.0
        decimals = 0
    elif value >= 2:
        decimals = 1
    else:
        decimals = max(2, 1 - math.floor(math.log10(value)))
    in_last_places = round(value * 10**decimals, 6)  # so that 99.99999999 is not taken down to 99
    rounded = rounding(in_last_places) / 10**decimals
    return f"{rounded:,.{decimals}f}"
