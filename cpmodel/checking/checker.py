"""check_model(): try a model against a reference, and say what is wrong in modelling terms.

First `prepare` samples the reference, once for any number of models. Then `ModelCheck.run` gathers
evidence against the model, instance by instance. Last, that is put into words, or if there is
none, the message says what the pass rests on.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from time import perf_counter

import cpmodel.cp  # noqa: F401 (it loads OR-Tools safely, before the modules below ask for it)
from cpmodel.checking.intake.advice import BuildMistake
from cpmodel.checking.intake.building import Build, Instance, TimeGuard, file_of, run_build
from cpmodel.checking.intake.hints import compared_by_python, missing_constraint
from cpmodel.checking.intake.meaning import Meaning, MeaningFails
from cpmodel.checking.intake.recording import LineRecorder
from cpmodel.checking.model.built_model import BuiltModel
from cpmodel.checking.model.diagnosis import Diagnosis, Finding, Mistake
from cpmodel.checking.model.questions import OutOfTime
from cpmodel.checking.model.source_lines import quote, quote_origin
from cpmodel.checking.problem import Problem, prepare
from cpmodel.checking.verdicts import cost_comparison, optimum_check
from cpmodel.checking.verdicts.evidence import Evidence, TooLoose, TooTight, WrongChoice
from cpmodel.checking.verdicts.instance_check import History, InstanceCheck
from cpmodel.checking.verdicts.objective_check import is_in_the_same_direction, wrong_objective
from cpmodel.checking.verdicts.reference_sample import ReferenceFault, ReferenceSample
from cpmodel.checking.verdicts.unjudged import illegal_optimum, overflows_meaning
from cpmodel.checking.wording.grounds import grounds_for_a_pass
from cpmodel.checking.wording.idle_rules import remark_on_idle_rules
from cpmodel.checking.wording.messages import ONE_MODEL, REPLACED_OBJECTIVE, with_remark
from cpmodel.solving.solve import as_seconds

__all__ = ["Problem", "check_model", "diagnose", "prepare"]

# A model may have several of these, each with a cause of its own. Any other is reported once.
REPEATABLE = (Mistake.TOO_LOOSE, Mistake.TOO_TIGHT, Mistake.CUTS_OFF_GRIDS)


def check_model(
    build: Build,
    time_limit: float | None = 20,
    reference: Build | None = None,
    instances: Iterable[Instance] | None = None,
    keep: str = "all",
    meaning: Build | None = None,
) -> Diagnosis:
    """Check that a CP-SAT model has the same solutions and objective as a reference.

    Args:
        build: A function `(*instance) -> (model, decisions)`. The decisions are integer
            expressions that mean the same as the reference's, in lists, arrays or dicts.
            The model may have any other variables.
        time_limit: Seconds for each question put to the model.
        reference: A function like `build`, taken to be right. By default, Target Sudoku.
            A rule that it names with `.with_name(...)` is named in the messages. If it is `build`
            itself, the message names each of its rules that rules nothing out.
        instances: Tuples of arguments. With none, the problem is a Sudoku variant: the arguments
            are `(puzzle, weights)`, and the decisions are the 81 digits.
        keep: "all" wants every legal solution. "optimum" lets the model cut some off, as breaking
            symmetry does, so long as a best one stays and its objective leads to one.
        meaning: A function `(model, decisions, *instance)` that returns what matters in a
            solution, as integer expressions. It may add variables and constraints. It is applied
            to both models, and what it returns is compared in place of the decisions.

    Returns:
        A Diagnosis, which is true if the model passed, and prints as feedback.

    Raises:
        InputError: For a fault of the reference, the instances or another argument.
            An error in `build` is not caught, unless it is a modelling mistake with advice.

    >>> from ortools.sat.python.cp_model import CpModel
    >>> def pair(total, spare=0):
    ...     model = CpModel()
    ...     x, y = model.new_int_var(0, 2, "x"), model.new_int_var(0, 2, "y")
    ...     model.add(x + y <= total + spare).with_name("the total")
    ...     return model, [x, y]
    >>> check_model(lambda total: pair(total, spare=1), reference=pair, instances=[(3,)])
    Too loose: the model allows x=2, y=2, which breaks the rule "the total". A constraint is \
