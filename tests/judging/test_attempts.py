"""One run of a program, and the verdict that its limits give it."""

import sys

import pytest
from support import ROOT, example, posix_only, slow

from cpmodel.judging.attempts import attempt
from cpmodel.judging.programs import find_program

pytestmark = posix_only

CONTESTANT = [sys.executable, str(ROOT / "tests/contestant.py")]
PUZZLE, ANSWER = example("puzzle")
SPIN = "while :; do :; done"


def try_command(command, time_limit, memory_limit=None):
    return attempt(find_program("mine", command, (), memory_limit), PUZZLE, time_limit)


@pytest.mark.parametrize(
    ("command", "time_limit", "memory_limit", "verdict"),
    [
        # The clock passes the limit, but the CPU time does not.
        pytest.param([*CONTESTANT, "sleeps"], 1.4, None, "AC", marks=slow),
        pytest.param(["sleep", "600"], 0.01, None, "TLE", marks=slow),
        (["sh", "-c", SPIN], 0.1, None, "TLE"),
        pytest.param([*CONTESTANT, "hoards"], 30, 200, "MLE", marks=slow),
        pytest.param([*CONTESTANT, "hoards"], 30, 400, "AC", marks=slow),
        (["sh", "-c", f"echo {ANSWER}"], 30, 30, "AC"),  # our own size is not counted
        (["sh", "-c", f"echo {ANSWER}"], 30, 0.1, "MLE"),
        (["sh", "-c", "kill -SEGV $$"], 30, None, "RE"),
    ],
)
def test_a_program_gets_the_verdict_that_its_limits_give(
    command, time_limit, memory_limit, verdict
):
    assert try_command(command, time_limit, memory_limit).ruling(ANSWER)[0] == verdict


@slow
def test_a_program_that_would_run_on_is_stopped_for_its_memory():
    tried = try_command([*CONTESTANT, "hoards and hangs"], time_limit=10, memory_limit=200)
    assert tried.ruling(ANSWER)[0] == "MLE"
    assert not tried.usage.over_time


@slow
@pytest.mark.parametrize("script", [SPIN, f"({SPIN}) & wait"])
def test_a_program_is_stopped_only_once_its_cpu_time_is_seen_to_be_over(script):
    tried = try_command(["sh", "-c", script], time_limit=0.2)
    assert tried.usage.cpu_seconds > 0.2
    assert "of CPU time" in tried.ruling(ANSWER)[1]
