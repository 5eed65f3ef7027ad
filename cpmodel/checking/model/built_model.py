"""A model as the checker holds it: its constraints, its decisions and its objective, kept apart.

The basic question about a model is `cost_at(point)`. Fix the decisions at the point, and solve
for the other variables. With no solution, the model *refuses* the point. Otherwise the point costs
the least that those variables can reach, since one such as a makespan may be forced only one way.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

from cpmodel.checking.model.costs import Cost, Objective, scale_for, scaled_up
from cpmodel.checking.model.decisions import Shape
from cpmodel.checking.model.linear import LinearSum, add_within, keep_within
from cpmodel.checking.model.questions import (
    FIRST_TURN_EFFORT,
    ScratchModel,
    copy_of,
    solve_fully,
    solve_twice,
    try_both_ways,
)
from cpmodel.checking.model.source_lines import Origins

Point = tuple[int, ...]  # a value for each decision, legal or not
FixedValues = dict[int, int]  # values for some of the decisions, by their positions

# After so many points whose least cost could not be proved, the others get only a token effort.
MOST_HARD_POINTS = 3
TOKEN_EFFORT = 0.01


@dataclass(frozen=True)
class BuiltModel:
    """The model that `build` made for one instance. It never changes: questions use copies."""

    constraints: CpModel  # with no objective, and nothing that steers a search
    objective: Objective
    origins: Origins  # of what `build` made. Anything past their end only defines variables
    shape: Shape
    returned: list[LinearSum]  # the decisions as `build` returned them
    decisions: list[LinearSum]  # as they are compared: the same, or what `meaning` made of them
    time_limit: float  # for each question
    before_meaning: "BuiltModel | None" = None  # if the problem has a `meaning`

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the constraints as text, since a CpModel cannot be pickled."""
        others = [getattr(self, field.name) for field in fields(self)[1:]]
        return from_text, (str(self.constraints.proto), *others)

    @cached_property
    def expressions(self) -> list[LinearExpr]:
        """Return the decisions in OR-Tools' own form, which serves for any copy of the model."""
        return [decision.in_model(self.constraints) for decision in self.decisions]

    @cached_property
    def returned_variables(self) -> frozenset[int]:
        """Return the variables that `build`'s decisions are made of. Any other is auxiliary."""
        return frozenset(index for total in self.returned for index in total.variables)

    @cached_property
    def scaled_cost(self) -> LinearExpr:
        return self.objective.scaled.in_model(self.constraints)

    @cached_property
    def minimising(self) -> CpModel:
        """Return the constraints, with the cost as their objective."""
        return with_objective(self.constraints, self.objective.scaled)

    @cached_property
    def point_fixes_cost(self) -> bool:
        """Return whether all the solutions at one point cost the same."""
        return self.objective.is_fixed_by(self.decisions)

    @property
    def needs_refining(self) -> bool:
        """Return whether a point's cost takes a second solve. See `refined`."""
        return self.objective.is_coarse and not self.point_fixes_cost

    def reversed(self) -> "BuiltModel":
        return replace(self, objective=self.objective.reversed())

    def only_at(self, cost: Cost) -> "BuiltModel":
        """Return a copy that has only the solutions with this cost."""
        constraints = copy_of(self.constraints)
        add_within(constraints, self.objective.scaled, [cost.scaled, cost.scaled])
        return replace(self, constraints=constraints)

    def with_fixed(self, model: CpModel, fixed: Iterable[tuple[int, int]]) -> CpModel:
        """Return a copy of `model`, a version of this one, with these decisions fixed."""
        question = copy_of(model)
        for position, value in fixed:
            add_within(question, self.decisions[position], [value, value])
        return question

    def cost_at(self, point: Point) -> Cost | None:
        """Return the least cost at the point, or None if the model refuses the point."""
        solution = solve_fully(self.question_at(point), self.time_limit)
        return self.cost_of_best(solution, point)

    def quick_cost_at(self, point: Point) -> Cost | None:
        """Return the cost as `cost_at` does, but give up a long proof: see `Cost.is_least`.

        A poor point can be far harder than the whole problem. To show that nine groups, all of
        different colours, need nine colours, CP-SAT may try every way to give them eight.
        """
        if self.point_fixes_cost:
            return self.cost_at(point)
        is_patient = len(self.hard_points) < MOST_HARD_POINTS
        effort = FIRST_TURN_EFFORT if is_patient else TOKEN_EFFORT
        solution, is_settled = try_both_ways(self.question_at(point), effort, self.time_limit)
        if is_settled:
            return self.cost_of_best(solution, point)

        self.hard_points.add(point)
        if solution is None:  # whether it is allowed must still be known
            solution = solve_fully(
                self.with_fixed(self.constraints, enumerate(point)), self.time_limit
            )
        if solution is None:
            return None
        return self.read_cost(solution)._replace(is_least=False)

    @cached_property
    def hard_points(self) -> set[Point]:
        """Return the points that `quick_cost_at` has given up on so far."""
        return set()

    def cost_of_best(self, solution: CpSolver | None, point: Point) -> Cost | None:
        """Return the cost that CP-SAT's proved answer to `question_at(point)` gives."""
        if solution is None:
            return None
        if self.needs_refining:
            solution = self.refined(solution, enumerate(point))
        return self.read_cost(solution)

    def least_cost_like(self, solution: CpSolver) -> Cost:
        """Return the least cost at this solution's point, where another may be cheaper."""
        cost = self.read_cost(solution)
        if self.point_fixes_cost:
            return cost
        least = self.quick_cost_at(self.read_point(solution))
        if least is None:
            return cost
        return min(cost, least)._replace(is_least=least.is_least)

    def confirmed_solution_at(self, point: Point) -> CpSolver | None:
        """Return the cheapest solution at the point, after a second opinion."""
        solutions = solve_twice(self.question_at(point), self.time_limit)
        if self.needs_refining:
            solutions = [self.refined(solution, enumerate(point)) for solution in solutions]
        return min(solutions, key=self.read_cost, default=None)

    def question_at(self, point: Point) -> CpModel:
        """Return the model with the point fixed, and with the objective only if that matters."""
        model = self.constraints if self.point_fixes_cost else self.minimising
        return self.with_fixed(model, enumerate(point))

    def best_solution(self) -> CpSolver | None:
        solver = solve_fully(self.minimising, self.time_limit)
        if solver is not None and self.objective.is_coarse:
            return self.refined(solver, fixed=[])
        return solver

    def best_point(self) -> Point | None:
        solver = self.best_solution()
        return None if solver is None else self.read_point(solver)

    def refined(self, solution: CpSolver, fixed: Iterable[tuple[int, int]]) -> CpSolver:
        """Return the cheapest solution with these fixed values, given the best by a coarse cost.

        That one shows how large the terms really are. With the ranges cut down to suit, there is
        room to scale the objective finely, and solve again.
        """
        question = self.with_fixed(self.constraints, fixed)
        for index, limit in self.objective.limits_around(self.read_terms(solution)).items():
            keep_within(question, index, limit)
        coefficients = self.objective.coefficients
        fine_cost = scaled_up(coefficients, scale_for(coefficients, question))
        finer = solve_fully(with_objective(question, fine_cost), self.time_limit)
        return min(solution, finer or solution, key=self.read_cost)

    # In these four, `solution` is a solver that holds one, or a callback that was given one.

    def read_point(self, solution: Any) -> Point:
        return tuple(map(solution.value, self.expressions))

    def read_returned(self, solution: Any) -> Point:
        return tuple(solution.value(total.in_model(self.constraints)) for total in self.returned)

    def read_cost(self, solution: Any) -> Cost:
        """Return a solution's cost. One with decimals is added up exactly, term by term."""
        scaled = solution.value(self.scaled_cost)
        if self.objective.is_whole:
            return Cost(scaled + self.objective.offset, 0, scaled)
        return self.objective.cost_of(self.read_terms(solution), scaled)

    def read_terms(self, solution: Any) -> dict[int, int]:
        """Return the value of each variable of the objective, by its index."""
        proto = self.constraints.proto
        indexes = self.objective.coefficients
        return {index: solution.value(IntVar(proto, index)) for index in indexes}


def with_objective(model: CpModel, cost: LinearSum) -> CpModel:
    """Return a copy that minimises this sum. The model must have no objective."""
    copy = copy_of(model)
    if cost.variables:
        copy.proto.objective.vars.extend(cost.variables)
        copy.proto.objective.coeffs.extend(cost.coefficients)
    return copy


def constraints_of(model: CpModel) -> CpModel:
    """Return a copy with only the variables and the constraints, which include any assumptions."""
    copy: Any = copy_of(model)
    for literal in model.proto.assumptions:
        copy.proto.constraints.add().bool_or.literals.append(literal)
    copy.clear_assumptions()
    copy.clear_objective()
    copy.clear_hints()
    copy.proto.search_strategy.clear()
    return copy  # type: ignore[no-any-return]


def from_text(text: str, *others: Any) -> BuiltModel:
    constraints = ScratchModel()
    constraints.proto.parse_text_format(text)
    return BuiltModel(constraints, *others)
