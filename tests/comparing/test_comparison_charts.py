"""A comparison's charts show what was measured."""

import math

import pytest
from matplotlib.text import Text
from simulated import TIME_OUT, WRONG, measurements, steady, with_rows, with_setup, with_solver
from support import example, slow

import cpmodel
from cpmodel.comparing.report.charts import LOOKS, comparison_chart, line_styles, wrapped_name
from cpmodel.comparing.results import as_comparison
from cpmodel.comparing.times import Times
from cpmodel.output.charts import render
from cpmodel.solving.builtin import SOLVERS

SWEEP = measurements(
    {"dfs": [TIME_OUT, TIME_OUT, *steady(0.8, 0.04, 0.01, 0.02)]},
    givens=[17, 17, 17, 33, 33, 33],
    limit=2,
)
TEN = measurements({f"靶形数独 ${number}$": steady(number + 1) for number in range(10)})


def panel(measured, chart):
    (axes,) = comparison_chart(Times(measured), chart).axes
    return axes


def points(axes, linestyle, marker):
    lines = [line for line in axes.lines if line.get_linestyle() == linestyle]
    (line,) = [line for line in lines if line.get_marker() == marker]
    return line.get_xydata().tolist()


def test_the_cactus_sorts_the_times_and_leaves_out_time_outs():
    axes = panel(SWEEP, "cactus")
    assert points(axes, "-", "D") == [[1, 0.01], [2, 0.02], [3, 0.04], [4, 0.8]]
    assert axes.get_yscale() == "log"


def test_a_line_joins_the_tables_means_and_time_outs_are_crosses_at_the_limit():
    axes = panel(with_rows(SWEEP, "dfs", seconds=3.0), "givens")
    assert points(axes, "-", "D") == [
        [17, pytest.approx(3.2 ** (1 / 3))],
        [33, pytest.approx(0.02)],
    ]
    assert points(axes, "None", "x") == [[17, 2], [17, 2]]
    assert axes.get_ylabel() == "CPU time per puzzle"


def test_the_ticks_are_at_the_givens_that_were_used():
    assert list(panel(SWEEP, "givens").get_xticks()) == [17, 33]


def test_many_numbers_of_givens_do_not_each_get_a_tick():
    axes = panel(measurements({"a": steady(*[1] * 82)}, list(range(82))), "givens")
    assert 4 <= len(axes.get_xticks()) <= 12


@pytest.mark.parametrize(
    ("chart", "has_cactus", "has_givens"),
    [
        ("both", True, True),
        pytest.param("cactus", True, False, marks=slow),
        pytest.param("givens", False, True, marks=slow),
    ],
)
def test_draw_takes_one_panel_or_both(chart, has_cactus, has_givens):
    svg = cpmodel.draw(as_comparison(SWEEP), chart=chart).svg
    assert ("Puzzles solved within a time" in svg) == has_cactus
    assert ("Time against givens" in svg) == has_givens


def test_a_chart_that_is_named_wrongly_is_refused():
    with pytest.raises(cpmodel.InputError, match="both, cactus, givens"):
        cpmodel.draw(as_comparison(SWEEP), chart="pie")
    with pytest.raises(cpmodel.InputError, match="only for a comparison"):
        cpmodel.draw(example("puzzle")[0], chart="cactus")


def test_ten_solvers_get_ten_marks_and_ten_colours():
    lines = panel(TEN, "cactus").lines
    assert len({line.get_marker() for line in lines}) == 10
    assert len({line.get_color() for line in lines}) == 10


@pytest.mark.parametrize(
    "name",
    [
        "cp+linearization_level=0+cp_model_presolve=false+symmetry_level=2+random_seed=3",
        "a long name " * 8,
    ],
)
def test_long_labels_are_wrapped_and_lose_nothing(name):
    label = wrapped_name(name)
    assert "".join(label.split()) == "".join(name.split())
    assert max(map(len, label.splitlines())) <= 34


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("measured", "kind"),
    [
        pytest.param(TEN, "png", marks=slow),
        pytest.param(TEN, "pdf", marks=slow),
        (measurements({"a": [TIME_OUT]}, limit=0), "png"),
        pytest.param(measurements({"a": [TIME_OUT]}, limit=0.01), "pdf", marks=slow),
        pytest.param(
            measurements({"a": [TIME_OUT], "b": [WRONG]}, limit=math.inf), "png", marks=slow
        ),
    ],
)
def test_no_warning_leaks_from_a_chart(measured, kind, caplog):
    assert render(comparison_chart(Times(measured)), kind)
    assert not caplog.records


def test_the_legend_says_that_a_solver_failed():
    figure = comparison_chart(Times(measurements({"a": [WRONG, *steady(1)]})))
    assert figure.legends[0].get_texts()[0].get_text() == "a (1 failed)"


def test_a_solver_has_the_same_colour_whoever_else_is_in_the_chart():
    names = ["cp", "dfs", "mine.py", "cp+num_workers=8", "cpp"]
    everybody = line_styles(names)
    for name in names:
        assert line_styles(["other", name])[name]["color"] == everybody[name]["color"]


def test_every_solver_of_ours_has_a_colour_and_a_marker_of_its_own():
    colours, markers = zip(*(LOOKS[name] for name in SOLVERS))
    assert len(set(colours)) == len(set(markers)) == len(SOLVERS)


def test_no_warning_is_drawn_into_a_chart():
    unequal = with_setup(with_solver(SWEEP, "dfs", kind="dfs"), compiled=False, partial=True)
    figures = [comparison_chart(Times(measured), "cactus") for measured in (SWEEP, unequal)]
    plain, warned = ([text.get_text() for text in figure.findobj(Text)] for figure in figures)
    assert warned == plain


def test_a_change_to_the_figure_shows_in_the_picture(tmp_path):
    picture = cpmodel.draw(as_comparison(SWEEP), chart="cactus")
    picture.figure.axes[0].set_title("My own title")
    picture.save(tmp_path / "chart.svg")
    assert "My own title" in (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert cpmodel.draw(example("puzzle")[0]).figure is None
