"""Faults too narrow for samples to hit. Each needs some part of the search for a broken rule."""

from functools import partial
from itertools import combinations

import pytest
from ortools.sat.python.cp_model import CpModel, Domain
from support import slow

import cpmodel

pytestmark = slow

SIZE = 300  # each decision has about this many values


def wide(rule=None, values=range(SIZE)):
    model = CpModel()
    x = [model.new_int_var(0, SIZE, f"x{i}") for i in range(10)]
    x.append(model.new_int_var_from_domain(Domain.from_values(values), "x10"))
    if rule:
        rule(model, x)
    return model, x


def check(build, reference):
    return cpmodel.check_model(build, 60, reference, [()])


def by_an_equation(model, x):
    model.add(x[0] + 2 * x[1] != 237 + 3 * x[2])


def by_a_table(model, x):
    model.add_forbidden_assignments(x[:2], [(137, 59)])


def by_an_element(model, x):
    limits = [SIZE] * (SIZE + 1)
    limits[137] = SIZE - 1
    limit = model.new_int_var(0, SIZE, "")
    model.add_element(x[0], limits, limit)
    model.add(x[1] <= limit)


def by_a_product(model, x):
    area = model.new_int_var(0, SIZE**2, "")
    model.add_multiplication_equality(area, x[:2])
    model.add(area != 137 * 59)


def by_a_domain(model, x):
    allowed = Domain.from_intervals([[0, 137_058], [137_060, 1001 * SIZE]])
    model.add(model.new_int_var_from_domain(allowed, "code") == 1000 * x[0] + x[1])


def by_a_short_overlap(model, x):
    is_there = model.new_bool_var("")
    model.add(x[2] != 137).only_enforce_if(~is_there)
    length, end = model.new_int_var(1, 2, ""), model.new_int_var(0, SIZE + 2, "")
    first = model.new_optional_interval_var(x[0], length, end, is_there, "")
    model.add_no_overlap([first, model.new_fixed_size_interval_var(x[1], 1, "")])


def by_a_small_big_m(model, x):
    """The boolean is meant to switch the rule off, but M is 1 too small for one corner."""
    is_off = model.new_bool_var("")
    model.add(sum(x[0:10:2]) - sum(x[1:10:2]) <= (5 * SIZE - 1) * is_off)


def by_the_last_turn_of_a_loop(model, x):
    """Only the last of these rules binds, and there is no time to try them all."""
    code = model.new_int_var(0, 1001 * SIZE, "")
    model.add(code == 1000 * x[0] + x[1])
    impossible = range(999, 200_000, 1000)
    for excluded in [*impossible, 137_059]:
        model.add(code != excluded)


@pytest.mark.parametrize(
    "rule",
    [
        by_an_equation,
        by_a_table,
        by_an_element,
        by_a_product,
        by_a_domain,
        by_a_short_overlap,
        by_a_small_big_m,
        by_the_last_turn_of_a_loop,
    ],
)
def test_a_rule_that_cuts_off_very_few_solutions_is_found(rule):
    narrower = partial(wide, rule)
    assert check(narrower, wide).mistakes == ("too tight",)
    assert check(wide, narrower).mistakes == ("too loose",)


def test_one_value_that_a_decision_lacks_is_found():
    narrower = partial(wide, values=[value for value in range(SIZE) if value != 137])
    assert check(narrower, wide).mistakes == ("too tight",)
    assert check(wide, narrower).mistakes == ("illegal value",)


@pytest.mark.parametrize("size", [12, 13])
def test_a_rule_too_hard_to_break_at_once_is_tried_a_way_at_a_time(size):
    def queens():
        model = CpModel()
        columns = [model.new_int_var(0, size - 1, "") for _ in range(size)]
        for slope in (0, 1, -1):
            model.add_all_different(column + slope * row for row, column in enumerate(columns))
        return model, columns

    def all_but_the_farthest_pair():
        model = CpModel()
        columns = [model.new_int_var(0, size - 1, "") for _ in range(size)]
        model.add_all_different(columns)
        for upper, lower in combinations(range(size), 2):
            if lower - upper < size - 1:
                apart = model.new_int_var(0, size - 1, "")
                model.add_abs_equality(apart, columns[upper] - columns[lower])
                model.add(apart != lower - upper)
        return model, columns

    diagnosis = check(all_but_the_farthest_pair, queens)
    assert diagnosis.mistake == "too loose"
    assert {diagnosis.example[0], diagnosis.example[-1]} == {0, size - 1}


def test_a_pass_says_how_far_the_search_got():
    def many_rules(model, x):
        for _ in range(200):
            model.add(model.new_int_var(0, SIZE, "") >= x[0])

    one_rule = partial(wide, by_a_table)
    assert check(one_rule, one_rule).message.endswith("a search for ways to break each rule.")
    assert "finished for 96 of 400" in check(partial(wide, many_rules), wide).message


def test_huge_ranges_leave_a_question_unsettled_and_say_so():
    def huge():
        model = CpModel()
        x = [model.new_int_var(0, 2**61, "") for _ in range(3)]
        model.add(x[0] <= x[1])
        return model, x

    assert "finished for 0 of 2" in check(partial(huge), huge).message
