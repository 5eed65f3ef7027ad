"""The reference's sample of one instance: some or all of its legal points, with their costs.

That is worked out once, however many models are checked.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from ortools.sat.python.cp_model import CpSolver

from cpmodel.checking.intake.advice import BuildMistake
from cpmodel.checking.intake.building import Build, Instance, TimeGuard, run_build
from cpmodel.checking.intake.meaning import Meaning, MeaningFails
from cpmodel.checking.intake.recording import LineRecorder
from cpmodel.checking.model.built_model import BuiltModel, Point
from cpmodel.checking.model.costs import Cost
from cpmodel.checking.model.questions import OutOfTime, solve_fully
from cpmodel.checking.points import listing
from cpmodel.checking.points.sampling import extreme_solutions, random_solutions, try_to_minimise
from cpmodel.errors import InputError
from cpmodel.system.tracebacks import describe_error

REFERENCE_SECONDS = 20  # at least, for its code or a question: a short limit is for the model
OPTIMUM_EFFORT = 0.5  # to look for the best and the worst, where no proof is needed


class ReferenceFault(InputError):
    """A fault of the reference, because of which the model gets no verdict."""


class ReferenceTooSlow(ReferenceFault):
    def __init__(self, task: str, seconds: float) -> None:
        super().__init__(f"the reference takes over {seconds:g} s on {task}: make it smaller")


@dataclass(frozen=True)
class SearchPlan:
    """The effort for one instance. The model gets half as many samples as the reference."""

    random_points: int
    extreme_points: int = 0
    seeks_best_and_worst: bool = False
    breaking_effort: float = 0  # for each question. With none, the model is not searched at all
    indirect_rules: int = 0  # how many of them to break
    solves: bool = False  # the models are solved, and their points listed if they are few
    skips_known_rules: bool = False  # those that an earlier instance had, to the letter


@dataclass(frozen=True)
class ReferenceSample:
    """The reference's points on one instance. All checks share it, so none may change it."""

    instance: Instance
    plan: SearchPlan
    reference: BuiltModel
    costs: dict[Point, Cost]  # of some legal points
    is_complete: bool  # those are all there are
    has_optimum: bool  # a best one is among them, if there is any

    @property
    def best_point(self) -> Point | None:
        """Return the best point in `costs`. Among equals, prefer one whose cost is proved."""
        costs = self.costs
        return min(
            costs, key=lambda point: (costs[point].value, not costs[point].is_least), default=None
        )


@dataclass(frozen=True)
class ReferenceSampler:
    """The teacher's functions, and the limits under which they are run."""

    build: Build
    meaning: Build | None
    time_limit: float
    time_guard: TimeGuard

    def sample(self, instance: Instance, plan: SearchPlan, name: str) -> ReferenceSample:
        """Sample one instance. It may raise ReferenceFault, which calls the instance `name`."""
        reference = self.built(instance, name)
        try:
            return sample_of(reference, instance, plan)
        except OutOfTime:
            raise ReferenceTooSlow(name, self.time_limit) from None

    def built(self, instance: Instance, name: str) -> BuiltModel:
        """Return the reference's model. Any error here becomes a ReferenceFault."""
        try:
            model = run_build(
                self.build, instance, self.time_limit, self.time_guard, LineRecorder()
            )
            if self.meaning is None:
                return model
            return Meaning(self.meaning, instance, self.time_guard).applied_to(model)
        except BuildMistake as mistake:
            raise ReferenceFault(f"the reference is at fault, on {name}: {mistake}") from mistake
        except MeaningFails as failure:
            raise ReferenceFault(f"the reference's meaning fails on {name}: {failure}") from failure
        except Exception as error:
            cause = describe_error(error)
            raise ReferenceFault(f"the reference fails on {name}: {cause}") from error


def sample_of(reference: BuiltModel, instance: Instance, plan: SearchPlan) -> ReferenceSample:
    """Return all the legal points if they are few, or else some varied ones and a best one."""
    if plan.solves:
        costs, is_complete = listing.list_points(reference, listing.MOST_LISTED)
        if is_complete:
            return ReferenceSample(instance, plan, reference, costs, is_complete, has_optimum=True)

    costs = costs_of(reference, varied_solutions(reference, plan))
    has_optimum = False
    if plan.solves:
        try:
            best = reference.best_solution()
        except OutOfTime:
            pass  # the samples can still be compared
        else:
            has_optimum = True
            if best is not None:
                costs[reference.read_point(best)] = reference.read_cost(best)
    if not costs and not has_optimum:
        costs = costs_of(reference, [solve_fully(reference.constraints, reference.time_limit)])

    is_complete = not costs  # even a full solve found nothing
    return ReferenceSample(instance, plan, reference, costs, is_complete, has_optimum)


def varied_solutions(reference: BuiltModel, plan: SearchPlan) -> Iterable[CpSolver | None]:
    random = Random(0)
    yield from random_solutions(reference, plan.random_points, random)
    yield from extreme_solutions(reference, plan.extreme_points, random)
    yield from best_and_worst(reference, plan)


def best_and_worst(reference: BuiltModel, plan: SearchPlan) -> Iterable[CpSolver | None]:
    """Yield the best and the worst solution, which a tight bound on the objective cuts off."""
    if plan.seeks_best_and_worst:
        for objective in (reference.objective, reference.objective.reversed()):
            yield try_to_minimise(reference, objective.scaled, OPTIMUM_EFFORT).solution


def costs_of(model: BuiltModel, solutions: Iterable[CpSolver | None]) -> dict[Point, Cost]:
    """Return the point of each solution, with its cost. None stands for a search that failed."""
    costs = {}
    for solution in solutions:
        if solution is not None:
            point = model.read_point(solution)
            if point not in costs:
                costs[point] = model.least_cost_like(solution)
    return costs
