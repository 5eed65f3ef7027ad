"""Costs that were held as float32 are right, and that excuses no real mistake."""

from functools import partial
from random import Random

import numpy
import pytest
from knapsack import check
from ortools.sat.python.cp_model import CpModel

either_keep = pytest.mark.parametrize("keep", ["all", "optimum"])


def hire(costs, convert=list):
    """Hire at least two of the vans."""
    model = CpModel()
    hired = [model.new_bool_var(f"hired{van}") for van in range(len(costs))]
    model.add(sum(hired) >= 2)
    model.minimize(sum(cost * van for cost, van in zip(convert(costs), hired)))
    return model, hired


def single(costs):
    return numpy.array(costs, dtype=numpy.float32)


def prices(most, digits=2):
    random = Random(most)
    return [([round(random.uniform(most / 50, most), digits) for _ in range(5)],) for _ in range(3)]


CONVERSIONS = {
    "as they are": single,
    "scaled as float32": lambda costs: single(costs) * 1.2 / 7,
    "scaled as doubles": lambda costs: [1.2 * float(cost) for cost in single(costs)],
    "in whole cents": lambda costs: [round(cost * 100) for cost in single(costs)],
    "in cents from doubles": lambda costs: [round(float(cost) * 100) for cost in single(costs)],
    "rounded again": lambda costs: [round(float(cost), 2) for cost in single(costs)],
}


@either_keep
@pytest.mark.parametrize("most", [10, 10**6, 10**9])
@pytest.mark.parametrize("name", CONVERSIONS)
def test_costs_that_were_held_as_float32_pass(name, most, keep):
    diagnosis = check(hire, hire, prices(most), keep, convert=CONVERSIONS[name])
    assert diagnosis.proved, diagnosis
    assert "more than a factor" not in diagnosis.message


def test_float32_is_not_called_another_scale():
    assert check(hire, hire, prices(10), convert=single).message.endswith("in all).")


def test_large_whole_costs_that_were_held_as_float32_pass():
    assert check(hire, hire, prices(10**9, digits=None), convert=single).proved


def test_margins_that_were_worked_out_in_float32_pass():
    reference = partial(hire, convert=lambda costs: [cost - 0.9 * cost for cost in costs])
    diagnosis = check(hire, reference, prices(100), convert=lambda c: single(c) - 0.9 * single(c))
    assert diagnosis.proved


@either_keep
def test_a_reference_may_hold_float32_though_that_breaks_a_tie(keep):
    instances = [([1.1, 2.2, 3.3, 0.0, 7.7],), ([0.3, 0.1, 0.2, 0.4, 0.1],)]
    assert check(hire, partial(hire, convert=single), instances, keep).proved


def with_penalty(penalty, convert, fuel_when_late):
    """Lateness costs a penalty. The fuel for a late trip is a term that only late plans have."""
    model = CpModel()
    late, far, far_and_late = (model.new_bool_var("") for _ in range(3))
    model.add_min_equality(far_and_late, [late, far])
    costs = convert([penalty, 1.11, fuel_when_late])
    model.minimize(costs[0] * late + costs[1] * far + costs[2] * far_and_late)
    return model, [late, far]


@pytest.mark.parametrize("convert", [list, single])
@pytest.mark.parametrize("penalty", [1e6, 1e9 / 7, 1234567890.12])
@pytest.mark.parametrize("fuel", [0, 0.36, 0.37])
def test_the_doubt_in_a_penalty_hides_no_small_term(fuel, penalty, convert):
    reference = partial(with_penalty, penalty, list, 0.37)
    diagnosis = check(partial(with_penalty, penalty, convert, fuel), reference, [()])
    assert diagnosis.mistakes == (() if fuel == 0.37 else ("wrong objective",))


@either_keep
@pytest.mark.parametrize("penalty", [10**9, 1e9, 1e9 / 7, 2**30])
@pytest.mark.parametrize("share", [0, -1])
def test_costs_that_are_added_to_a_penalty_still_count(share, penalty, keep):
    reference = partial(hire, convert=lambda costs: [penalty + cost for cost in costs])
    build = partial(hire, convert=lambda costs: [penalty + share * cost for cost in costs])
    assert not check(build, reference, [([3, 1, 4, 2],)], keep)


def test_large_whole_numbers_are_otherwise_exact():
    costs = [123456789, 234567891, 345678912, 456789123]
    assert not check(hire, hire, [(costs,)], convert=lambda costs: [*costs[:3], costs[3] + 1])
