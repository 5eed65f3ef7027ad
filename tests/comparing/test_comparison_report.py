"""The report's descriptions, table, warnings and method, in each of its forms."""

import json
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from simulated import (
    TIME_OUT,
    WRONG,
    measurements,
    on_one_line,
    steady,
    with_rows,
    with_setup,
    with_solver,
)
from support import example

import cpmodel
from cpmodel.cli import main
from cpmodel.comparing.report.forms import Report, markdown_report, text_report
from cpmodel.comparing.results import as_comparison, measurements_of
from cpmodel.cp.parameters import TUNED

PUZZLE, _ = example("puzzle")
EMPTY = (0,) * 81

SWEEP = measurements(
    {
        "cp": steady(*[0.1] * 9),
        "dfs": [*[TIME_OUT] * 5, *steady(0.125, 0.00001, 0.00002, 0.00004)],
    },
    givens=[16, 16, 16, 20, 20, 20, 30, 30, 30],
    limit=1,
)
PAIR = measurements({"a": steady(1, 1, 1), "b": steady(2, 2, 2)})


def warnings(measured):
    return " ".join(Report(measured).paragraphs)


def test_the_table_by_givens_has_geometric_means_time_outs_and_par_2():
    assert Report(SWEEP).table == [
        ["givens", "puzzles", "cp", "dfs"],
        ["16", "3", "100 ms", "time-out"],
        ["20", "3", "100 ms", "> 500 ms"],
        ["30", "3", "100 ms", "0.020 ms"],
        ["time-outs", "", "0", "5"],
        ["PAR-2", "", "900 ms", "10.1 s"],
    ]


def test_a_few_puzzles_get_a_row_each_in_order_of_givens():
    times = {"a": [[6.0, 1.0, 2.0], TIME_OUT], "b": [[9.0, 1.0, 4.0, 2.0], WRONG]}
    assert Report(measurements(times, givens=[30, 20])).table == [
        ["puzzle", "givens", "answer", "a", "b"],
        ["p1", "20", "2800", "time-out", "WA"],
        ["p0", "30", "2800", "2.00 s", "3.00 s"],
    ]


def test_many_numbers_of_givens_go_in_bands():
    _, *rows = Report(measurements({"a": steady(*[1] * 40)}, givens=list(range(40)))).table
    assert [row[0] for row in rows] == [f"{low}-{low + 4}" for low in range(0, 40, 5)]


def test_totals_are_shown_only_if_they_favour_another_solver_than_the_means():
    assert Report(PAIR).table[-1][0] == "p2"
    uneven = measurements({"a": steady(1, 1, 1), "b": steady(0.1, 0.1, 5)})
    assert Report(uneven).table[-1] == ["total", "", "", "3.00 s", "5.20 s"]


def test_start_up_is_shown_once_and_marks_the_rows_that_are_mostly_that():
    report = Report(measurements({"p": steady(0.003, 0.005)}, starts={"p": 0.002}))
    assert report.solvers["p"].endswith("its times include 2.00 ms of start-up")
    assert [row[-1] for row in report.table] == ["p", "* 3.00 ms", "5.00 ms"]
    assert report.method.endswith("A time with * is mostly start-up.")


def test_a_start_up_known_only_by_the_clock_is_bounded_by_the_quickest_run():
    measured = measurements({"p": [[0.003], [0.05]]}, starts={"p": 0.02})
    report = Report(with_solver(measured, "p", start_cpu_seconds=None))
    assert report.solvers["p"].endswith("up to 3.00 ms of start-up")


def test_the_report_goes_by_cpu_time_whatever_the_clock_says():
    report = Report(with_rows(PAIR, "a", seconds=lambda row: 5 * row.seconds))
    assert report.method.startswith("CPU time.")
    assert report.paragraphs == Report(PAIR).paragraphs


@pytest.mark.parametrize(
    ("measured", "reason"),
    [
        (with_solver(PAIR, "b", parameters={"num_workers": 8}), "b has several workers"),
        (with_setup(PAIR, machine="Intel, 4 CPUs, Windows AMD64"), "Windows counts"),
        (with_rows(PAIR, "b", cpu_seconds=None), "CPU time was not recorded"),
        (with_rows(PAIR, "b", cpu_seconds=7.0), "b ran on several cores"),
    ],
)
def test_the_clock_is_used_for_all_and_named_where_cpu_time_would_mislead(measured, reason):
    report = Report(with_rows(measured, "a", cpu_seconds=0.9))
    assert report.method.startswith(f"Time by the clock, because {reason}")
    assert report.table[1][-2:] == ["1.00 s", "2.00 s"]


def test_a_busy_machine_gets_a_warning_only_if_the_clock_is_used():
    busy = with_rows(PAIR, "a", cpu_seconds=0.3)
    assert "busy" not in warnings(busy)
    assert "measure again" in warnings(with_setup(busy, machine="Windows"))


def test_a_function_that_mostly_waits_gets_a_warning():
    assert "If it waits for something" in warnings(with_rows(PAIR, "a", cpu_seconds=0.001))


def test_a_function_that_timed_out_on_a_busy_machine_gets_a_warning():
    busy = with_rows(SWEEP, "dfs", seconds=lambda row: 3 * row.seconds)
    assert "its time-outs may count for too much" in warnings(busy)
    assert "too much" not in warnings(SWEEP)


