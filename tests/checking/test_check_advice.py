"""Beginners' mistakes: each gets its line, and only the advice that fits."""

import math
import operator
import re
from functools import partial

import numpy
import pandas
import pytest
from knapsack import check, knapsack, line_of
from ortools.sat.python.cp_model import CpModel, LinearExpr

from cpmodel.checking.intake.advice import advice_on


def booleans(model):
    return model.new_bool_var("a"), model.new_bool_var("b")


def with_if(model, x):
    if x[0] > 1 and max(1, 2):
        model.add(x[1] == 0)


def enforced_by_and(model, x):
    a, b = booleans(model)
    model.add(x[0] == 0).only_enforce_if(a and b)


def enforced_by_or(model, x):
    a, b = booleans(model)
    model.Add(x[0] == 0).OnlyEnforceIf(a | b)


def implied_by_and(model, x):
    a, b = booleans(model)
    model.add_implication(a and b, b)


def faulty_line(rule):
    if rule.__name__ == "<lambda>":
        return line_of(rule)
    return line_of(rule, 1 if rule is with_if else 2)


@pytest.mark.parametrize(
    ("advice", "rule"),
    [
        ("For `if`, use a boolean", with_if),
        ("For `and` or `all`, pass a list of booleans: only_enforce_if([a, b]).", enforced_by_and),
        ("For `or` or `any`, add the constraint with only_enforce_if", enforced_by_or),
        ("add_bool_and([a, b]).only_enforce_if(c)", implied_by_and),
        ("use add_bool_and([a, b]).", lambda m, x: m.add(m.new_bool_var("") and x[0] == 1)),
        ("For `if`, use a boolean", lambda m, x: m.add(sum(v for v in x if v > 1) <= 2)),
        ("For `if`, use a boolean", lambda m, x: m.add(x[1] <= (1 if x[0] > 1 else 2))),
        ("For `or` or `any`, give each part", lambda m, x: m.add(x[0] == 1 or x[1] == 1)),
        ("For `or` or `any`, give each part", lambda m, x: m.add((x[0] == 1) | (x[1] == 1))),
        ("For `and` or `all`, add each part", lambda m, x: m.add(x[0] <= 1 and x[1] <= 1)),
        ("For `max` or `min`", lambda m, x: m.add(max(x) <= (2 if len(x) else 3))),
        ("For `max` or `min`", lambda m, x: m.add(numpy.max(x) <= 2)),
        ("For `or` or `any`", lambda m, x: m.add(any(v > 1 for v in x))),
        ("For `and` or `all`, add each part", lambda m, x: m.add(all(v > 1 for v in x))),
        ("`all`, pass a list", lambda m, x: m.add(x[0] == 0).only_enforce_if(all(booleans(m)))),
        ("`all`, make a boolean", lambda m, x: m.add(not all(v > 1 for v in x))),
        ("`any`, make a boolean", lambda m, x: m.add(not any(v > 1 for v in x))),
        ("`all`, make a boolean", lambda m, x: m.add(not (x[0] > 1 and x[1] > 1))),
        ("`all`, make a boolean", lambda m, x: m.add((x[0] > 1 and x[1] > 1) or x[0] == 0)),
        ("`any`, make a boolean", lambda m, x: m.add(x[0] == (x[0] > 1 or x[1] > 1))),
        ("a list of variables", lambda m, x: m.add_allowed_assignments(x[0], [1, 2])),
        ("For a power", lambda m, x: m.add(2 ** x[0] == 4)),
        ("use add_element", lambda m, x: m.add({(0, 0): 4}[x[0], 0] == 5)),
        ("use add_element", lambda m, x: m.add(numpy.arange(4)[x[0]] == 2)),
        ("use add_element", lambda m, x: m.add(numpy.eye(4)[0, x[0] + 1] == 2)),
        ("For `not`", lambda m, x: m.add(not x[0] > 1)),
        ("For `in`", lambda m, x: m.add(x[0] in (1, 2))),
        ("as two constraints", lambda m, x: m.add(0 <= x[0] <= 2)),
        ("model.add(b == 1)", lambda m, x: m.add(m.new_bool_var("b"))),
        ("For abs", lambda m, x: m.add(abs(x[0] - x[1]) <= 4 / 2)),
        ("For %", lambda m, x: m.add(x[0] % 2 == 0)),
        ("For division", lambda m, x: m.add(x[0] // 2 == 0)),
        ("For division", lambda m, x: m.add(6 / x[0] == 2)),
        ("For a power", lambda m, x: m.add(x[0] ** 2 == 4)),
        ("model.add(c)", lambda m, x: operator.iadd(m, x[0] == 2)),
        ("Pass a list", lambda m, x: m.add_bool_or(m.new_bool_var("") or x[0])),
        ("in the right order", lambda m, x: m.AddElement([1, 2], x[0], x[1])),
        ("use add_element", lambda m, x: m.add({0: 4}[x[0]] == 5)),
        ("use add_element", lambda m, x: m.add([4, 5, 6, 7][x[0]] == 5)),
    ],
)
def test_python_on_variables_gets_one_piece_of_advice_and_its_line(advice, rule):
    diagnosis = check(rule=rule)
    sentences = diagnosis.message.splitlines()[0]
    assert diagnosis.mistakes == ("python on variables",)
    assert advice in sentences
    assert sentences.count("For ") <= 1
    assert faulty_line(rule) in diagnosis.message


@pytest.mark.parametrize(
    ("advice", "rule"),
    [
        ("indicator", lambda m, x: m.add_bool_or([x[0] == 1])),
        ("indicator", lambda m, x: m.add(x[1] == 0).only_enforce_if(x[0] > 1)),
        ("indicator", lambda m, x: m.add(x[1] == 0).only_enforce_if((x[0] > 1).Not())),
        ("indicator", lambda m, x: m.add(sum(v > 1 for v in x) == 1)),
        ("indicator", lambda m, x: m.add(x[1] == (x[0] > 1))),
        ("indicator", lambda m, x: m.add(x[1] * (x[0] > 1) <= 2)),
        ("indicator", lambda m, x: m.add_bool_or(m.add(x[0] == 1))),
        ("add_multiplication_equality", lambda m, x: m.add(x[0] * x[1] <= 2)),
        ("add_multiplication_equality", lambda m, x: m.maximize(0.5 * x[0] * (x[1] + 1))),
        ("add_multiplication_equality", lambda m, x: LinearExpr.weighted_sum(x, x)),
        ("the variables first", lambda m, x: LinearExpr.weighted_sum([1] * len(x), x)),
        ("same length", lambda m, x: LinearExpr.weighted_sum(x, [1])),
        ("after the closing bracket", lambda m, x: m.add((x[0] == 0).only_enforce_if(x[1]))),
        ("gives back a constraint", lambda m, x: m.add(m.add_max_equality(x[0], x) <= 2)),
        ("gives back a constraint", lambda m, x: m.minimize(m.add_max_equality(x[0], x))),
        ("indicator", lambda m, x: m.add(x[0] == 1).Not()),
        ("round()", lambda m, x: m.add(0.5 * x[0] <= 1)),
        ("round()", lambda m, x: m.add(x[0] <= 6 / 2)),
        ("round()", lambda m, x: m.new_int_var(0, 1e6, "big")),
        ("round()", lambda m, x: m.new_fixed_size_interval_var(x[0], 1.5, "")),
        ("no infinity", lambda m, x: m.new_int_var(0, math.inf, "big")),
        ("no infinity", lambda m, x: m.add(x[0] >= -math.inf)),
        ("infinite", lambda m, x: m.minimize(math.inf * x[0])),
        ("a bound must be a number", lambda m, x: m.new_int_var(0, x[0], "")),
        ("64 bits", lambda m, x: m.new_int_var(0, 10**30, "")),
        ("64 bits", lambda m, x: m.new_int_var(0, 2**63 - 1, "")),
        ("64 bits", lambda m, x: m.add(2**61 * x[0] + 2**61 * x[1] <= 5)),
        ("no possible value", lambda m, x: m.new_int_var(3, 2, "")),
        ("new_bool_var", lambda m, x: m.add_bool_or(x)),
        ("new_bool_var", lambda m, x: m.add(x[1] == 0).only_enforce_if(x[0])),
        ("new_bool_var", lambda m, x: m.add(x[1] == 0).only_enforce_if(~x[0])),
        ("the divisor can be 0", lambda m, x: m.add_division_equality(x[0], 6, x[1])),
        ("the modulus can be 0 or less", lambda m, x: m.add_modulo_equality(x[0], 6, x[1])),
        ("size can be negative", lambda m, x: m.new_interval_var(0, x[0] - 1, x[1], "")),
        ("only one variable", lambda m, x: m.new_fixed_size_interval_var(x[0] + x[1], 1, "")),
        ("arguments of these types", lambda m, x: m.add_no_overlap(x)),
        ("non-empty", lambda m, x: m.add_circuit([])),
    ],
)
def test_what_or_tools_refuses_gets_plain_advice_and_its_line(advice, rule):
    diagnosis = check(rule=rule)
    sentences = diagnosis.message.splitlines()[0]
    assert diagnosis.mistakes == ("wrong form",)
    assert advice in sentences
    assert not re.search(r"ortools|::|arg0|\{", sentences)
    assert faulty_line(rule) in diagnosis.message


@pytest.mark.parametrize(
    "rule",
    [
        lambda model, x: model.add(x[0] == x[1] or x[0] != x[1]),
        lambda model, x: model.add(x[0] == 0) if x[0] != x[1] else None,
        lambda model, x: model.add(x[0] != x[1] != x[0] + 1),
        lambda model, x: model.add(x[0] in x[1:]),
    ],
)
def test_a_comparison_that_raises_no_error_is_pointed_out(rule):
    diagnosis = check(rule=rule)
    assert diagnosis.mistake == "too tight"
    assert "the same variable" in diagnosis.message
    assert faulty_line(rule) in diagnosis.message


def test_a_decimal_index_is_not_taken_for_a_variable():
    with pytest.raises(IndexError):
        check(rule=lambda m, x: m.add(x[0] <= numpy.arange(4)[4 / 2]))


def test_an_error_inside_a_compiled_library_has_the_students_line():
    def rule(model, x):
        model.add(pandas.Series(x) <= 1)

    assert line_of(rule, 1) in check(rule=rule).message


def test_a_comparison_of_plain_numbers_gets_no_hint():
    diagnosis = check(rule=lambda m, x: m.add(x[0] == x[1]) if len(x) != 9 else 0)
    assert "the same variable" not in diagnosis.message


def pair():
    model = CpModel()
    x = [model.new_int_var(0, 2, f"x{i}") for i in range(2)]
    model.add(x[0] < x[1])
    return model, x


def test_a_comparison_that_was_never_added_is_pointed_out():
    def build():
        model = CpModel()
        x = [model.new_int_var(0, 2, "") for _ in range(2)]
        x[0] < x[1]  # noqa: B015
        return model, x

    assert check(build, pair, [()]).message.endswith(line_of(build, 3))


def test_an_assignment_that_replaces_no_variable_gets_no_hint():
    def build():
        model, sizes = CpModel(), {}
        sizes["most"] = 2
        return model, [model.new_int_var(0, sizes["most"], ""), 2]

    assert "Python's =" not in str(check(build, pair, [()]))


OTHER = CpModel()
FOREIGN = [OTHER.new_bool_var(f"b{i}") for i in range(9)]
INTERVAL = OTHER.new_fixed_size_interval_var(FOREIGN[0], 1, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"returned": lambda x: FOREIGN[: len(x)]},
        {"returned": lambda x: [x[0] + FOREIGN[8], *x[1:]]},
        {"rule": lambda model, x: model.add(FOREIGN[8] <= x[0])},
        {"rule": lambda model, x: model.add_exactly_one(FOREIGN)},
        {"rule": lambda model, x: model.add_bool_or([~FOREIGN[8]])},
        {"rule": lambda model, x: model.add(x[0] == 1).only_enforce_if(~FOREIGN[8])},
        {"rule": lambda model, x: model.add_no_overlap([INTERVAL])},
        {"goal": lambda model, _: model.maximize(FOREIGN[8])},
        {"goal": lambda model, _: model.maximize(0.5 * FOREIGN[8])},
    ],
)
def test_a_variable_of_another_model_is_named_as_the_mistake(changes):
    diagnosis = check(**changes)
    assert diagnosis.mistakes == ("another model's variables",)
    assert ", line " in diagnosis.message


