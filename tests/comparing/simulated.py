"""Comparisons with made-up times, so that a test knows the truth that a report should find."""

import math
from dataclasses import replace
from random import Random

import cpmodel
from cpmodel.comparing.measurements import Measurements, Row, Setup, SolverInfo, group_by_puzzle
from cpmodel.comparing.report.findings import findings
from cpmodel.comparing.times import Times

TIME_OUT = "TLE"
WRONG = "WA"


def measurements(times, givens=30, limit=10.0, starts=None):
    """`times` has a list for each solver, with an item for each puzzle: a list of the repeats'
    seconds, TIME_OUT or WRONG. `starts` names the programs, each with what starting it costs."""
    starts = starts or {}
    solvers = []
    for name in times:
        kind = "program" if name in starts else "own"
        solvers.append(SolverInfo(name, kind, None, [], starts.get(name), starts.get(name)))

    count = len(next(iter(times.values())))
    if isinstance(givens, int):
        givens = [givens] * count
    all_rows = []
    for place in range(count):
        for name, outcomes in times.items():
            all_rows += rows(f"p{place}", givens[place], name, outcomes[place], limit)

    most_repeats = max(row.repeat for row in all_rows)
    setup = Setup(solvers, cpmodel.TARGET, limit, most_repeats, True, "versions", "machine")
    return Measurements(setup, group_by_puzzle(all_rows))


def rows(name, givens, solver, outcome, limit):
    blank = Row(*[None] * len(Row._fields))
    row = blank._replace(name=name, solver=solver, givens=givens, puzzle="." * 81, answer=2800)
    row = row._replace(build_seconds=0.0, spread_seconds=0.0, repeat=1)
    if outcome in (TIME_OUT, WRONG):
        seconds = min(limit, 10.0)
        row = row._replace(status="unknown", verdict=outcome, reason="made up")
        return [row._replace(search_seconds=seconds, seconds=seconds)]

    row = row._replace(status="optimal", verdict="AC", score=2800)
    return [
        row._replace(search_seconds=seconds, seconds=seconds, cpu_seconds=seconds, repeat=number)
        for number, seconds in enumerate(outcome, 1)
    ]


def with_rows(measured, solver, **changes):
    """The same, but for these values in one solver's rows. A value may be a function of the row."""

    def changed(row):
        values = {key: new(row) if callable(new) else new for key, new in changes.items()}
        return row._replace(**values) if row.solver == solver else row

    return Measurements(measured.setup, group_by_puzzle(list(map(changed, measured.all_rows()))))


def with_setup(measured, **changes):
    return Measurements(replace(measured.setup, **changes), measured.puzzles)


def with_solver(measured, name, **changes):
    solvers = measured.setup.solvers
    solvers = [solver._replace(**changes) if solver.name == name else solver for solver in solvers]
    return with_setup(measured, solvers=solvers)


def steady(*seconds):
    """Three repeats for each puzzle, within 2% of these times."""
    return [[0.98 * time, time, 1.02 * time] for time in seconds]


def noisy(seed, slowness, puzzles, repeats, luck=0.0, noise=0.15):
    """Times for solvers that are truly as slow as the dict says. Puzzles differ a hundredfold, and
    `luck` is how much one may suit a solver. As in life, a run is more often slowed than sped."""
    random = Random(seed)
    times = {solver: [] for solver in slowness}
    for _ in range(puzzles):
        difficulty = 10 ** random.uniform(-3, -1)
        for solver, factor in slowness.items():
            typical = difficulty * factor * random.lognormvariate(0, luck)
            delays = [random.gauss(0, 0.5) + random.expovariate(1) for _ in range(repeats)]
            times[solver].append([typical * math.exp(noise * delay) for delay in delays])
    return times


def found(measured):
    return list(findings(Times(measured)))


def on_one_line(text):
    return " ".join(text.split())
