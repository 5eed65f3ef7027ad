"""Numbers, lists and answers in words, so that every feature says them in the same way."""

from collections.abc import Sequence

from cpmodel.grid import Grid, cell_name, find_clash, unit_name
from cpmodel.result import Result, Status


def duration(seconds: float) -> str:
    """Return a time such as "0.55 ms", "29.8 ms" or "3.01 s"."""
    if seconds < 0.9995:  # any more would be rounded to 1000 ms
        return f"{three_figures(1000 * seconds)} ms"
    return f"{three_figures(seconds)} s"


def three_figures(value: float) -> str:
    """Return the value with three digits, or more if its whole part needs them.

    Each limit below is where rounding would add a digit.
    """
    if value < 9.995:
        return f"{value:.2f}"
    if value < 99.95:
        return f"{value:.1f}"
    return f"{value:.0f}"


def listing(words: Sequence[str]) -> str:
    """Join words as in "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    *others, last = words
    return f"{', '.join(others)} and {last}"


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 node" or "2,238 nodes"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def headline(result: Result) -> str:
    """Return a sentence that gives the answer, and says whether it is proved."""
    if result.status == Status.OPTIMAL:
        return f"Score {result.score}, proved optimal."
    if result.status == Status.INFEASIBLE:
        return "No completion exists, so the answer is -1."

    if result.status == Status.FEASIBLE:
        sentence = f"Time ran out. Best so far: {result.score}, not proved."
    else:
        sentence = "Time ran out with no completion found, and nothing proved."
    if result.bound is not None:
        sentence += f" No score exceeds {result.bound}."
    return sentence


def clash_sentence(puzzle: Grid) -> tuple[str, tuple[int, ...]]:
    """Return a sentence on two givens that clash, and their cells. Both are empty if none do."""
    clash = find_clash(puzzle)
    if not clash:
        return "", ()
    unit, first, second = clash
    cells = f"{cell_name(first)} and {cell_name(second)}"
    sentence = f"The givens {cells} clash: both are {puzzle[first]}, in {unit_name(unit)}."
    return sentence, (first, second)


def not_cross_checked(result: Result) -> str | None:
    """Return a warning if other solvers were asked to confirm a proof and could not."""
    late = [run.solver for run in result.runs if not run.status.proved]
    if result.status.proved and late and not result.cross_checked:
        return f"the answer was not cross-checked: {listing(late)} ran out of time"
    return None
