"""The ways in which the checker puts a question to CP-SAT.

A question is a copy of a model with something added: fixed values, another objective, or a
negated rule. There are five ways to ask one:

    try_to_solve   with limited effort, for a search that may come back with nothing
    try_briefly    the same, with little effort
    try_both_ways  the same, with two settings in turn
    solve_fully    until it is settled, or the time limit is up
    solve_twice    and then again in another way, before anybody is accused

CP-SAT checks each solution that it returns, so "here is one" can be trusted. "There is none" and
"there is none better" rest on its reasoning, which has had bugs. Hence the second opinion.
"""

import re
from collections.abc import Mapping
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

from ortools.sat.python.cp_model import (
    FEASIBLE,
    INFEASIBLE,
    MODEL_INVALID,
    OPTIMAL,
    CpModel,
    CpSolver,
    CpSolverSolutionCallback,
)

from cpmodel.checking.model.decomposition import decompose_rectangles
from cpmodel.cp.threads import InterruptibleSolver

Parameters = Mapping[str, object]

# One worker is deterministic. With no gap allowed, OPTIMAL means the very best.
DEFAULTS: Parameters = {"num_workers": 1, "absolute_gap_limit": 0}
SECOND_OPINION: Parameters = {**DEFAULTS, "cp_model_presolve": False}

# Most questions are small. So the whole LP is there from the start, and the techniques that pay
# only in a long search are off.
WITH_LP: Parameters = {
    **DEFAULTS,
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "cut_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
WITHOUT_LP: Parameters = {**WITH_LP, "linearization_level": 0}
WITHOUT_PRESOLVE: Parameters = {**WITHOUT_LP, "cp_model_presolve": False}

# Effort is in CP-SAT's deterministic seconds, so that a busy machine reaches the same verdict.
SMALL_EFFORT = 0.1
FIRST_TURN_EFFORT = 0.5
SECOND_OPINION_EFFORT = 1.0
BRIEF_EFFORT = 1.0
FEW_VARIABLES = 200

# The clock is only for work that effort does not count, so it allows far more.
SPARE_SECONDS = 2
SECONDS_PER_EFFORT = 20

# How CP-SAT says that a model's numbers may not fit in 64 bits.
OVERFLOW = re.compile("overflow|int64")


class OutOfTime(Exception):
    """A question that took too long. It is not a TimeoutError, which a `build` might raise."""


class InvalidQuestion(RuntimeError):
    """A model that the checker made from a valid one, and CP-SAT refused. That is a bug here."""


class Response(NamedTuple):
    """The result of a question that was given limited effort."""

    solution: CpSolver | None  # a solver that holds one
    is_settled: bool  # that solution is a best one, or there is none

    @property
    def is_infeasible(self) -> bool:
        return self.is_settled and self.solution is None


class ScratchModel(CpModel):
    """A CpModel that is quick to make, since it lacks the old CamelCase names.

    OR-Tools takes longer to set those up than to solve most questions.
    """

    def _add_pre_pep8_methods(self) -> None:
        pass


def copy_of(model: CpModel) -> CpModel:
    copy = ScratchModel()
    copy.proto.copy_from(model.proto)
    return copy


def try_to_solve(
    question: CpModel,
    parameters: Parameters,
    effort: float,
    time_limit: float,
    callback: CpSolverSolutionCallback | None = None,
) -> Response:
    """Solve once, with limited effort. An invalid question raises InvalidQuestion."""
    solver = solver_for(question, effort)
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    seconds = min(time_limit, SPARE_SECONDS + SECONDS_PER_EFFORT * effort)
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.max_deterministic_time = effort
    solver.parameters.catch_sigint_signal = False  # or it keeps Ctrl-C from Python for good
    status = solver.solve(question, callback)

    # A model whose numbers only just fit leaves no room for a question, which stays unsettled.
    if status == MODEL_INVALID and not OVERFLOW.search(solver.solution_info()):
        raise InvalidQuestion(f"CP-SAT refused a question: {solver.solution_info()}")

    solution = solver if status in (OPTIMAL, FEASIBLE) else None
    return Response(solution, is_settled=status in (OPTIMAL, INFEASIBLE))


def solver_for(question: CpModel, effort: float) -> CpSolver:
    """Return a solver that Ctrl-C can stop, unless the solve will soon end anyway.

    Such a solver needs a thread, which adds half to the time of a tiny question.
    """
    is_brief = effort <= BRIEF_EFFORT and len(question.proto.variables) <= FEW_VARIABLES
    return CpSolver() if is_brief else InterruptibleSolver()


def try_briefly(question: CpModel, time_limit: float) -> Response:
    """Solve once, with the small effort that suits a question about one point."""
    return try_to_solve(question, WITHOUT_LP, SMALL_EFFORT, time_limit)


def try_both_ways(question: CpModel, effort: float, time_limit: float) -> Response:
    """Try two settings, and return the first settled response, or else one with a solution."""
    first = try_to_solve(question, WITH_LP, effort, time_limit)
    if first.is_settled:
        return first
    second = try_to_solve(question, DEFAULTS, effort, time_limit)
    if second.is_settled or first.solution is None:
        return second
    return first


def solve_fully(question: CpModel, time_limit: float) -> CpSolver | None:
    """Return a solver with a best solution, or None if there is none. It may raise OutOfTime.

    No one setting suits every formulation, so two take turns, with twice the effort each time.
    """
    deadline = perf_counter() + time_limit
    effort = FIRST_TURN_EFFORT
    for parameters in cycle([WITH_LP, DEFAULTS]):
        seconds_left = deadline - perf_counter()
        if seconds_left <= 0:
            break
        response = try_to_solve(question, parameters, effort, seconds_left)
        if response.is_settled:
            return response.solution
        if question.validate():  # an overflow, which no more effort will cure
            raise InvalidQuestion(f"CP-SAT refused a question: {question.validate()}")
        effort *= 2
    raise OutOfTime


def solve_twice(question: CpModel, time_limit: float) -> list[CpSolver]:
    """Return the solutions that two different searches find. Believe the better one."""
    first = solve_fully(question, time_limit)
    second = second_opinion(question, time_limit)
    return [solver for solver in (first, second) if solver is not None]


def second_opinion(question: CpModel, time_limit: float) -> CpSolver | None:
    """Return a solution, if a search that has little in common with the others finds one."""
    question = copy_of(question)
    decompose_rectangles(question)
    return try_to_solve(question, SECOND_OPINION, SECOND_OPINION_EFFORT, time_limit).solution
