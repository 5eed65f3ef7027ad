"""The benchmark's sentences for the README follow the times, whoever wins."""

import runpy

from simulated import TIME_OUT, measurements, on_one_line, steady
from support import ROOT

from cpmodel.comparing.times import Times

winners_text = runpy.run_path(ROOT / "bench/winners.py")["winners_text"]


def sentences(classic, tuned):
    """`cp` takes 10 ms on each of ten puzzles."""
    times = {"cp": steady(*[0.01] * 10), "dfs:classic": classic, "dfs": tuned}
    return on_one_line(winners_text(Times(measurements(times, [8] * 5 + [32] * 5, limit=1))))


def test_the_readme_says_where_cp_wins_and_where_each_search_does():
    assert sentences([TIME_OUT] * 5 + steady(*[0.001] * 5), tuned=steady(*[0.002] * 10)) == (
        "CP beats the published DFS with up to 8 givens, and loses to it with 32 or more. "
        "Our tuned DFS beats CP throughout, and is 5.0 times as fast on average."
    )


def test_the_readme_follows_the_times_if_cp_wins_or_nobody_does():
    text = sentences(classic=steady(*[0.03] * 10), tuned=steady(*[0.01] * 10))
    assert text.startswith("cp is 3.0 times as fast as dfs:classic")
    assert "No difference is shown between cp and dfs" in text
