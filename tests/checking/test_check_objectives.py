"""An objective may differ by a factor, a constant and rounding error, and by nothing else."""

import math
import re
from functools import partial
from random import Random

import numpy
import pytest
from knapsack import check, knapsack, line_of
from ortools.sat.python.cp_model import CpModel

either_keep = pytest.mark.parametrize("keep", ["all", "optimum"])


def test_a_rescaled_objective_passes_with_a_remark():
    diagnosis = check(goal=lambda model, value: model.minimize(-2 * value))
    assert diagnosis
    assert diagnosis.message.endswith("it gives -26 for a solution worth 13.")


def vans(goal, least_late=0):
    """Send some of three vans. Lateness costs far more than any of them."""
    model = CpModel()
    sent = [model.new_bool_var(f"sent{van}") for van in range(3)]
    late = model.new_int_var(least_late, 4, "late")
    model.add_bool_or(sent)
    model.minimize(goal(late, 3 * sent[0] + 2 * sent[1] + 4 * sent[2]))
    return model, [*sent, late]


@either_keep
@pytest.mark.parametrize("least_late", [0, 1])
@pytest.mark.parametrize("penalty", [1e6, 1e9 / 7, 1e14, 10**15])
@pytest.mark.parametrize("fuel_price", [0, -1, 1])
def test_a_small_term_counts_beside_a_large_penalty(fuel_price, penalty, least_late, keep):
    reference = partial(vans, lambda late, fuel: penalty * late + fuel)
    build = partial(vans, lambda late, fuel: penalty * late + float(fuel_price) * fuel)
    diagnosis = check(build, reference, [(least_late,)], keep)
    assert diagnosis.mistakes == (() if fuel_price == 1 else ("wrong objective",))


@either_keep
@pytest.mark.parametrize(
    "goal",
    [
        lambda late, fuel: (10**9 * late + fuel) * (1 / 3) - 0.7,
        lambda late, fuel: math.pi * 1e9 * late + math.pi * fuel,
        lambda late, fuel: 1e8 * late + (100.1 - 100) * fuel,
        lambda late, fuel: 1e-9 * fuel + late,
    ],
)
def test_rounding_error_is_allowed(goal, keep):
    reference = partial(vans, lambda late, fuel: 10**9 * late + fuel)
    assert check(partial(vans, goal), reference, [(0,), (1,)], keep).proved


def stores(most, holding=0.04):
    """Make two days' goods. What is not made in time costs a penalty, and stock a few pence."""
    model = CpModel()
    make = [model.new_int_var(0, 2, f"make{day}") for day in range(2)]
    stock = 0
    cost = 0
    for made, demand in zip(make, [3, 1]):
        short = model.new_int_var(0, most, "")
        left = model.new_int_var(0, most, "")
        model.add(left >= stock + made + short - demand)
        model.add(stock + made + short >= demand)
        model.add(left <= 5)
        cost += 2.5 * made + holding * left + 1e6 * short
        stock = made + short + stock - demand
    model.maximize(-cost)
    return model, make


@either_keep
@pytest.mark.parametrize("most", [10**9, 10**10, 10**12])
def test_a_huge_range_under_a_penalty_loses_no_small_term(most, keep):
    wide = partial(stores, most)
    narrow = partial(stores, 5)
    for build, reference in [(wide, narrow), (narrow, wide)]:
        diagnosis = check(build, reference, [()], keep)
        assert diagnosis.proved
        assert "objective" not in diagnosis.message
    assert check(partial(stores, most, 0.03), narrow, [()]).mistake == "wrong objective"


def test_a_wrong_term_is_caught_though_it_changes_the_optimum_of_one_instance():
    def plan(rebate, least, fee):
        model = CpModel()
        amount = model.new_int_var(1, 3, "amount")
        stock = model.new_int_var(least, 2, "stock")
        model.minimize(fee * amount + (2 - rebate) * stock)
        return model, [amount, stock]

    instances = [(0, 5), (0, 6), (1, 7)]
    diagnosis = check(partial(plan, 1), partial(plan, 0), instances, keep="optimum")
    assert diagnosis.mistake == "wrong objective"


def test_a_large_constant_that_was_added_and_taken_away_leaves_its_rounding_error():
    def goal(late, fuel):
        return (1e6 + 0.37) * fuel + 1e6 * (9 - fuel) + late

    reference = partial(vans, lambda late, fuel: 0.37 * fuel + late)
    assert check(partial(vans, goal), reference, [(0,)]).proved


def test_two_values_that_differ_are_printed_with_different_digits():
    reference = partial(vans, lambda late, fuel: 1e6 * late + 0.1 * fuel)
    build = partial(vans, lambda late, fuel: 1e6 * late + 0.1000001 * fuel)
    message = check(build, reference, [(3,)]).message
    values = re.search(r"worth ([\d.]+), but the objective gives ([\d.]+)\.", message)
    assert values[1] != values[2]


def test_a_wrong_objective_is_quoted():
    def goal(model, value):
        model.maximize(value + model.get_int_var_from_proto_index(0))

    assert line_of(goal, 1) in check(goal=goal).message


