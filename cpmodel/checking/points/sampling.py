"""Samples of the points of a model that has too many to list.

Mistakes show at the edges: where a constraint binds, or a value is as large as it can be. So the
samples are not uniform. They are the first solutions of searches that lean one way or the other,
and the best solutions under objectives that are made up.
"""

from collections.abc import Iterable, Iterator
from random import Random

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from cpmodel.checking.model.built_model import BuiltModel, with_objective
from cpmodel.checking.model.linear import LinearSum, weighted
from cpmodel.checking.model.questions import (
    SMALL_EFFORT,
    WITH_LP,
    WITHOUT_PRESOLVE,
    Response,
    copy_of,
    try_to_solve,
)

MOST_UNSETTLED = 3  # questions, before the rest of their kind are given up
IN_ORDER_EFFORT = SMALL_EFFORT / 10  # a random order finds a solution at once, or not for long

VALUE_CHOICES = (cp_model.SELECT_MIN_VALUE, cp_model.SELECT_MAX_VALUE, cp_model.SELECT_RANDOM_HALF)
GROUPS = 12  # of variables in a random search, each with its own choice of value
WEIGHT_RANGES = ((0, 9), (-9, 0), (-9, 9))  # for a made-up objective: up, down, or mixed


def random_solutions(model: BuiltModel, count: int, random: Random) -> Iterator[CpSolver]:
    return solutions_in(random_search(model, random) for _ in range(count))


def random_search(model: BuiltModel, random: Random) -> Response:
    """Search for one random solution. Presolve is off, as it always fixes a free variable alike."""
    question = with_random_order(model, random)
    seeded = {**WITHOUT_PRESOLVE, "random_seed": random.getrandbits(30)}
    in_order = {**seeded, "search_branching": cp_model.FIXED_SEARCH}
    response = try_to_solve(question, in_order, IN_ORDER_EFFORT, model.time_limit)
    if response.is_settled:
        return response

    # That order led into a maze. CP-SAT's own search takes it only as a start.
    restarting = {**seeded, "search_branching": cp_model.PORTFOLIO_WITH_QUICK_RESTART_SEARCH}
    return try_to_solve(question, restarting, SMALL_EFFORT, model.time_limit)


def with_random_order(model: BuiltModel, random: Random) -> CpModel:
    """Return a copy that is searched in a random order, for the least, greatest or any value."""
    variables = sorted(model.returned_variables)
    random.shuffle(variables)
    choices = random.choices(VALUE_CHOICES, k=random.randint(1, len(VALUE_CHOICES)))
    group_size = len(variables) // GROUPS + 1

    question = copy_of(model.constraints)
    for start in range(0, len(variables), group_size):
        strategy = question.proto.search_strategy.add()
        strategy.variables.extend(variables[start : start + group_size])
        strategy.domain_reduction_strategy = random.choice(choices)
    return question


def extreme_solutions(model: BuiltModel, count: int, random: Random) -> Iterator[CpSolver]:
    """Yield the best solutions for made-up objectives: the sum both ways, then random ones."""
    size = len(model.returned)
    weightings = [[1] * size, [-1] * size]
    for least, most in random.choices(WEIGHT_RANGES, k=count):
        weightings.append([random.randint(least, most) for _ in range(size)])
    costs = (weighted(model.returned, weights) for weights in weightings[:count])
    return solutions_in(try_to_minimise(model, cost, SMALL_EFFORT) for cost in costs)


def try_to_minimise(model: BuiltModel, cost: LinearSum, effort: float) -> Response:
    return try_to_solve(with_objective(model.constraints, cost), WITH_LP, effort, model.time_limit)


def solutions_in(responses: Iterable[Response]) -> Iterator[CpSolver]:
    """Yield what the searches find, until there proves to be nothing or they are too hard."""
    unsettled = 0
    for response in responses:
        if response.solution is not None:
            yield response.solution
        if not response.is_settled:
            unsettled += 1
        if response.is_infeasible or unsettled == MOST_UNSETTLED:
            return
