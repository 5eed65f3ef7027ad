"""What the report says about each solver against the first."""

import math

import pytest
from simulated import TIME_OUT, WRONG, found, measurements, steady, with_rows

from cpmodel.comparing.report.findings import factor


def sweep(limit=10.0, **times):
    """Three like puzzles for each time, with 20, 25, 30... givens."""
    outcomes = {name: [] for name in times}
    for name, seconds in times.items():
        for time in seconds:
            outcomes[name] += [TIME_OUT] * 3 if time == TIME_OUT else steady(time, time, time)
    count = len(next(iter(outcomes.values())))
    return measurements(outcomes, [20 + 5 * (place // 3) for place in range(count)], limit)


def test_a_faster_solver_gets_its_mean_its_interval_and_its_wins():
    # The log2 ratios are 1, 2, 3, 4 and 0: mean 2, and 2.776 × 0.7071 = 1.963 to each side.
    measured = measurements({"a": steady(2, 4, 8, 16, 1), "b": steady(1, 1, 1, 1, 1)}, limit=99)
    assert found(measured) == [
        "b is 4.0 times as fast as a (95% interval 1.03 to 16), and was faster on 4 of 5 puzzles."
    ]


def test_an_interval_that_includes_1_shows_no_difference():
    measured = measurements({"a": steady(1, 2, 1), "b": steady(2, 1, 2)})
    assert found(measured) == [
        "No difference is shown between a and b: a is 0.17 to 9.2 times as fast (95% interval)."
    ]


@pytest.mark.parametrize("slowness", [1, 1.001])
def test_a_ratio_that_rounds_to_1_is_no_difference(slowness):
    measured = measurements({"a": steady(1, 1, 1), "b": steady(*[slowness] * 3)})
    assert found(measured)[0].startswith("No difference is shown")


@pytest.mark.parametrize(("count", "which"), [(1, "this puzzle"), (2, "these two puzzles")])
def test_fewer_than_three_puzzles_get_no_interval(count, which):
    (text,) = found(measurements({"a": steady(3, 3)[:count], "b": steady(1, 1)[:count]}))
    assert text.startswith(f"On {which}, b is 3.0 times as fast as a.")
    assert "interval" not in text


def test_each_solver_is_set_against_the_first_named():
    texts = found(sweep(b=[2], a=[1], c=[8]))
    assert [text.partition(" (")[0] for text in texts] == [
        "a is 2.0 times as fast as b",
        "b is 4.0 times as fast as c",
    ]


def test_a_lone_solver_has_no_finding():
    assert found(sweep(a=[1, 2])) == []


@pytest.mark.parametrize("order", [["cp", "dfs"], ["dfs", "cp"]])
def test_a_change_of_lead_gives_the_two_extremes_and_its_place(order):
    measured = sweep(limit=1, cp=[0.01] * 5, dfs=[TIME_OUT, 0.012, 0.008, 0.0001, 0.001])
    assert found(measured.only(order)) == [
        "cp is at least 100 times as fast as dfs at 20 givens, and dfs is 100 times as fast as cp "
        "at 35 givens. The lead changes between 25 and 30 givens."
    ]


def test_a_lead_that_wavers_is_placed_around_all_the_wavering():
    (text,) = found(sweep(a=[1] * 6, b=[4, 1.5, 0.9, 1.1, 0.7, 0.2]))
    assert text.endswith("The lead changes between 25 and 40 givens.")


def test_a_lead_that_changes_back_is_not_given_one_place():
    (text,) = found(sweep(a=[1] * 3, b=[4, 0.2, 3]))
    assert text.endswith("at 25 givens. The lead changes more than once.")


def test_a_lead_of_under_twice_is_no_change_of_lead():
    (text,) = found(sweep(a=[1] * 4, b=[1.9, 0.1, 0.1, 0.1]))
    assert text.startswith("b is 4.8 times as fast as a (95%")
    assert text.endswith("faster on 9 of 12 puzzles.")


@pytest.mark.parametrize(("lead", "changes"), [(3, False), (6, True)])
def test_on_single_puzzles_a_change_of_lead_needs_a_factor_of_five(lead, changes):
    measured = measurements({"a": steady(1, 1, 1), "b": steady(1 / lead, 1.1, lead)}, [40, 30, 20])
    (text,) = found(measured)
    assert text.endswith("on p0. The lead changes between 30 and 40 givens.") == changes


def test_a_change_of_lead_within_one_number_of_givens_is_not_called_between():
    (text,) = found(measurements({"a": steady(1, 1), "b": steady(0.1, 9)}))
    assert text.endswith("The lead changes among the puzzles with 30 givens.")


def test_a_time_out_makes_the_ratio_and_its_interval_lower_bounds():
    times = {"a": [TIME_OUT, TIME_OUT, *steady(0.9, 0.9)], "b": steady(*[0.1] * 4)}
    assert found(measurements(times, limit=1)) == [
        "b is at least 9.4 times as fast as a (95% interval 8.6 or more), "
        "and was faster on all 4 puzzles."
    ]


def test_a_solver_that_timed_out_is_never_called_faster():
    times = {"a": [TIME_OUT, *steady(*[0.001] * 19)], "b": steady(*[0.5] * 20)}
    assert found(measurements(times, limit=1)) == [
        "a timed out on 1 of 20 puzzles and b on 0, so no ratio is given. "
        "a was faster on 19, and b on 1."
    ]


def test_a_puzzle_on_which_both_timed_out_is_counted_and_has_no_winner():
    times = {"a": [TIME_OUT, *steady(1, 1, 1)], "b": [TIME_OUT, *steady(5, 5, 5)]}
    (text,) = found(measurements(times))
    assert text.startswith("a timed out on 1 of 4 puzzles and b on 1, so no ratio")
    assert text.endswith("a was faster on 3, and b on 0.")


def test_a_time_out_on_a_busy_machine_counts_as_the_cpu_time_that_it_got():
    measured = measurements({"a": [TIME_OUT] * 3, "b": steady(0.1, 0.1, 0.1)}, limit=1)
    assert found(with_rows(measured, "a", cpu_seconds=0.3))[0].startswith("b is at least 3.0 times")
    assert found(with_rows(measured, "a", cpu_seconds=0.97))[0].startswith("b is at least 10 times")


@pytest.mark.parametrize("limit", [0, math.inf])
def test_time_outs_at_an_extreme_limit_give_finite_figures(limit):
    (text,) = found(measurements({"a": [TIME_OUT] * 3, "b": steady(1, 0, 1)}, limit=limit))
    assert "inf" not in text
    assert not text.startswith("a is")


def test_a_solver_that_failed_once_is_not_compared_and_the_next_takes_its_place():
    times = {"a": [WRONG, *steady(0.1, 0.1)], "b": steady(1, 1, 1), "c": steady(2, 2, 2)}
    left_out, pair = found(measurements(times))
    assert left_out == "a is not compared: it failed on 1 puzzle."
    assert pair.startswith("b is 2.0 times as fast as c")


def test_a_solver_whose_answers_nobody_could_check_is_not_compared():
    measured = measurements({"a": [[1.0]], "b": [[2.0]]})
    measured = with_rows(measured, "a", status="unknown", verdict=None, reason="unjudged")
    assert found(measured) == ["a is not compared: its answer to 1 puzzle could not be checked."]


def test_a_function_that_is_only_slow_the_first_time_is_not_compared():
    (text,) = found(measurements({"a": [[0.1, 1e-5, 1e-5]], "b": steady(0.1)}))
    assert text.startswith("a is not compared: it seems to remember its results")


def test_a_first_repeat_that_was_interrupted_is_not_taken_for_a_cache():
    measured = measurements({"a": [[0.1, 1e-3, 1e-3]], "b": steady(0.1)})
    assert "not compared" not in found(with_rows(measured, "a", cpu_seconds=1e-3))[0]


def test_a_program_that_is_mostly_start_up_is_compared_on_every_puzzle():
    measured = measurements({"a": steady(1, 1, 1), "p": steady(3, 3, 3)}, starts={"p": 2.9})
    assert found(measured)[0].endswith("was faster on all 3 puzzles.")


def test_a_ratio_has_two_figures_or_three_near_1():
    values = (1234.5, 9.96, 4.04, 1.047, 0.00432)
    assert [factor(value) for value in values] == ["1,234", "10", "4.0", "1.05", "0.0043"]
