"""A list of every point that a model allows, with its cost. Two complete lists make a proof.

CP-SAT can list a model's solutions, but its list is only a start. It may be incomplete and still
be called OPTIMAL. And where auxiliary variables can take several values, it visits one point over
and over. So we then ask, with other parameters, for a solution that the list lacks: one at a new
point, or a cheaper one at a known point. The list is complete only when there is none.
"""

from collections.abc import Collection
from typing import NamedTuple

from ortools.sat.python.cp_model import INT_MIN, CpSolverSolutionCallback

from cpmodel.checking.model.built_model import BuiltModel, Point
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.decomposition import decompose_rectangles
from cpmodel.checking.model.linear import add_within, equals
from cpmodel.checking.model.questions import WITHOUT_LP, WITHOUT_PRESOLVE, copy_of, try_to_solve

MOST_LISTED = 3000  # points, of which CP-SAT lists some ten thousand in a second
MOST_SOLVED = 1000  # points whose costs take a solve each
MOST_ONE_BY_ONE = 150  # points that take a search each to find
LISTING_EFFORT = 1.0

# A solve takes about as long as this many visits, so beyond that, it is quicker to solve.
VISITS_PER_POINT = 20
SPARE_VISITS = 200

# Presolve would fix any variable that it is free to, and so hide its other values.
LIST_ALL = {**WITHOUT_PRESOLVE, "enumerate_all_solutions": True}


class PointList(NamedTuple):
    costs: dict[Point, Cost]
    is_complete: bool  # if not, the points are allowed, but their costs may be too high


def list_points(model: BuiltModel, most: int, likely: Collection[Point] = ()) -> PointList:
    """List the model's points, and give up beyond `most`.

    If listing is slow, the `likely` points are tried first.
    """
    collector = PointCollector(model, most)
    response = try_to_solve(
        model.constraints, LIST_ALL, LISTING_EFFORT, model.time_limit, collector
    )
    costs = collector.costs
    ran_out_of_effort = not response.is_settled and not collector.keeps_repeating
    if len(costs) > most or ran_out_of_effort:
        return PointList(costs, is_complete=False)

    if not response.is_settled or model.needs_refining:  # so the costs may be too high
        points = dict.fromkeys([*costs, *likely])
        if len(points) > min(most, MOST_SOLVED):
            return PointList(costs, is_complete=False)
        for point in points:
            cost = model.quick_cost_at(point)
            if cost is None:
                continue
            costs[point] = cost
            if not cost.is_least:
                return PointList(costs, is_complete=False)
    return completed(model, costs, most)


class PointCollector(CpSolverSolutionCallback):
    """A callback for each solution, which keeps the cheapest at each point."""

    def __init__(self, model: BuiltModel, most: int) -> None:
        super().__init__()
        self.model = model
        self.most = most
        self.costs: dict[Point, Cost] = {}
        self.visits = 0

    @property
    def keeps_repeating(self) -> bool:
        return self.visits > SPARE_VISITS + VISITS_PER_POINT * len(self.costs)

    def on_solution_callback(self) -> None:
        """Note a solution, and stop if the points are too many or the same ones keep coming."""
        self.visits += 1
        point = self.model.read_point(self)
        known = self.costs.get(point)
        if known is None or self.value(self.model.scaled_cost) < known.scaled:
            self.costs[point] = self.model.read_cost(self)
        if len(self.costs) > self.most or self.keeps_repeating:
            self.stop_search()


def completed(model: BuiltModel, costs: dict[Point, Cost], most: int) -> PointList:
    """Add what the list lacks, one point at a time, until it lacks nothing."""
    unlisted = UnlistedSolutions(model)
    for point, cost in costs.items():
        unlisted.rule_out(point, cost)

    for _ in range(MOST_ONE_BY_ONE + 1):
        response = try_to_solve(unlisted.question, WITHOUT_LP, LISTING_EFFORT, model.time_limit)
        if response.solution is None or len(costs) > most:
            return PointList(costs, is_complete=response.is_infeasible)
        point = model.read_point(response.solution)
        costs[point] = model.least_cost_like(response.solution)
        if not costs[point].is_least:
            break
        unlisted.rule_out(point, costs[point])
    return PointList(costs, is_complete=False)


class UnlistedSolutions:
    """A question whose solutions are those that a list does not account for."""

    def __init__(self, model: BuiltModel) -> None:
        self.model = model
        self.question = copy_of(model.constraints)
        decompose_rectangles(self.question)
        self.literals: dict[tuple[int, int], int] = {}  # for a position and a value

    def rule_out(self, point: Point, cost: Cost) -> None:
        """Require any solution at this point to cost less than this, from now on."""
        is_at_point = [self.has_value(position, value) for position, value in enumerate(point)]
        if self.model.point_fixes_cost or self.model.needs_refining:  # `scaled` cannot tell more
            clause = self.question.proto.constraints.add().bool_or
            clause.literals.extend([~literal for literal in is_at_point])
        else:
            scaled = self.model.objective.scaled
            add_within(self.question, scaled, [INT_MIN, cost.scaled - 1], is_at_point)

    def has_value(self, position: int, value: int) -> int:
        """Return a literal that is true exactly where that decision has that value."""
        if (position, value) not in self.literals:
            decision = self.model.decisions[position]
            if decision.is_variable and decision.bounds(self.question) == (0, 1):
                [index] = decision.variables
                literal = index if value else ~index
            else:
                literal = equals(self.question, self.model.expressions[position], value).index
            self.literals[position, value] = literal
        return self.literals[position, value]
