"""The three kinds of solver behind one interface, so that experiment.py treats them all alike.

One of our solvers runs in this process, and is trusted to prove an answer. A function of one's own
runs in a worker, and an outside program as a process of its own. Those two only make claims, which
are judged once our solvers have had their turn. What ours have shown is called the `truth`.

So experiment.py takes each solver through the same three steps:

    warm_up    once and untimed, so that no timed run has to load anything
    run        for each repeat on each puzzle. Only a fault such as a crash gets its verdict now
    judged     after that round, to check the run against the truth

Each also has `info`, which is what is known about the solver so far.
"""

from contextlib import suppress
from dataclasses import replace
from statistics import median
from time import process_time
from typing import NamedTuple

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


class TimedBuiltIn:
    """One of our own solvers: `cp`, `dfs`, or a variant of those."""

    def __init__(self, runner: BuiltIn) -> None:
        self.runner = runner
        self.info = SolverInfo(
            runner.name, runner.kind, runner.parameters, [], built_in=runner.solver
        )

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
        self.survives_warm_up = self.runner.worker.is_running

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        # A time-out or a crash ends its worker, and the next one starts cold.
        if not self.runner.worker.is_running and self.survives_warm_up:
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
        self.info = SolverInfo(program.label, "program", parameters=None, notes=[])
        self.last_note: str | None = None  # from `run`, until `judged` knows if it is needed

    def warm_up(self, weights: Weights, time_limit: float) -> None:
        """Run the program on a nearly full grid, and so measure what starting it costs."""
        (nearly_full,) = generate(givens=START_GIVENS)
        # A short limit for the puzzles must not hide that it is the start which uses it up.
        seconds = min(max(time_limit, WARM_UP_SECONDS), FIRST_CALL_SECONDS)
        usages = []
        for _ in range(1 + START_RUNS):
            tried = attempt(self.program, nearly_full, seconds)
            if tried.fault():
                return
            usages.append(tried.usage)
        del usages[0]  # it may have waited for the disk
        clock = median(usage.seconds for usage in usages)
        cpu = median(usage.judged_seconds for usage in usages)
        self.info = self.info._replace(start_seconds=clock, start_cpu_seconds=cpu)

    def run(self, puzzle: Grid, weights: Weights, time_limit: float) -> Repeat:
        tried = attempt(self.program, puzzle, time_limit)
        self.last_note = tried.note
        usage = tried.usage
        claim = bare_claim(self.program.label, tried.answer, usage.seconds)
        verdict, reason = tried.fault() or (None, None)
        return Repeat(claim, verdict, reason, usage.cpu_seconds, usage.memory_mb)

    def judged(self, repeat: Repeat, truth: Result, time_limit: float) -> Repeat:
        if repeat.verdict == Verdict.WA and truth.status.proved:  # it wrote no number
            repeat = repeat._replace(reason=f"{repeat.reason}, but the answer is {truth.score}")
        repeat = judged_claim(repeat, truth, time_limit)

        # One that is right has no need of a hint on how to get its input.
        is_needless = self.last_note == IO_HINT and repeat.verdict in (Verdict.AC, None)
        if self.last_note and self.last_note not in self.info.notes and not is_needless:
            self.info.notes.append(self.last_note)
        return repeat


Timed = TimedBuiltIn | TimedFunction | TimedProgram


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
    """Return the runner in the form that an experiment takes."""
    if isinstance(runner, OwnRunner):
        return TimedFunction(runner)
    return TimedBuiltIn(runner)
