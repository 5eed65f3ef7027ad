"""The reference's own faults, and the rules that its instances never put to the test."""

import runpy
from contextlib import contextmanager
from functools import partial

import pytest
from knapsack import INSTANCES, check, knapsack, line_of
from ortools.sat.python.cp_model import CpModel
from support import ROOT, slow

import cpmodel
from cpmodel.checking.checker import diagnose, prepare


def with_if(model, x):
    if x[0] > 1:
        model.add(x[1] == 0)


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        ("reference has no solution", {"reference": partial(knapsack, room=-1)}),
        ("reference is at fault.*if x", {"reference": partial(knapsack, rule=with_if)}),
        ("reference is at fault.*NoneType", {"reference": lambda count: None}),
        ("reference fails on instance 2: .*TypeError", {"instances": [(3,), ("three",)]}),
        (r"reference's instance 1 .* \(argument,\)", {"instances": [3]}),
        ("reference's instances", {"instances": []}),
        ("reference fails.*with no instances", {"instances": None}),
        ("keep is", {"keep": "best"}),
    ],
)
def test_a_fault_of_the_reference_comes_before_any_of_the_model(words, arguments):
    with pytest.raises(cpmodel.InputError, match=f"(?s){words}"):
        check(lambda *_: 1 / 0, **arguments)


def test_a_build_that_changes_its_arguments_spoils_no_instance():
    def build(sizes):
        return knapsack(sizes.pop())

    instances = [([3],)]
    assert check(build, build, instances)
    assert instances == [([3],)]


def shelf(room, most):
    model = CpModel()
    x = [model.new_int_var(0, most, "") for _ in range(3)]
    tallest = model.new_int_var(0, most, "")
    model.add(sum(x) <= room)
    for amount in x:
        model.add(tallest >= amount)
    model.maximize(sum(x) - tallest)
    return model, x


def self_check(instances):
    return cpmodel.check_model(shelf, reference=shelf, instances=instances)


@pytest.mark.parametrize("most", [2, pytest.param(30, marks=slow)])
def test_a_rule_that_rules_nothing_out_is_named(most):
    diagnosis = self_check([(3 * most, most), (100, 1)])
    assert diagnosis
    assert "finds no difference on any instance" in diagnosis.message
    assert diagnosis.message.splitlines()[1:] == [f"    test_check_references{line_of(shelf, 4)}"]


def test_a_rule_that_binds_on_one_instance_is_not_called_idle():
    assert self_check([(6, 2), (5, 2), (7, 2)]).message.endswith("in all).")


def test_a_student_is_not_told_of_idle_rules():
    diagnosis = cpmodel.check_model(partial(shelf), reference=shelf, instances=[(6, 2)])
    assert diagnosis.message.endswith("in all).")


def test_all_the_users_code_runs_inside_the_time_guard():
    depth, seen = [0], set()

    @contextmanager
    def guard():
        depth[0] += 1
        yield
        depth[0] -= 1

    def generated(x):
        for amount in x:
            seen.add(("generator", depth[0]))
            yield amount

    def meaning(model, x, count):
        seen.add(("meaning", depth[0]))
        return generated(x)

    problem = prepare(partial(knapsack, returned=generated), INSTANCES, "all", 20, meaning, guard)
    diagnose(partial(knapsack, returned=generated, room=4), problem, 20, guard)
    assert seen == {("generator", 1), ("meaning", 1)}


def test_the_examples_large_instances_show_a_big_m_that_tiny_ones_cannot():
    example = runpy.run_path(str(ROOT / "docs/assignment/reference.py"))

    def with_big_m(rents, capacities, demands, delivery):
        model, (opened, serves) = example["build"](rents, capacities, demands, delivery)
        for depot, is_open in enumerate(opened):
            load = sum(demand * row[depot] for demand, row in zip(demands, serves))
            model.add(load <= 1000 * is_open)
        return model, [opened, serves]

    assert check(with_big_m, example["build"], example["INSTANCES"][:10])
    assert check(with_big_m, example["build"], example["INSTANCES"][100:]).mistake == "too tight"
