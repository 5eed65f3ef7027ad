"""By seeded simulation, the report's claims are wrong about as often as it says, and no more."""

import math

import pytest
from simulated import found, measurements, noisy
from support import slow

from cpmodel.comparing.ratios import Ratio, student_t
from cpmodel.comparing.times import Times

SWEEP = [givens for givens in (20, 24, 28, 32, 40) for _ in range(5)]
SHAPES = {
    "sweep": SWEEP,
    "three": [30] * 3,
    "ten": list(range(20, 30)),
    "small sweep": [20] * 3 + [30] * 3 + [40] * 3,
    "bands": [20 + place // 2 for place in range(60)],
}


def shares_of_claims(givens, luck, trials, slowness=1):
    """How often two solvers are told apart, and how often their lead is said to change."""
    told_apart = 0
    changes = 0
    for seed in range(trials):
        times = noisy(seed, {"a": 1, "b": slowness}, len(givens), repeats=3, luck=luck)
        (text,) = found(measurements(times, givens))
        told_apart += "was faster on" in text
        changes += "The lead changes" in text
    return told_apart / trials, changes / trials


def test_equal_solvers_are_seldom_told_apart_in_the_default_sweep():
    told_apart, changes = shares_of_claims(SWEEP, luck=0.3, trials=200)
    assert 0.02 <= told_apart <= 0.08
    assert changes == 0


@slow
@pytest.mark.parametrize("luck", [0, 0.3, 0.5])
@pytest.mark.parametrize("shape", SHAPES)
def test_equal_solvers_are_told_apart_one_time_in_twenty(shape, luck):
    told_apart, changes = shares_of_claims(SHAPES[shape], luck, trials=600)
    assert 0.025 <= told_apart <= 0.075
    assert changes <= 0.025


def test_a_real_difference_is_nearly_always_shown():
    told_apart, _ = shares_of_claims(SWEEP, luck=0.3, trials=40, slowness=1.5)
    assert told_apart >= 0.95


@pytest.mark.parametrize("puzzles", [3, pytest.param(12, marks=slow)])
def test_the_interval_holds_the_true_ratio_95_times_in_100(puzzles):
    hits = 0
    for seed in range(500):
        times = Times(measurements(noisy(seed, {"a": 1, "b": 3}, puzzles, repeats=1, luck=0.5)))
        low, high = Ratio(times.puzzles, "a", "b").interval()
        hits += low < 3 < high
    assert 0.925 <= hits / 500 <= 0.975


@pytest.mark.parametrize("degrees", [*range(2, 13), 21, 34, 100, 5000])
def test_student_t_has_95_percent_of_its_area_inside(degrees):
    log_scale = math.lgamma((degrees + 1) / 2) - math.lgamma(degrees / 2)
    scale = math.exp(log_scale) / math.sqrt(degrees * math.pi)
    step = student_t(degrees) / 1000
    places = [(number + 0.5) * step for number in range(1000)]
    heights = [scale * (1 + place**2 / degrees) ** (-(degrees + 1) / 2) for place in places]
    assert 2 * step * sum(heights) == pytest.approx(0.95, abs=0.0002)
