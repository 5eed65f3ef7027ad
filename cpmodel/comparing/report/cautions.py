"""Warnings about what went wrong in a comparison, and about what makes it unequal.

An interval allows for noise, but not for a bias. If one solver was not compiled, more puzzles only
make the wrong lesson surer. So every form of the report tells of each bias that can be seen.
"""

from collections.abc import Iterator

from cpmodel.comparing.measurements import Measurements, Row, SolverInfo
from cpmodel.comparing.report.descriptions import built_in_name
from cpmodel.comparing.times import Times
from cpmodel.output.wording import counted, duration

# How many times its CPU time the clock must show, before we speak of the difference.
BUSY_FACTOR = 1.5
WAITING_FACTOR = 10
LEAST_GAP_SECONDS = 0.1


def failure_line(row: Row) -> str:
    """Return the puzzle, the solver, the verdict and the reason, on one line."""
    return f"{row.name}: {row.solver}: {row.verdict}: {row.reason}"


def first_failures(measured: Measurements) -> Iterator[str]:
    """Yield each solver's first failure, which is enough to start debugging on."""
    for name in measured.names:
        failures = [row for row in measured.rows_of(name) if row.is_failure]
        if failures:
            yield failure_line(failures[0])


def cautions(times: Times) -> Iterator[str]:
    """Yield the warnings about the whole comparison, and then those about single solvers."""
    setup = times.measured.setup
    if setup.partial:
        puzzles = counted(len(times.puzzles), "puzzle")
        yield f"This comparison is partial: it was stopped after {puzzles}."
    if not setup.compiled and any(solver.kind == "dfs" for solver in setup.solvers):
        yield (
            "The DFS is not compiled, which makes it about 75 times slower. "
            "Install cpmodel with a C compiler before you compare it."
        )
    if mixes_copied_and_built(setup.solvers):
        yield (
            "cp copies a ready-made model, but the other CP solvers build theirs for each puzzle. "
            "For an equal comparison, use cp:boolean."
        )
    for solver in setup.solvers:
        for note in (*solver.notes, *timing_notes(times, solver)):
            yield f"{solver.name}: {note}"


def mixes_copied_and_built(solvers: list[SolverInfo]) -> bool:
    """Return whether `cp`, with any parameters, is beside another CP solver."""
    names = [built_in_name(solver) for solver in solvers if solver.parameters]
    return 0 < names.count("cp") < len(names)


def timing_notes(times: Times, solver: SolverInfo) -> Iterator[str]:
    """Yield what could make one solver's times mean something other than they seem to."""
    measured = times.measured
    time_outs = [row for row in measured.rows_of(solver.name) if row.is_time_out]
    half_the_limit = measured.setup.time_limit / 2
    if solver.parameters and any(row.seconds < half_the_limit for row in time_outs):
        yield "Its parameters stopped it before the limit, with no proof. That is a time-out."

    clock_seconds, cpu_seconds = measured.clock_and_cpu(solver.name)
    if clock_seconds < BUSY_FACTOR * cpu_seconds + LEAST_GAP_SECONDS:
        return
    gap = f"It used {duration(cpu_seconds)} of CPU time in {duration(clock_seconds)} on the clock."
    if times.reason_for_clock:
        yield f"{gap} If the machine was busy, these times are too long, so measure again."
    elif not solver.is_ours and clock_seconds > WAITING_FACTOR * cpu_seconds:
        yield f"{gap} If it waits for something, that is not counted."
    elif solver.kind == "own" and any(row.cpu_seconds is None for row in time_outs):
        yield f"{gap} Its limit is on the clock, so its time-outs may count for too much."
