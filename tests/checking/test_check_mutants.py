"""check_model passes every right formulation, and fails every mutant that is not equivalent.

Which are equivalent is settled without the checker: a mutant's solutions are listed, and compared
with the problem's rules in plain Python. For all the counts, use -s and EXHAUSTIVE=1.
"""

from collections import Counter
from functools import cache
from itertools import islice

import pytest
from ortools.sat.python.cp_model import OPTIMAL, CpSolverSolutionCallback, LinearExpr
from problems import EXHAUSTIVE, TASKS, mutants, right, variant_booleans, variant_integers
from support import slow

from cpmodel.checking.checker import diagnose, prepare
from cpmodel.checking.points import listing
from cpmodel.cp import new_solver
from cpmodel.grid import EMPTY
from cpmodel.scoring import TARGET


@cache
def true_costs(name, number):
    task, instance = TASKS[name], TASKS[name].small[number]
    costs = {point: task.cost(point, *instance) for point in task.points(*instance)}
    return {point: cost for point, cost in costs.items() if cost is not None}


def model_costs(build, instance, legal):
    """The least cost of each point that the model allows. It stops at one that is not legal."""
    model, decisions = build(*instance)
    if model.proto.has_floating_point_objective():
        objective = model.proto.floating_point_objective
        sign = -1 if objective.maximize else 1
    else:
        objective, sign = model.proto.objective, 1
    variables = [model.get_int_var_from_proto_index(index) for index in objective.vars]
    cost = LinearExpr.weighted_sum(variables, [sign * 1.0 * value for value in objective.coeffs])
    model.clear_objective()
    if len(legal) < 30:
        return costs_one_by_one(model, decisions, cost, legal)
    costs = {}

    class Collect(CpSolverSolutionCallback):
        def on_solution_callback(self):
            point = tuple(map(self.value, decisions))
            costs[point] = min(costs.get(point, 1e9), self.float_value(cost))
            if point not in legal:
                self.stop_search()

    new_solver({"num_workers": 1, "enumerate_all_solutions": True}).solve(model, Collect())
    return costs


def costs_one_by_one(model, decisions, cost, legal):
    """The same, even if a mistake frees other variables, so that the solutions are millions."""
    copies = [model.new_int_var(-99, 99, "") for _ in decisions]
    for copy, decision in zip(copies, decisions):
        model.add(copy == decision)
    model.minimize(cost)
    costs, solver = {}, new_solver()
    while costs.keys() <= legal.keys() and solver.solve(model) == OPTIMAL:
        point = tuple(map(solver.value, copies))
        costs[point] = solver.float_value(cost)
        model.add_forbidden_assignments(copies, [point])
    return costs


def allowed_verdicts(name, build):
    """Under keep="optimum", a bad objective that still finds a best solution may have either."""
    verdicts = {True}
    for number, instance in enumerate(TASKS[name].small):
        truth = true_costs(name, number)
        costs = model_costs(build, instance, truth)
        if not costs or not costs.keys() <= truth.keys():
            return {False}
        least, optimum = min(costs.values()), min(truth.values())
        gaps = [(costs[point] - least, truth[point] - optimum) for point in costs]
        if TASKS[name].keep == "all":
            scale = max(found for found, _ in gaps) / (max(truth.values()) - optimum)
            is_line = all(abs(found - scale * gap) < 1e-9 for found, gap in gaps)
            if costs.keys() != truth.keys() or not is_line or not scale:
                return {False}
        elif any(gap and not found for found, gap in gaps):
            return {False}
        elif any(found < gap for found, gap in gaps):
            verdicts = {True, False}
    return verdicts


@pytest.mark.parametrize("name", TASKS)
def test_right_formulations_are_proved_right_whichever_is_the_reference(name):
    task = TASKS[name]
    builds = [right(formulation) for formulation in task.formulations]
    for build in builds:
        assert allowed_verdicts(name, build) == {True}
    for reference in builds if task.keep == "all" else builds[:1]:
        problem = prepare(reference, task.small, task.keep, 20)
        for build in builds:
            diagnosis = diagnose(build, problem, 20)
            assert diagnosis, diagnosis
            assert diagnosis.proved or name == "colouring"


@slow
@pytest.mark.parametrize("name", TASKS)
def test_right_formulations_pass_on_a_large_instance(name):
    task = TASKS[name]
    builds = [right(formulation) for formulation in task.formulations]
    for reference in builds if task.keep == "all" and EXHAUSTIVE else builds[:1]:
        problem = prepare(reference, [task.large], task.keep, 60)
        for build in builds:
            diagnosis = diagnose(build, problem, 60)
            assert diagnosis, diagnosis
            assert not diagnosis.proved
            assert "samples" in diagnosis.message


@slow
@pytest.mark.parametrize("method", ["listing", "sampling"])
@pytest.mark.parametrize("name", TASKS)
def test_a_mutant_passes_only_if_it_is_equivalent(name, method, monkeypatch):
    if method == "sampling":  # as if the instances were too large to list
        monkeypatch.setattr(listing, "MOST_LISTED", 0)
    step = 1 if EXHAUSTIVE else {"listing": 2, "sampling": 9}[method]
    task, counts, misjudged = TASKS[name], Counter(), []
    problem = prepare(right(task.formulations[0]), task.small, task.keep, 20)
    for formulation in task.formulations:
        for label, build in islice(mutants(formulation, task.small[0]), 0, None, step):
            diagnosis = diagnose(build, problem, 20)
            counts["equivalent" if diagnosis else "caught"] += 1
            if bool(diagnosis) not in allowed_verdicts(name, build):
                misjudged.append(f"{label}: {diagnosis}")
    print(f"\n{name}, by {method}: {dict(counts)}")
    assert not misjudged
    assert counts["caught"] > 15 // step


@slow
def test_every_mutant_of_a_sudoku_variant_is_caught():
    problem = prepare(right(variant_integers), None, "all", 60)
    step = 1 if EXHAUSTIVE else 15
    passed, count = [], 0
    for formulation in (variant_integers, variant_booleans):
        diagnosis = diagnose(right(formulation), problem, 60)
        assert diagnosis, diagnosis
        for label, build in islice(mutants(formulation, (EMPTY, TARGET)), 0, None, step):
            count += 1
            if diagnose(build, problem, 60):
                passed.append(label)
    print(f"\na Sudoku variant: {count} mutants, of which these passed: {passed}")
    assert not passed
    assert count > 15 // step
