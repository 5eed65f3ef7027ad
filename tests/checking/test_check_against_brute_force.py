"""On tiny random problems, the verdict is the one that plain Python reaches by brute force.

For the counts, use -s. EXHAUSTIVE=1 tries many more.
"""

from collections import Counter
from itertools import product
from random import Random

import pytest
from ortools.sat.python.cp_model import CpModel
from ortools.sat.python.cp_model_helper import ConstraintProto
from problems import EXHAUSTIVE
from random_problems import KINDS, random_constraint, random_problem, rewritten, with_a_change

import cpmodel
from cpmodel.checking.model.decomposition import decompose_reservoirs
from cpmodel.checking.points import listing
from cpmodel.checking.points.negation import Negator
from cpmodel.cp import new_solver
from cpmodel.system.workers import Crash, Worker

CASES = 1000 if EXHAUSTIVE else 30


def is_right(expected, actual, keep):
    """The manual's definition, on the exact costs of all points."""
    if not actual or not actual.keys() <= expected.keys():
        return False
    optimum, least = min(expected.values()), min(actual.values())
    if keep == "optimum":
        return all(expected[point] == optimum for point in actual if actual[point] == least)
    if actual.keys() != expected.keys():
        return False
    spread, actual_spread = max(expected.values()) - optimum, max(actual.values()) - least
    if (spread == 0) != (actual_spread == 0):
        return False
    return all(
        (actual[point] - least) * spread == (expected[point] - optimum) * actual_spread
        for point in actual
    )


def fits(example, points):
    """Whether some point has the example's values."""
    return any(all(e in (None, value) for e, value in zip(example, point)) for point in points)


def is_real(finding, expected, actual, keep):
    """Whether a counter-example is one."""
    if finding.mistake in ("too loose", "illegal value"):
        return fits(finding.example, actual) and not fits(finding.example, expected)
    if finding.mistake == "too tight" and finding.example:
        return fits(finding.example, expected) and not fits(finding.example, actual)
    if finding.mistake == "too tight":
        return not actual
    return not is_right(expected, actual, keep)


def outcome(seed, keep):
    random = Random(seed)
    reference = random_problem(random)
    changed = with_a_change(reference, random) if random.random() < 0.7 else reference
    model = rewritten(changed, random)
    expected, actual = reference.costs(), model.costs()
    diagnosis = cpmodel.check_model(model.build, 60, reference.build, [()], keep)

    if not all(is_real(finding, expected, actual, keep) for finding in diagnosis.findings):
        return "false example"
    if is_right(expected, actual, keep):
        if not diagnosis:
            return "false accusation"
        return "right, proved" if diagnosis.proved else "right, sampled"
    if not diagnosis:
        return "wrong, caught"
    return "false proof" if diagnosis.proved else "wrong, missed"


def outcome_or_crash(worker, seed, keep):
    """In a worker, since CP-SAT takes its process down on about one problem in a thousand."""
    try:
        return worker.call(outcome_by_its_method, seed, keep)
    except Crash as crash:
        if "stopped by signal" not in str(crash):
            raise
        return "CP-SAT crashed"


def outcome_by_its_method(seed, keep):
    with pytest.MonkeyPatch.context() as monkeypatch:
        if "sampling" in seed:  # as if the instances were too large to list
            monkeypatch.setattr(listing, "MOST_LISTED", 0)
        return outcome(seed, keep)


@pytest.mark.parametrize("keep", ["all", "optimum"])
@pytest.mark.parametrize("method", ["listing", pytest.param("sampling", marks=pytest.mark.slow)])
def test_no_false_accusation_and_no_false_proof(method, keep):
    count = CASES
    if method == "sampling":
        count //= 5
    seeds = [f"{method} {keep} {number}" for number in range(count)]
    with Worker() as worker:
        outcomes = {seed: outcome_or_crash(worker, seed, keep) for seed in seeds}
    print(f"\nby {method}, keeping {keep}: {dict(Counter(outcomes.values()))}")
    assert {seed: text for seed, text in outcomes.items() if text.startswith("false")} == {}
    assert Counter(outcomes.values())["CP-SAT crashed"] <= count // 200
    assert "wrong, caught" in outcomes.values()
    assert method == "sampling" or "wrong, missed" not in outcomes.values()


@pytest.mark.parametrize("seed", ["sampling all 3", "listing all 99", "listing all 143"])
def test_the_verdict_is_right_where_cp_sat_itself_goes_wrong(seed):
    """It refuses a legal point of the first, with rectangles, and aborts on the reservoirs."""
    assert outcome_by_its_method(seed, "all").startswith(("right", "wrong, caught"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_negation_allows_just_what_the_constraint_does_not(kind):
    random = Random(kind)
    domains = [range(-1, 3)] * 4 + [range(2)] * 3
    for _ in range(20 if EXHAUSTIVE else 2):
        constraint = random_constraint(random, kind)
        source = CpModel()
        variables = [source.new_int_var(values[0], values[-1], "") for values in domains]
        constraint.add_to(source, variables)
        last = len(source.proto.constraints) - 1
        decompose_reservoirs(source)
        negated = source.clone()
        negated.proto.constraints[last].copy_from(ConstraintProto())
        negated.add_bool_or(Negator(negated, source).literals_that_break(last))

        assignments = list(product(*domains))
        random.shuffle(assignments)
        allowed = [values for values in assignments if constraint.allows(values)]
        refused = [values for values in assignments if not constraint.allows(values)]
        assert not has_a_solution_among(negated, variables, allowed)
        assert all(has_a_solution_among(negated, variables, [values]) for values in refused[:8])


def has_a_solution_among(model, variables, assignments):
    question = model.clone()
    question.add_allowed_assignments(variables, assignments)
    solver = new_solver({"num_workers": 1})
    return solver.status_name(solver.solve(question)) == "OPTIMAL"
