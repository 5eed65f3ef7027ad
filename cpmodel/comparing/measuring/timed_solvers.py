"""The three kinds of solver behind one interface, so that experiment.py treats them all alike.

One of our solvers runs in this process, and is trusted to prove an answer. A function of one's own
runs in a worker, and an outside program as a process of its own. Those two only make claims, which
are judged once our solvers have had their turn. What ours have shown is called the `truth`.

So experiment.py takes each solver through the same three steps:

    warm_up    once, before any puzzle
    run        for each repeat on each puzzle, timed
    judged     after that round, untimed
"""

import sys
from contextlib import suppress
from dataclasses import replace
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple, Protocol

from cpmodel.comparing.measurements import SolverInfo
from cpmodel.errors import SolverError, Verdict
from cpmodel.generating.puzzles import generate
from cpmodel.grid import Grid
from cpmodel.judging.attempts import IO_HINT, attempt
from cpmodel.judging.programs import Program
from cpmodel.result import Result, Run, Status
from cpmodel.scoring import Weights
from cpmodel.solving.builtin import BuiltIn
from cpmodel.solving.crosscheck import cross_check
from cpmodel.solving.in_worker import bare_claim
from cpmodel.solving.own import OwnRunner
from cpmodel.solving.referee import judge
from cpmodel.solving.solvers import Runner

(EASY,) = generate(givens=40)  # to warm up on

WARM_UP_SECONDS = 1.0
FIRST_CALL_SECONDS = 3.0  # more for somebody else's code, which may load libraries
START_GIVENS = 78  # so that a program has nothing to do but start and end
START_RUNS = 3  # to take the median of, for what starting a program costs


class Repeat(NamedTuple):
    """One timed run, with its verdict if it is a function's or a program's."""

    run: Run
    verdict: Verdict | None = None
    reason: str | None = None
    cpu_seconds: float | None = None
    memory_mb: float | None = None


