"""A store of the costs of one model's points on one instance, so that none is solved twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from ortools.sat.python.cp_model import CpSolver

from cpmodel.checking.model.built_model import BuiltModel, Point
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.questions import OutOfTime
from cpmodel.checking.model.rules import RuleSet
from cpmodel.checking.verdicts.reference_sample import ReferenceTooSlow


@dataclass
class KnownCosts:
    """The costs of one side of an instance's check. They are beliefs until `confirm` tests them."""

    built: BuiltModel
    is_reference: bool = False  # so a time-out is the teacher's to mend
    costs: dict[Point, Cost | None] = field(default_factory=dict)  # None where it is refused
    is_complete: bool = False  # any other point is refused

    # The points that were fixed and solved twice. Each that is allowed has the decisions of its
    # solution, as `build` returned them.
    confirmed: dict[Point, Point | None] = field(default_factory=dict)

    @cached_property
    def rules(self) -> RuleSet:
        return RuleSet(self.built)

    def cost_at(self, point: Point) -> Cost | None:
        if point not in self.costs and not self.is_complete:
            with self.blame_for_time():
                self.costs[point] = self.built.quick_cost_at(point)
        return self.costs.get(point)

    def learn_from(self, solution: CpSolver) -> Point:
        """Take in a solution that some search found, and return its point."""
        point = self.built.read_point(solution)
        if self.costs.get(point) is None:
            with self.blame_for_time():
                self.costs[point] = self.built.least_cost_like(solution)
            self.is_complete = False  # a list that lacked this point was not complete after all
        return point

    def prove_cost_at(self, point: Point) -> None:
        """Find the least cost of a point that matters, however long the proof takes."""
        cost = self.cost_at(point)
        if cost is not None and not cost.is_least:
            with self.blame_for_time():
                self.costs[point] = self.built.cost_at(point) or cost

    def confirm(self, point: Point) -> bool:
        """Fix the point, solve it twice, and correct what was believed of it.

        Returns whether the belief stands. Only a solution can overturn one, by showing that the
        point is allowed, or is cheaper. A solution that was seen earlier cannot be denied.
        """
        if point in self.confirmed:
            return True
        believed = self.cost_at(point)
        with self.blame_for_time():
            solution = self.built.confirmed_solution_at(point)
        if solution is None:
            self.confirmed[point] = None
            return True

        self.confirmed[point] = self.built.read_returned(solution)
        cost = self.built.read_cost(solution)
        if believed is not None and not believed.exceeds(cost):
            return True
        self.costs[point] = cost
        self.is_complete = False
        return False

    def solution_at(self, point: Point) -> Point:
        """Return the decisions to show for a point that the model allows."""
        self.confirm(point)
        solution = self.confirmed[point]
        if solution is None:
            raise RuntimeError(f"CP-SAT found a solution at {point}, and then denied it")
        return solution

    @contextmanager
    def blame_for_time(self) -> Iterator[None]:
        """Raise ReferenceTooSlow if the reference times out, so that no student is blamed."""
        try:
            yield
        except OutOfTime:
            if self.is_reference:
                raise ReferenceTooSlow("one solution", self.built.time_limit) from None
            raise
