"""The report's table: a column for each solver, and a row for each group of puzzles.

Two more rows appear only where they add something. One counts the time-outs. The other has the
totals, which the slowest puzzles rule, and which may therefore favour another solver than the
means do. A total of just the proved puzzles would reward giving up. So with time-outs it is PAR-2,
the "penalised average runtime" of solver competitions, which charges each as twice the limit.
"""

import math

from cpmodel.comparing.measurements import SolverInfo
from cpmodel.comparing.times import PuzzleGroup, Times, givens_label, mean_seconds
from cpmodel.output.tables import Rows
from cpmodel.output.wording import duration

PENALTY = 2  # time limits, for a time-out in PAR-2
BOUND_MARK = ">"
START_UP_MARK = "*"
SHORT_SECONDS = 1e-4  # a time under this needs another decimal


def times_table(times: Times) -> Rows:
    """Return the table, with a row for each puzzle or for each band of givens."""
    headings = ["givens", "puzzles"]
    if times.is_by_puzzle:
        headings = ["puzzle", "givens", "answer"]
    table = [[*headings, *times.measured.names]]

    for group in times.groups:
        cells = [time_cell(times, group, solver) for solver in times.measured.setup.solvers]
        table.append([*group_cells(group, times.is_by_puzzle), *cells])

    blanks = [""] * (len(headings) - 1)
    for label, cells in summary_rows(times).items():
        table.append([label, *blanks, *cells])
    return table


def group_cells(group: PuzzleGroup, is_by_puzzle: bool) -> list[str]:
    """Return the cells that say which puzzles a row is about."""
    if not is_by_puzzle:
        return [givens_label(group), f"{len(group):,}"]
    (puzzle,) = group
    answer = "unknown" if puzzle.answer is None else str(puzzle.answer)
    return [puzzle.name, str(puzzle.givens), answer]


def time_cell(times: Times, group: PuzzleGroup, solver: SolverInfo) -> str:
    """Return the solver's mean time on the group, marked if it is a bound or mostly start-up."""
    its_times = [puzzle.times[solver.name] for puzzle in group]
    for time in its_times:
        if time.fault:
            return time.fault

    limit = times.measured.setup.time_limit
    if all(time.timed_out and time.seconds >= limit for time in its_times):
        return "time-out"
    mean = mean_seconds(its_times)
    cell = precise_duration(mean)
    if any(time.timed_out for time in its_times):
        return f"{BOUND_MARK} {cell}"
    start_up = times.start_up(solver)
    if start_up and start_up > mean / 2:
        return f"{START_UP_MARK} {cell}"
    return cell


def precise_duration(seconds: float) -> str:
    """Return a time with enough figures that the reader can divide one cell by another."""
    if seconds < SHORT_SECONDS:
        return f"{1000 * seconds:.3f} ms"
    return duration(seconds)


def summary_rows(times: Times) -> dict[str, list[str]]:
    """Return the rows of time-outs and of totals, by their labels, where they add something."""
    names = times.measured.names
    time_outs = [sum(time.timed_out for time in times.of(name)) for name in names]
    rows = {}
    if any(time_outs) and not times.is_by_puzzle:
        rows["time-outs"] = [f"{count:,}" for count in time_outs]
    if len(times.puzzles) > 1 and totals_change_the_order(times):
        label = "PAR-2" if any(time_outs) else "total"
        rows[label] = [total_cell(total_seconds(times, name)) for name in names]
    return rows


def totals_change_the_order(times: Times) -> bool:
    """Return whether the totals put the solvers in another order than their means do."""
    names = [name for name in times.measured.names if total_seconds(times, name) < math.inf]
    by_total = sorted(names, key=lambda name: total_seconds(times, name))
    by_mean = sorted(names, key=lambda name: mean_seconds(times.of(name)))
    return by_total != by_mean


def total_seconds(times: Times, name: str) -> float:
    """Return the sum of a solver's times, with PAR-2's penalty. After a failure it is infinite."""
    if any(time.fault for time in times.of(name)):
        return math.inf
    penalty = PENALTY * times.measured.setup.time_limit
    return sum(penalty if time.timed_out else time.seconds for time in times.of(name))


def total_cell(seconds: float) -> str:
    """Return a total as text, or "-" if there is none."""
    return duration(seconds) if seconds < math.inf else "-"