@either_keep
def test_an_objective_that_replaced_another_is_pointed_out_with_both_lines(keep):
    def goal(model, value):
        model.maximize(value)
        model.Minimize(model.get_int_var_from_proto_index(0))

    message = check(goal=goal, keep=keep).message
    assert "the second call of minimize or maximize replaced the first" in message
    assert line_of(goal, 1) in message
    assert message.endswith(line_of(goal, 2))
    assert "replaced" not in str(check(goal=CpModel.minimize, keep=keep))


def evenly(count, goal=CpModel.minimize):
    model, x = knapsack(count)
    peak = model.new_int_var(0, 9, "peak")
    for amount in x:
        model.add(peak >= amount)
    goal(model, peak)
    return model, x


@either_keep
def test_a_maximised_peak_is_the_wrong_direction(keep):
    assert check(evenly, evenly, keep=keep, goal=CpModel.maximize).mistakes == ("wrong direction",)


@either_keep
def test_a_missing_objective_is_named(keep):
    assert check(goal=lambda *_: None, keep=keep).mistakes == ("no objective",)


def choose_one(costs):
    model = CpModel()
    take = [model.new_bool_var("") for _ in costs]
    model.add_exactly_one(take)
    model.minimize(sum(cost * taken for cost, taken in zip(costs, take)))
    return model, take


def test_wrong_terms_that_happen_to_rank_backwards_are_no_wrong_direction():
    diagnosis = check(lambda costs: choose_one(costs[::-1]), choose_one, [([1, 2, 4, 5, 7],)])
    assert diagnosis.mistakes == ("wrong objective",)


def test_one_tiny_instance_that_ranks_backwards_is_no_wrong_direction():
    def first_is_free(costs):
        return choose_one([0, *costs[1:]])

    diagnosis = check(first_is_free, choose_one, [([2, 1],), ([1, 5, 9],)])
    assert diagnosis.mistakes == ("wrong objective",)


def test_keep_optimum_lets_poor_solutions_go_and_counts_them():
    def rule(model, x):
        model.add(x[-1] >= 1)

    assert not check(rule=rule)
    diagnosis = check(rule=rule, keep="optimum")
    assert diagnosis.proved
    assert "It cuts off 19 of the 59 legal solutions" in diagnosis.message  # 15 + 4


def test_keep_optimum_does_not_let_the_best_go():
    def rule(model, x):
        model.add(x[-1] <= 2)

    diagnosis = check(rule=rule, keep="optimum")
    assert diagnosis.mistakes == ("too tight",)
    assert diagnosis.example == (0, 2, 3)
    assert line_of(rule, 1) in diagnosis.message


def bins(count, goal):
    """Put items that do not mix into the fewest of four bins."""
    model = CpModel()
    place = [model.new_int_var(0, 3, "") for _ in range(count)]
    model.add_all_different(place)
    last = model.new_int_var(0, 3, "last")
    model.add_max_equality(last, place)
    model.minimize(goal(last))
    return model, place


@pytest.mark.parametrize("factor", [0.01, 1, 50])
@pytest.mark.parametrize("constant", [-40, 0, 1, 1000])
def test_keep_optimum_allows_a_factor_with_a_constant_and_an_overcharge(factor, constant):
    reference = partial(bins, goal=lambda last: 10 * last + 10)

    def build(count):
        model, place = bins(count, goal=lambda last: 0)
        last = model.get_int_var_from_proto_index(count)
        model.minimize(factor * (9 * last + place[0]) + constant)  # it breaks ties too
        return model, place

    assert check(build, reference, [(2,), (3,)], "optimum").proved


def test_keep_optimum_sees_an_undercharge_once_the_scale_is_known():
    def capped(costs):
        return choose_one([min(cost, 6) for cost in costs])

    diagnosis = check(capped, choose_one, [([1, 4, 9],), ([2, 3, 8],)], "optimum")
    assert diagnosis.mistakes == ("wrong objective",)


def test_keep_optimum_looks_for_ties_among_many_solutions():
    def build(weight):
        model = CpModel()
        x = [model.new_int_var(0, 30, "") for _ in range(6)]
        model.add(sum(x) >= 40)
        model.minimize(1000 * sum(x) + weight * x[5])
        return model, x

    diagnosis = check(lambda: build(0), lambda: build(1), [()], "optimum")
    assert "\n    The worse solution: " in diagnosis.message
    assert diagnosis.mistakes == ("wrong objective",)


def test_a_coefficient_that_cancels_to_rounding_error_is_allowed():
    def build(margin):
        model = CpModel()
        take = [model.new_bool_var("") for _ in range(2)]
        model.maximize(margin(0.3, 0.1, 0.2) * take[0] + margin(2.5, 0.5, 0.5) * take[1])
        return model, take

    reference = partial(build, lambda price, a, b: price - a - b)
    assert check(partial(build, lambda price, a, b: price - (a + b)), reference, [()]).proved


def test_on_another_scale_it_takes_three_solutions_to_show_a_wrong_value():
    message = check(lambda _: choose_one([10, 20, 70]), choose_one, [([1, 2, 3],)]).message
    assert "not just a change of scale" in message
    assert message.count("\n    Worth ") == 2


# Costs that were held as float32 are right, and that excuses no real mistake.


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


def test_large_whole_costs_that_are_not_float32_must_be_exact():
    costs = [123456789, 234567891, 345678912, 456789123]
    assert not check(hire, hire, [(costs,)], convert=lambda costs: [*costs[:3], costs[3] + 1])