missing, or too weak.
        The instance: build(3)
    """
    seconds = as_seconds(time_limit)
    problem = prepare(reference, instances, keep, seconds, meaning)
    return diagnose(build, problem, seconds, is_reference=build is reference)


def diagnose(
    build: Build,
    problem: Problem,
    seconds: float,
    time_guard: TimeGuard = nullcontext,
    is_reference: bool = False,
) -> Diagnosis:
    """Check one model against a prepared problem.

    It raises ReferenceFault if the model brings out a fault of the reference.
    """
    check = ModelCheck(build, problem, seconds, time_guard)
    findings = check.findings()
    if findings:
        first = findings[0]
        spent = check.spent if first.mistake == Mistake.TOO_SLOW else None
        return Diagnosis(first.mistake, first.message, first.example, findings, seconds=spent)

    checks = check.instance_checks
    has_a_gap = any(overflows_meaning(done.student.built) for done in checks)
    message = grounds_for_a_pass(checks, has_a_gap)
    proved = all(done.is_proof for done in checks) and not has_a_gap
    if is_reference:
        message += remark_on_idle_rules(problem.samples)
    return Diagnosis(None, message, proved=proved, seconds=check.spent)


class ModelCheck:
    """The check of one model on every instance."""

    def __init__(self, build: Build, problem: Problem, seconds: float, guard: TimeGuard) -> None:
        self.build = build
        self.problem = problem
        self.time_limit = seconds
        self.time_guard = guard
        self.reference_history = History()
        self.student_history = History()
        self.instance_checks: list[InstanceCheck] = []
        self.evidence: list[tuple[InstanceCheck, Evidence]] = []
        self.in_hand = problem.samples[0]  # the instance that is being worked on
        self.spent = 0.0  # seconds, to build and to solve

        # `build` may call the reference's code, through an object of the instance. A student must
        # not see those lines, unless the two functions are in one file anyway.
        is_one_file = file_of(build) == problem.reference_file
        self.recorder = LineRecorder(hidden_file="" if is_one_file else problem.reference_file)

    def findings(self) -> tuple[Finding, ...]:
        """Run the check, and return its findings in the order of `Mistake`."""
        try:
            self.run()
            findings = self.worded_evidence()
        except BuildMistake as mistake:
            messages = self.problem.messages(self.in_hand)
            findings = [*self.worded_evidence(), messages.mistake_in_build(mistake)]
        except OutOfTime:
            messages = self.problem.messages(self.in_hand)
            findings = self.worded_evidence() or [messages.too_slow(self.time_limit)]

        findings = self.problem.messages.without_echoes(findings)
        order = [mistake.value for mistake in Mistake]
        findings.sort(key=lambda finding: order.index(finding.mistake))
        if findings and self.recorder.has_seen_an_old_model:
            findings[0] = with_remark(findings[0], ONE_MODEL)
        return tuple(findings)

    # Gathering the evidence.

    def run(self) -> None:
        """Gather the evidence on every instance.

        Solving comes last, since it may be slow, and a wrong model should be told so at once.
        """
        for sample in self.problem.samples:
            self.in_hand = sample
            check = InstanceCheck(sample, self.built(sample), self.problem.keeps_all)
            self.instance_checks.append(check)
            check.gather_points(self.reference_history, self.student_history)
            self.judge_points(check)

        # Under keep="optimum", the objective has not been judged yet, so the check must go on.
        if self.problem.keeps_all and self.has_a_mistake():
            return
        solved = [check for check in self.instance_checks if check.sample.has_optimum]
        for check in solved:
            self.in_hand = check.sample
            self.judge_optimum(check)
        self.take_a_last_look(solved)

    def take_a_last_look(self, solved: list[InstanceCheck]) -> None:
        """Look for the two mistakes that show only after every instance has been solved."""
        if not self.problem.keeps_all:
            for check in optimum_check.on_the_same_scale(solved):
                self.add_evidence(check, optimum_check.undercharged_point(check))
        for check in solved:
            if not self.has_a_mistake():
                self.in_hand = check.sample
                self.add_evidence(check, illegal_optimum(check))

    def built(self, sample: ReferenceSample) -> BuiltModel:
        """Return the student's model for this instance, with the reference's `meaning` applied."""
        instance, reference = sample.instance, sample.reference
        try:
            with self.timed():
                model = run_build(
                    self.build, instance, self.time_limit, self.time_guard, self.recorder, reference
                )
        except Exception as error:
            # An IndexError may come on just one instance, which the student has never seen.
            for line in self.problem.messages(sample).instance_lines:
                error.add_note(line)
            if self.recorder.has_seen_an_old_model:
                error.add_note(ONE_MODEL)
            raise
        meaning = self.problem.meaning
        if meaning is None:
            return model
        try:
            return Meaning(meaning, instance, self.time_guard).applied_to_student(model, reference)
        except MeaningFails as failure:
            # A student may read this, so it leaves out the error's text and the reference's file.
            message = f"the reference's meaning fails on this model's decisions: {failure.outline}"
            raise ReferenceFault(message) from failure

    def judge_points(self, check: InstanceCheck) -> None:
        """Gather evidence from the points tried so far. It may be called again after more."""
        self.add_evidence(check, check.wrong_rules(self.reference_history, self.student_history))
        if self.problem.keeps_all:
            self.add_evidence(check, wrong_objective(check))

    def judge_optimum(self, check: InstanceCheck) -> None:
        """Gather the evidence that needs the best solutions of both models."""
        if not check.is_proof:  # two complete lists already hold both models' answers
            with self.timed():
                best_point = check.student.built.best_point()
            both_best = [best_point, check.sample.best_point]
            check.try_best_points(point for point in both_best if point is not None)
            if best_point is not None and not self.problem.keeps_all:
                optimum_check.sample_ties(check, best_point)
            self.judge_points(check)
        if not self.problem.keeps_all:
            self.add_evidence(check, optimum_check.lost_optimum(check))
            self.add_evidence(check, optimum_check.wrong_optimum(check))

    def add_evidence(self, check: InstanceCheck, evidence: Iterable[Evidence]) -> None:
        for item in evidence:
            self.evidence.append((check, item))

    def has_a_mistake(self) -> bool:
        """Return whether any evidence so far is a mistake.

        Not all of it is: a constant in the objective is a mistake only in Sudoku.
        """
        return any(self.worded(check, item) for check, item in self.evidence)

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Add the time of a block to `spent`, which leaves out the checker's own questions."""
        started = perf_counter()
        try:
            yield
        finally:
            self.spent += perf_counter() - started

    # Putting it into words.

    def worded_evidence(self) -> list[Finding]:
        """Return the findings on rules, and then the others, which may only follow from those."""
        findings = self.findings_on_rules()
        has_wrong_rules = bool(findings)
        for check, evidence in self.evidence:
            if isinstance(evidence, TooLoose | TooTight):
                continue
            finding = self.worded(check, self.reconsidered(evidence, check, has_wrong_rules))
            if finding is None or not is_new(finding, findings):
                continue
            finding = self.with_replaced_objective(finding, check)
            if has_wrong_rules and finding.mistake == Mistake.WRONG_OBJECTIVE:
                finding = with_remark(finding, "This may be caused by the mistake above.")
            findings.append(finding)
        return findings

    def findings_on_rules(self) -> list[Finding]:
        """Return the findings on rules. A name may come again, for another cause."""
        findings: list[Finding] = []
        for check, evidence in self.evidence:
            finding = self.worded(check, evidence)
            if finding is None or not isinstance(evidence, TooLoose | TooTight):
                continue
            if not findings:
                findings.append(self.with_likely_cause(finding, check))
            elif finding.mistake in REPEATABLE or is_new(finding, findings):
                findings.append(finding)
        return findings

    def worded(self, check: InstanceCheck, evidence: Evidence) -> Finding | None:
        return self.problem.messages(check.sample).finding(evidence, check.student.built)

    def reconsidered(
        self, evidence: Evidence, check: InstanceCheck, has_wrong_rules: bool
    ) -> Evidence:
        """Return the evidence, without blaming the direction if that may be chance.

        On a tiny instance, other mistakes may rank the points backwards. So the direction is not
        blamed if the model ranks them forwards on another instance. Nor is it blamed if the rules
        are wrong and the model has the reference's direction.
        """
        if not (isinstance(evidence, WrongChoice) and evidence.is_reversed):
            return evidence
        if self.ranks_forwards or (has_wrong_rules and is_in_the_same_direction(check)):
            return replace(evidence, is_reversed=False)
        return evidence

    @cached_property
    def ranks_forwards(self) -> bool:
        """Return whether the model ranks the solutions in the right order on some instance."""
        checks = self.instance_checks
        return any(cost_comparison.ranks_forwards(check.shared_points()) for check in checks)

    def with_likely_cause(self, finding: Finding, check: InstanceCheck) -> Finding:
        """Add a hint at a likely cause. To find one, `build` is run once more."""
        with self.time_guard():
            hint = compared_by_python(self.build, check.sample.instance)
        hint = hint or missing_constraint(check.student.rules)
        return finding if hint is None else with_remark(finding, hint.advice, [quote(hint.line)])

    def with_replaced_objective(self, finding: Finding, check: InstanceCheck) -> Finding:
        """Add a remark to a finding on the objective, if `build` set more than one."""
        objectives = check.student.built.origins.objectives
        is_on_the_objective = finding.mistake not in REPEATABLE
        if len(objectives) < 2 or not is_on_the_objective or self.recorder.has_seen_an_old_model:
            return finding
        quotes = [*quote_origin(objectives[-2]), *quote_origin(objectives[-1])]
        return with_remark(finding, REPLACED_OBJECTIVE, list(dict.fromkeys(quotes)))


def is_new(finding: Finding, earlier: list[Finding]) -> bool:
    return all(finding.mistake != known.mistake for known in earlier)