def test_each_of_our_solvers_is_described_whatever_it_is_called():
    solvers = [cpmodel.Solver("dfs:classic", name="old"), "dfs", "cp+random_seed=3", "cp:untuned"]
    comparison = cpmodel.compare(cpmodel.generate(givens=50), solvers, repeats=1)
    old, dfs, seeded, untuned = Report(measurements_of(comparison)).solvers.values()
    assert old.startswith("the published DFS")
    assert dfs.startswith("branch and bound, tuned")
    assert seeded.endswith("booleans; tuned parameters, but random_seed=3")
    assert untuned.endswith("; default parameters")


@pytest.mark.parametrize(
    ("parameters", "description"),
    [
        (None, "your own function, run by Python"),
        (dict(TUNED), "CP-SAT on your own model; tuned parameters"),
        ({"num_workers": 8}, "CP-SAT on your own model; default parameters, but num_workers=8"),
    ],
)
def test_a_users_solver_is_described_with_its_parameters(parameters, description):
    assert Report(with_solver(PAIR, "a", parameters=parameters)).solvers["a"] == description


@pytest.mark.parametrize("compiled", [True, False])
def test_a_search_is_said_to_be_compiled_or_gets_a_warning(compiled):
    comparison = replace(cpmodel.compare(PUZZLE, "dfs"), compiled=compiled)
    assert ("; compiled to C" in repr(comparison)) == compiled
    assert ("The DFS is not compiled" in repr(comparison)) != compiled


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [("cp", "cp:integer", True), ("cp", "cp", False), ("cp:boolean", "cp:integer", False)],
)
def test_a_ready_made_model_gets_a_warning_beside_one_that_is_built(first, second, warned):
    measured = with_solver(PAIR, "a", kind="cp", built_in=first, parameters=dict(TUNED))
    measured = with_solver(measured, "b", kind="cp", built_in=second, parameters=dict(TUNED))
    assert ("use cp:boolean" in warnings(measured)) == warned


def test_a_parameter_that_stops_the_search_is_named_as_the_cause():
    solvers = ["cp+max_number_of_conflicts=0+stop_after_presolve=true", "dfs"]
    assert "Its parameters stopped" in repr(cpmodel.compare(EMPTY, solvers, repeats=1))
    late = with_solver(SWEEP, "dfs", parameters=dict(TUNED))
    assert "Its parameters stopped" not in warnings(late)


def test_markdown_has_the_details_of_the_method_and_text_does_not():
    comparison = cpmodel.compare(PUZZLE, "cp,cp:boolean", repeats=1)
    markdown = markdown_report(measurements_of(comparison))
    parameters = "Parameters of cp and cp:boolean: num_workers=1, linearization_level=2"
    for part in (parameters, "Student's t", "OR-Tools 9.15", "CPUs"):
        assert part in markdown
        assert part not in on_one_line(repr(comparison))


def test_no_sentence_of_any_report_has_over_30_words():
    timed_out = [TIME_OUT, *steady(0.001, 0.001)]
    cases = [
        SWEEP,
        with_setup(with_rows(PAIR, "a", cpu_seconds=0.001), partial=True, weights=(1,) * 81),
        with_setup(with_solver(PAIR, "a", kind="dfs"), compiled=False, machine="Windows"),
        measurements({"a": timed_out, "b": steady(1, 1, 1), "c": [WRONG] * 3}),
        measurements({"a": [TIME_OUT, *steady(1)], "b": [*steady(1), TIME_OUT]}),
        measurements({"a": steady(1, 2, 1), "b": steady(2, 1, 2), "c": [TIME_OUT] * 3}),
    ]
    for measured in cases:
        report = Report(measured)
        sentences = re.split(r"(?<=\.) ", " ".join([*report.paragraphs, report.method]))
        assert max(len(sentence.split()) for sentence in sentences) <= 30


def test_a_comparison_whose_rows_were_all_removed_still_prints():
    assert "CPU time." in repr(replace(as_comparison(PAIR), rows=[]))


def test_the_text_report_can_be_printed_in_any_encoding():
    assert text_report(SWEEP).isascii()


def test_json_has_the_median_build_plus_the_median_search(tmp_path, capsys):
    comparison = as_comparison(measurements({"a": [[6.0, 6.0, 2.0]]}))
    for row, build_seconds in zip(comparison.rows, [5.0, 1.0, 1.0]):
        row["build_seconds"] = build_seconds
        row["search_seconds"] = row["seconds"] - build_seconds
    comparison.save(tmp_path / "run.json")
    main(["compare", f"--load={tmp_path}/run.json", "--format=json"])
    assert json.loads(capsys.readouterr().out)["seconds"] == 2


def test_ten_solvers_with_long_names_fit_80_columns(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("cpmodel.output.terminal.console._width", 80)
    names = [f"<b>靶形数独 ${number}$ " + "long" * 3 * number for number in range(10)]
    longest_is_fastest = {name: steady(1 / len(name), 2 / len(name)) for name in names}
    comparison = as_comparison(measurements(longest_is_fastest, givens=[20, 30]))
    for row in comparison.rows:
        row["name"] *= 45
    comparison.save(tmp_path / "ten.json")
    main(["compare", f"--load={tmp_path}/ten.json"])
    text = capsys.readouterr().out
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("your own function") == 10


def test_solvers_names_stay_text_in_a_chart():
    comparison = as_comparison(measurements({"<b>": steady(1, 1), "$a$": steady(2, 2)}, [20, 30]))
    assert "<b>" not in cpmodel.draw(comparison, chart="cactus").svg
