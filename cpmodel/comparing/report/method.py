"""How a comparison was measured: a line or two for every report, and the details for a paper.

A sentence is written only if it applies. With no time-outs, nothing is said of how they count.
"""

import math
from collections.abc import Iterator

from cpmodel.comparing.measurements import Measurements
from cpmodel.comparing.report.descriptions import as_terms
from cpmodel.comparing.report.table import BOUND_MARK, START_UP_MARK
from cpmodel.comparing.times import Times
from cpmodel.output.tables import Rows
from cpmodel.output.wording import counted, listing
from cpmodel.scoring import TARGET


def method_line(times: Times, table: Rows) -> str:
    """Return what a reader must know to read the table rightly."""
    setup = times.measured.setup
    sentences = ["CPU time."]
    if times.reason_for_clock:
        sentences = [f"Time by the clock, because {times.reason_for_clock}."]

    runs = "one run" if setup.repeats == 1 else f"the median of {setup.repeats} runs"
    if times.is_by_puzzle:
        sentences.append(f"A cell is {runs}.")
    else:
        sentences.append(f"A cell is the geometric mean of its puzzles, each {runs}.")

    if setup.weights != TARGET:
        sentences.append("The weights are not the target's.")
    if setup.time_limit < math.inf:
        sentences.append(f"The limit is {setup.time_limit:g} s.")
    return " ".join([*sentences, *key_to_table(times, table)])


def key_to_table(times: Times, table: Rows) -> Iterator[str]:
    """Yield how the time-outs count, and a sentence for each mark that the table uses."""
    names = times.measured.names
    time_outs = [time.seconds for name in names for time in times.of(name) if time.timed_out]
    if any(seconds < times.measured.setup.time_limit for seconds in time_outs):
        yield "A time-out counts as the time that it had used."
    elif time_outs:
        yield "A time-out counts as the limit."

    marks = {cell[0] for row in table[1:] for cell in row[-len(names) :]}
    if BOUND_MARK in marks:
        yield f"A time with {BOUND_MARK} includes a time-out."
    if START_UP_MARK in marks:
        yield f"A time with {START_UP_MARK} is mostly start-up."
    if table[-1][0] == "PAR-2":
        yield "PAR-2 is the total, with twice the limit for each time-out."


def method_details(measured: Measurements) -> Iterator[str]:
    """Yield the rest of what somebody else needs to repeat the comparison, a line at a time."""
    setup = measured.setup
    puzzles = counted(len(measured.puzzles), "puzzle")
    yield f"The solvers took turns on {puzzles}, one run at a time, after an untimed warm-up."
    yield (
        "A ratio is the geometric mean of the puzzles' ratios. "
        "Its interval is Student's t on their logarithms."
    )

    users: dict[str, list[str]] = {}  # of each set of parameters
    for solver in setup.solvers:
        if solver.parameters:
            users.setdefault(as_terms(solver.parameters), []).append(solver.name)
    for terms, names in users.items():
        yield f"Parameters of {listing(names)}: {terms}."
    yield setup.versions
    yield setup.machine
