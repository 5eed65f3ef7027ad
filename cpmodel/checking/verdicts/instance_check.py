"""A comparison of the points that a model and the reference allow, on one instance.

`gather_points` lists the points of both models, or else samples them, and tries each in both.
`wrong_rules` then takes the points that only one allows, and finds why the other refuses them.
Those that both allow go on to objective_check.py, or to optimum_check.py.

Evidence is yielded as it is found, so that a time-out loses none that came before it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random

from cpmodel.checking.model.built_model import BuiltModel, Point
from cpmodel.checking.points.breaking import Coverage, RuleBreaker
from cpmodel.checking.points.conflicts import Conflict, ConflictFinder, with_narrow_ranges
from cpmodel.checking.points.listing import list_points
from cpmodel.checking.points.sampling import extreme_solutions, random_solutions
from cpmodel.checking.verdicts.evidence import Evidence, SharedPoint, TooLoose, TooTight
from cpmodel.checking.verdicts.known_costs import KnownCosts
from cpmodel.checking.verdicts.reference_sample import ReferenceSample

MOST_FROM_A_LIST = 200  # of the reference's points to try, if the model's cannot be listed
SPARE_POINTS = 50  # a model with twice the reference's points, and these, is not listed to the end
MOST_ILLEGAL = 3  # points to try from such a list, that the reference's list lacks
OF_EACH_SORT = 10  # refused points to explain: the simplest, the latest, and random ones


@dataclass
class History:
    """The facts about one of the two models that are carried from instance to instance."""

    conflicts: ConflictFinder = field(default_factory=ConflictFinder)
    attacked: set[str] = field(default_factory=set)  # the text of rules that we tried to break


class InstanceCheck:
    """The check of one instance, between the `reference` and the `student`'s model."""

    def __init__(self, sample: ReferenceSample, model: BuiltModel, keeps_all: bool) -> None:
        self.sample = sample
        self.keeps_all = keeps_all
        self.reference = KnownCosts(
            sample.reference,
            is_reference=True,
            costs=dict(sample.costs),
            is_complete=sample.is_complete,
        )
        self.student = KnownCosts(model)
        self.points: dict[Point, None] = {}  # those tried in both, in order
        self.coverage = Coverage()
        self.random = Random(1)

    @property
    def is_proof(self) -> bool:
        """Return whether both lists are complete, so that every point was compared."""
        return self.reference.is_complete and self.student.is_complete

    def try_points(self, points: Iterable[Point]) -> None:
        """Find out what each model says of each point. Nothing is judged yet."""
        for point in points:
            self.reference.cost_at(point)
            self.student.cost_at(point)
            self.points[point] = None

    def try_best_points(self, points: Iterable[Point]) -> None:
        """Try points with their costs proved, since a verdict on the optimum rests on them."""
        for point in points:
            self.try_points([point])
            self.reference.prove_cost_at(point)
            self.student.prove_cost_at(point)

    def shared_points(self) -> list[SharedPoint]:
        """Return the points whose costs can be compared, since both are known to be the least."""
        allowed = self.allowed_by_both()
        return [point for point in allowed if point.expected.is_least and point.actual.is_least]

    def allowed_by_both(self) -> list[SharedPoint]:
        """Return the points that both allow. It is not cached, as `confirm` may correct a cost."""
        shared = []
        for point in self.points:
            expected = self.reference.cost_at(point)
            actual = self.student.cost_at(point)
            if expected is not None and actual is not None:
                shared.append(SharedPoint(point, expected, actual))
        return shared

    def points_only_in(self, allowing: KnownCosts, refusing: KnownCosts) -> list[Point]:
        allowed = [point for point in self.points if allowing.cost_at(point) is not None]
        return [point for point in allowed if refusing.cost_at(point) is None]

    def confirm(self, points: Iterable[Point]) -> bool:
        """Solve each point again in both models, and return whether every belief stands."""
        sides = (self.reference, self.student)
        results = [side.confirm(point) for point in points for side in sides]
        return all(results)

    # Which points to try.

    def gather_points(self, reference_history: History, student_history: History) -> None:
        """Try every point of both models if they are few, and otherwise try samples.

        The samples have three sources, each of which catches what the others miss: the reference's
        solutions, the student's, and broken rules.
        """
        if self.sample.is_complete and self.try_every_point():
            return
        self.try_legal_points()
        plan = self.sample.plan
        if plan.breaking_effort:
            self.sample_model(self.student.built, plan.random_points // 2)
            self.break_rules(reference_history, attacked=self.reference, obeyed=self.student)
            if self.keeps_all:
                self.break_rules(student_history, attacked=self.student, obeyed=self.reference)

    def try_every_point(self) -> bool:
        """List and try the student's points. Return False if they cannot be listed."""
        legal = self.sample.costs
        listed = list_points(self.student.built, 2 * len(legal) + SPARE_POINTS, likely=legal)
        if not listed.is_complete:
            illegal = [point for point in listed.costs if point not in legal]
            self.try_points(illegal[:MOST_ILLEGAL])
            return False
        self.student.costs.update(listed.costs)
        self.student.is_complete = True
        self.try_points([*legal, *listed.costs])
        return True

    def try_legal_points(self) -> None:
        """Try the best and the worst, which a tight bound cuts off first, and some others."""
        legal = self.sample.costs
        ranked = sorted(legal, key=legal.__getitem__)
        self.try_points(ranked[:1] + ranked[-1:])
        self.try_points(self.random.sample(ranked, min(len(ranked), MOST_FROM_A_LIST)))

    def sample_model(self, part: BuiltModel, count: int) -> None:
        """Try samples of `part`, which is the model or a copy with only some of its solutions."""
        solutions = [
            *random_solutions(part, count, self.random),
            *extreme_solutions(part, self.sample.plan.extreme_points // 2, self.random),
        ]
        self.try_points(map(self.student.learn_from, solutions))

    def break_rules(self, history: History, attacked: KnownCosts, obeyed: KnownCosts) -> None:
        """Try solutions of one model that break rules of the other, whose history this is."""
        plan = self.sample.plan
        targets = attacked.rules.all
        if plan.skips_known_rules:
            targets = [rule for rule in targets if rule.text not in history.attacked]
        else:
            history.attacked.update(rule.text for rule in targets)
        breaker = RuleBreaker(
            obeyed.rules, attacked.rules, targets, plan.breaking_effort, self.random, self.coverage
        )
        self.try_points(map(obeyed.learn_from, breaker.solutions(plan.indirect_rules)))

    # Points that only one of the two allows.

    def wrong_rules(
        self, reference_history: History, student_history: History
    ) -> Iterator[Evidence]:
        """Yield the evidence that the model is too tight or too loose."""
        if self.keeps_all:
            for conflict in self.conflicts(self.reference, self.student, student_history.conflicts):
                solution = self.reference.solution_at(conflict.point)
                conflict = with_narrow_ranges(self.student.rules, conflict, solution)
                yield TooTight(conflict, solution, self.counts_from_0(conflict))
        for conflict in self.conflicts(self.student, self.reference, reference_history.conflicts):
            yield TooLoose(conflict, self.student.solution_at(conflict.point))

    def conflicts(
        self, allowing: KnownCosts, refusing: KnownCosts, finder: ConflictFinder
    ) -> Iterator[Conflict]:
        """Yield the conflicts of the points that one side refuses.

        A refusal is confirmed only if it has a new cause, and is dropped if it does not stand.
        """
        for point in self.worth_explaining(self.points_only_in(allowing, refusing)):
            if finder.has_a_new_cause(refusing.rules, point):
                self.confirm([point])
                if refusing.cost_at(point) is None:
                    yield from finder.new_conflicts(refusing.rules, point)

    def worth_explaining(self, points: list[Point]) -> list[Point]:
        """Choose the points to explain: the simplest, the latest, and some of the rest.

        The simplest make readable examples, and the latest were aimed at particular rules.
        """
        simplest = sorted(points, key=lambda point: sum(map(abs, point)))[:OF_EACH_SORT]
        latest = points[-OF_EACH_SORT:]
        others = self.random.sample(points, min(len(points), OF_EACH_SORT))
        return list(dict.fromkeys(simplest + latest + others))

    def counts_from_0(self, conflict: Conflict) -> bool:
        """Return whether the model allows this legal point with 1 taken off each value."""
        if not conflict.domain:
            return False
        lowered = tuple(value - 1 for value in conflict.point)
        return self.reference.cost_at(lowered) is None and self.student.cost_at(lowered) is not None