def failing_inside_or_tools(error):
    """Return a rule whose error ends in a frame of OR-Tools, as one from its C++ does."""
    finished = (item for item in ())
    list(finished)

    class Items:
        __bool__ = staticmethod(partial(finished.throw, error))

    return lambda model, x: model.add_element(x[0], Items(), x[1])


def test_a_build_with_the_wrong_parameters_is_not_blamed_on_or_tools():
    with pytest.raises(TypeError, match="takes 0 positional arguments"):
        check(lambda: knapsack(3))


def unfinished(model, x):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("error", "rule"),
    [
        (IndexError, lambda model, x: x[7]),
        (TypeError, lambda model, x: range(2.5)),
        (TypeError, lambda model, x: len(x[0])),
        (ZeroDivisionError, lambda model, x: model.add_bool_or(1 / 0 for _ in x)),
        (NotImplementedError, unfinished),
        (MemoryError, lambda model, x: bytearray(2**60)),
        (MemoryError, failing_inside_or_tools(MemoryError)),
        (PermissionError, failing_inside_or_tools(PermissionError)),
    ],
)
def test_an_error_in_build_that_has_no_advice_is_raised(error, rule):
    with pytest.raises(error):
        check(rule=rule)


@pytest.mark.parametrize(
    "rule",
    [
        with_if,
        lambda m, x: m.add(x[0] * x[1] == 0),
        lambda m, x: m.new_int_var(0, 1e6, "big"),
        lambda m, x: m.add_bool_or(x),
        lambda m, x: m.add_bool_or([~FOREIGN[8]]),
    ],
)
def test_an_error_outside_build_gets_the_advice_that_it_gets_inside(rule):
    with pytest.raises((TypeError, NotImplementedError)) as caught:
        knapsack(3, rule=rule)
    assert advice_on(caught.value) == str(check(rule=rule)).splitlines()[0]


@pytest.mark.parametrize("code", ["1 / 0", "raise SystemExit", "import ortools.absent", "def"])
def test_an_error_that_is_no_modelling_mistake_gets_no_advice(code):
    with pytest.raises(BaseException) as caught:
        exec(code)
    assert advice_on(caught.value) is None