class Timed(Protocol):
    """Anything that can take part in a comparison."""

    @property
    def info(self) -> SolverInfo:
        """What is known about the solver so far."""

    def warm_up(self, weights: Weights, time_limit: float) -> None:
        """Run once, untimed, so that no timed run has to load anything."""

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        """Time one run. It gets a verdict now only if that needs no answer, as for a crash."""

    def judged(self, repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
        """Return the repeat, checked against what our solvers have shown."""


class TimedBuiltIn:
    """One of our own solvers: `cp`, `dfs`, or a variant of those."""

    def __init__(self, runner: BuiltIn) -> None:
        self.runner = runner

    @property
    def info(self) -> SolverInfo:
        runner = self.runner
        return SolverInfo(runner.name, runner.kind, runner.parameters, [], built_in=runner.solver)

    def warm_up(self, weights: Weights, time_limit: float) -> None:
        self.runner.run(EASY, weights, WARM_UP_SECONDS)

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        started = process_time()
        run = self.runner.run(puzzle, weights, time_limit)
        cpu_seconds = process_time() - started
        # We read the CPU time around the runner, but the solver reads the clock around the solving
        # alone. One worker cannot have used more than that, so any excess is the runner's.
        if not self.info.has_several_workers:
            cpu_seconds = min(cpu_seconds, run.seconds)
        return Repeat(run, cpu_seconds=cpu_seconds)

    def judged(self, repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
        """Return the repeat with no verdict. A wrong one is our bug, and a CrossCheckError."""
        if repeat.run not in truth.runs:
            cross_check(truth.puzzle, truth.weights, [*truth.runs, repeat.run])
        return repeat


class TimedFunction:
    """A function that the user wrote."""

    def __init__(self, runner: OwnRunner) -> None:
        self.runner = runner
        self.survives_warm_up = True  # if not, warming up again would only waste the time

    @property
    def info(self) -> SolverInfo:
        return SolverInfo(self.runner.name, self.runner.kind, self.runner.parameters, notes=[])

    def warm_up(self, weights: Weights, time_limit: float) -> None:
        with suppress(SolverError):  # if it fails on the real puzzles too, that gets a verdict
            self.runner.run(EASY, weights, FIRST_CALL_SECONDS)
        self.survives_warm_up = self.runner.is_running

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        # A time-out or a crash ends its worker, and the next one starts cold.
        if not self.runner.is_running and self.survives_warm_up:
            self.warm_up(weights, time_limit)
        try:
            reply = self.runner.ask(puzzle, weights, time_limit)
        except SolverError as error:
            no_answer = bare_claim(self.runner.name, None, 0.0)
            return Repeat(no_answer, error.verdict, error.reason)
        return Repeat(reply.run, cpu_seconds=reply.cpu_seconds)

    def judged(self, repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
        return judged_claim(repeat, truth, time_limit)


class TimedProgram:
    """An outside program. Its time is that of its whole process, from start to end."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.start_seconds: float | None = None
        self.start_cpu_seconds: float | None = None
        self.notes: list[str] = []  # advice for its author, each piece once
        self.last_note: str | None = None  # from `run`, until `judged` knows if it is needed

    @property
    def info(self) -> SolverInfo:
        starts = (self.start_seconds, self.start_cpu_seconds)
        return SolverInfo(self.program.label, "program", None, list(self.notes), *starts)

    def warm_up(self, weights: Weights, time_limit: float) -> None:
        """Run the program on a nearly full grid, and so measure what starting it costs."""
        (nearly_full,) = generate(givens=START_GIVENS)
        # A short limit for the puzzles must not hide that it is the start which uses it up.
        seconds = min(max(time_limit, WARM_UP_SECONDS), FIRST_CALL_SECONDS)
        usages = []
        for _ in range(1 + START_RUNS):
            tried = attempt(self.program, nearly_full, seconds)
            if tried.answer is None or tried.verdict(tried.answer) != Verdict.AC:
                return
            usages.append(tried.usage)
        del usages[0]  # it may have waited for the disk
        self.start_seconds = median(usage.seconds for usage in usages)
        self.start_cpu_seconds = median(usage.cpu_seconds or usage.seconds for usage in usages)

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        tried = attempt(self.program, puzzle, time_limit)
        self.last_note = tried.note
        usage = tried.usage
        claim = bare_claim(self.program.label, tried.answer, usage.seconds)
        repeat = Repeat(claim, cpu_seconds=usage.cpu_seconds, memory_mb=usage.memory_mb)

        # Suppose for now that its number is right. What faults are left need no truth.
        supposed = -1 if tried.answer is None else tried.answer
        verdict = tried.verdict(supposed)
        if verdict == Verdict.AC:
            return repeat
        return repeat._replace(verdict=verdict, reason=tried.reason(supposed))

    def judged(self, repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
        if repeat.verdict == Verdict.WA and truth.status.proved:  # it wrote no number
            repeat = repeat._replace(reason=f"{repeat.reason}, but the answer is {truth.score}")
        repeat = judged_claim(repeat, truth, time_limit)

        # One that is right has no need of a hint on how to get its input.
        is_needless = self.last_note == IO_HINT and repeat.verdict in (Verdict.AC, None)
        if self.last_note and self.last_note not in self.notes and not is_needless:
            self.notes.append(self.last_note)
        return repeat


def judged_claim(repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
    """Judge a run of a function or a program, which counts as proved only if it is accepted.

    One that ran out of time, and claimed no proof, keeps its completion and its bound.
    """
    if repeat.verdict is None:
        ruling = judge(repeat.run, truth, time_limit, needs_completion=False)
        repeat = repeat._replace(verdict=ruling.verdict, reason=ruling.reason)

    is_honest_time_out = repeat.verdict == Verdict.TLE and not repeat.run.status.proved
    if repeat.verdict == Verdict.AC or is_honest_time_out:
        return repeat
    unproved = replace(repeat.run, status=Status.UNKNOWN, bound=None)
    return repeat._replace(run=unproved)


def as_timed(runner: Runner) -> Timed:
    if isinstance(runner, OwnRunner):
        return TimedFunction(runner)
    return TimedBuiltIn(runner)


def time_imports(kinds: list[str]) -> dict[str, float]:
    """Import the code of `cp` and `dfs` where it is needed, and return how long each took.

    No run is charged for this, but the report's details mention it.
    """
    seconds = {}
    if "cp" in kinds and "cpmodel.cp" not in sys.modules:
        started = perf_counter()
        import cpmodel.cp.solver

        seconds["cp"] = perf_counter() - started
    if "dfs" in kinds and "cpmodel.dfs" not in sys.modules:
        started = perf_counter()
        import cpmodel.dfs.solver  # noqa: F401

        seconds["dfs"] = perf_counter() - started
    return seconds
