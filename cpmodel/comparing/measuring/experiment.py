"""The order of the runs, which is chosen so that nothing but the solvers differs.

Every solver first warms up. Then each puzzle gets several rounds, and in a round each solver runs
once, alone. So a slow spell of the machine falls on all alike. A short run is also slowed or sped
by whatever had the caches before it, so each round is in a new random order: what would be a bias
becomes noise, and the report's intervals allow for noise.

With three solvers and three repeats, one puzzle might go like this:

    round 1    dfs, mine.py (which times out), cp    then the answer is settled, and all are judged
    round 2    cp, dfs
    round 3    dfs, cp
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cpmodel.comparing.measurements import Measurements, PuzzleRows, Row, Setup, SolverInfo
from cpmodel.comparing.measuring.timed_solvers import Repeat, Timed, TimedProgram, as_timed
from cpmodel.comparing.versions import versions
from cpmodel.dfs.solver import COMPILED
from cpmodel.grid import Grid, given_cells, to_line
from cpmodel.judging.programs import Program
from cpmodel.result import Result
from cpmodel.scoring import Weights
from cpmodel.solving.crosscheck import cross_check
from cpmodel.solving.referee import by_referee
from cpmodel.solving.solvers import Runner
from cpmodel.system.machine import machine

ORDER_SEED = 0


class Experiment:
    """A comparison under way. Making one warms up every solver, and `measure` adds a puzzle."""

    def __init__(
        self,
        runners: Sequence[Runner],
        programs: Sequence[Program],
        weights: Weights,
        time_limit: float,
        repeats: int,
    ) -> None:
        self.everybody: list[Timed] = [as_timed(runner) for runner in runners]
        self.everybody += [TimedProgram(program) for program in programs]
        for timed in self.everybody:
            timed.warm_up(weights, time_limit)

        self.setup = Setup(
            solvers=[timed.info for timed in self.everybody],
            weights=weights,
            time_limit=time_limit,
            repeats=repeats,
            compiled=COMPILED,
            versions=versions(),
            machine=machine(),
        )
        self.puzzles: list[PuzzleRows] = []
        self.random = Random(ORDER_SEED)

    def measurements(self, partial: bool = False) -> Measurements:
        """Return the measurements of the puzzles that are finished."""
        solvers = [timed.info for timed in self.everybody]  # the runs may have shown more of them
        setup = replace(self.setup, solvers=solvers, partial=partial)
        return Measurements(setup, list(self.puzzles))

    def measure(self, name: str, puzzle: Grid) -> PuzzleRows:
        """Time every solver on one puzzle, and return its rows.

        A solver that times out or fails sits out the remaining rounds, which would cost the most
        and tell the least. Judging waits for the end of a round, since a function or a program may
        run before any of our solvers has.
        """
        done: dict[Timed, list[Repeat]] = {timed: [] for timed in self.everybody}
        still_in = self.everybody
        truth: Result | None = None
        for _ in range(self.setup.repeats):
            this_round = self.run_round(still_in, puzzle)
            if truth is None:
                truth = self.truth_from(this_round, puzzle)
            for timed, repeat in this_round.items():
                done[timed].append(timed.judged(repeat, truth, self.setup.time_limit))
            still_in = [timed for timed in still_in if done[timed][-1].run.status.proved]
        assert truth, "there is at least one round"

        rows = {}
        for timed, repeats in done.items():
            rows[timed.info.name] = as_rows(name, truth, timed.info, repeats)
        self.puzzles.append(PuzzleRows(rows))
        return self.puzzles[-1]

    def run_round(self, taking_part: list[Timed], puzzle: Grid) -> dict[Timed, Repeat]:
        """Run each solver once, in a random order."""
        repeats = {}
        shuffled = self.random.sample(taking_part, len(taking_part))
        for timed in shuffled:
            repeats[timed] = timed.run(puzzle, self.setup.weights, self.setup.time_limit)
        return repeats

    def truth_from(self, first_round: dict[Timed, Repeat], puzzle: Grid) -> Result:
        """Return what our own solvers show about the puzzle.

        Unless `dfs` or two of them have proved the answer, an untimed `dfs` checks it or gives it.
        """
        runs = [first_round[timed].run for timed in self.everybody if timed.info.is_ours]
        provers = [run.solver for run in runs if run.status.proved]
        if len(provers) < 2 and "dfs" not in provers:
            runs.append(by_referee(puzzle, self.setup.weights))
        return cross_check(puzzle, self.setup.weights, runs)


def as_rows(name: str, truth: Result, solver: SolverInfo, repeats: list[Repeat]) -> list[Row]:
    """Return a row for each repeat, with what is known of the puzzle, so that it can stand alone.

    What a solver does not report, such as a program's nodes, is None and not 0.
    """
    times = [repeat.run.seconds for repeat in repeats if repeat.run.status.proved]
    spread_seconds = max(times, default=0.0) - min(times, default=0.0)
    counts_nodes = solver.kind == "dfs" or solver.parameters is not None
    answer = truth.score if truth.status.proved else None
    line = to_line(truth.puzzle)
    givens = len(given_cells(truth.puzzle))

    rows = []
    for number, repeat in enumerate(repeats, 1):
        run = repeat.run
        row = Row(
            name=name,
            solver=solver.name,
            status=str(run.status),
            score=run.score,
            bound=None if solver.is_program else run.bound,
            nodes=run.nodes if counts_nodes else None,
            build_seconds=run.build_seconds,
            search_seconds=run.search_seconds,
            seconds=run.seconds,
            verdict=str(repeat.verdict) if repeat.verdict else None,
            spread_seconds=spread_seconds,
            answer=answer,
            reason=repeat.reason,
            cpu_seconds=repeat.cpu_seconds,
            memory_mb=repeat.memory_mb,
            puzzle=line,
            givens=givens,
            repeat=number,
        )
        rows.append(row)
    return rows
