"""A saved comparison of any version opens, and a damaged one is refused with its cause."""

import json
import math
import re
from dataclasses import replace
from itertools import permutations

import numpy
import pandas
import pytest
from simulated import found
from support import REFERENCE, ROOT, needs_reference

import cpmodel
from cpmodel.comparing.loading import read_measurements
from cpmodel.comparing.saving import FORMAT_VERSION

SAVED = ROOT / "tests/saved"
VERSIONS = range(1, FORMAT_VERSION + 1)


def saved(version):
    return cpmodel.read_comparison(SAVED / f"comparison-{version}.json")


def summary(comparison):
    return " ".join(repr(comparison).split())


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_opens_and_gets_the_report(version):
    comparison = saved(version)
    verdicts = {row["solver"]: row["verdict"] for row in comparison.rows}
    assert verdicts == {"dfs": None, "cp+random_seed=3": None, "docs/mine.py": "AC", "p": "AC"}
    assert "times as fast as cp+random_seed=3" in summary(comparison)
    assert "tuned parameters, but random_seed=3" in summary(comparison)
    assert "partial" not in summary(comparison)
    assert cpmodel.draw(comparison).figure.axes


def test_the_first_version_has_no_start_up_time_and_the_report_says_so():
    assert "its times include its start-up" in summary(saved(1))
    assert "ms of start-up" in summary(saved(2))


@pytest.mark.parametrize("version", VERSIONS)
def test_saving_again_loses_nothing(version, tmp_path):
    unlimited = replace(saved(version), time_limit=math.inf)
    unlimited.save(tmp_path / "again.json")
    assert cpmodel.read_comparison(tmp_path / "again.json") == unlimited
    assert json.loads((tmp_path / "again.json").read_text())["time_limit"] is None


def test_rows_that_were_sorted_give_the_same_finding(tmp_path):
    comparison = cpmodel.compare(cpmodel.generate(givens=40, count=3), "dfs,dfs:fewest")
    before = summary(comparison)
    comparison.rows.sort(key=lambda row: (-row["repeat"], row["solver"] == "dfs"))
    assert summary(comparison) == before
    comparison.save(tmp_path / "sorted.json")
    assert summary(cpmodel.read_comparison(tmp_path / "sorted.json")) == before


def test_a_puzzle_that_comes_twice_under_one_name_counts_twice():
    (puzzle,) = cpmodel.generate(givens=40)
    record = cpmodel.Record("same", puzzle)
    assert summary(cpmodel.compare([record, record], "dfs")).count("same 40") == 2


def real_finding(name, first, second):
    (text,) = found(read_measurements(REFERENCE / f"comparisons/{name}.json").only([first, second]))
    return text


@needs_reference
def test_a_busy_machines_comparison_gives_the_quiet_machines_figures():
    assert real_finding("busy_contest", "cp", "dfs").startswith("dfs is 31 times as fast as cp")
    against_program = real_finding("busy_contest", "cpp", "dfs")
    assert against_program.startswith("dfs is ")
    assert against_program.endswith("was faster on all 22 puzzles.")


@needs_reference
def test_a_real_change_of_lead_is_placed_between_its_rows():
    assert "changes between 24 and 30 givens" in real_finding("crossover", "my_cp.py", "my_dfs.py")


@needs_reference
@pytest.mark.parametrize("name", ["busy_contest", "busy_sweep", "crossover"])
def test_every_pair_of_a_real_comparison_agrees_with_pandas(name):
    data = json.loads((REFERENCE / f"comparisons/{name}.json").read_text())
    rows = pandas.DataFrame(data["rows"])
    rows["time"] = rows.seconds if data["format_version"] == 1 else rows.cpu_seconds
    rows.loc[rows.verdict == "TLE", "time"] = data["time_limit"]
    logs = numpy.log(rows.groupby(["givens", "name", "solver"]).time.median().unstack())
    timed_out = set(rows[rows.verdict == "TLE"].solver)

    for first, second in permutations(logs.columns, 2):
        text = real_finding(name, first, second)
        claims = re.findall(r"(\S+) is (?:at least )?([\d.,]+) times as fast as (\S+)", text)
        by_givens = numpy.exp((logs[first] - logs[second]).groupby("givens").mean())
        changes = by_givens.max() >= 2 and by_givens.min() <= 1 / 2
        assert ("The lead changes" in text) == changes
        assert claims or timed_out & {first, second}
        for faster, figure, slower in claims:
            gains = logs[slower] - logs[faster]
            gain = gains.groupby("givens").mean().max() if changes else gains.mean()
            assert float(figure.replace(",", "")) == pytest.approx(math.exp(gain), rel=0.05)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format_version": 2', '"format_version": 3', "format version is 3"),
        ('"format_version": 2', '"format_version": []', "format version is"),
        ("cpmodel comparison", "other", "not a saved comparison"),
        ('"rows": [', '"rows": ', "f.json:1: not a saved comparison"),
        ('"rows": [', '"rows": [7, ', "row 1 is not a JSON object"),
        ('"seconds": ', '"seconds": -', "'seconds' in row 1 cannot be -"),
        ('"seconds": ', '"other": ', "'seconds' is missing from row 1"),
        ('"start_seconds": 0', '"start_seconds": -0', "'start_seconds' in a solver cannot be -"),
        ('"status": "optimal"', '"status": "Optimal"', "'status' in row 1 cannot be 'Optimal'"),
        ('"solver": "dfs"', '"solver": "other"', "rows for every solver"),
        ('"repeats": 2', '"repeats": "2"', "'repeats'"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, old, new, cause):
    text = (SAVED / "comparison-2.json").read_text()
    (tmp_path / "f.json").write_text(text.replace(old, new))
    with pytest.raises(cpmodel.InputError, match=cause):
        cpmodel.read_comparison(tmp_path / "f.json")
