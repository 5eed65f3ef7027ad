"""Pictures say what the data says."""

from xml.etree import ElementTree

import pytest
from support import example

import cpmodel
from cpmodel.output import palette
from cpmodel.solving.trace_chart import trace_chart

PUZZLE, ANSWER = example("puzzle")
SVG = "{http://www.w3.org/2000/svg}"


def elements(picture, tag):
    root = ElementTree.fromstring(picture._repr_svg_())
    return list(root.iter(SVG + tag))


def test_a_result_is_a_target_board():
    result = cpmodel.solve(PUZZLE, "dfs")
    picture = cpmodel.draw(result)
    texts = elements(picture, "text")
    digits = texts[:81]
    assert tuple(int(text.text) for text in digits) == result.solution
    assert str(ANSWER) in texts[-1].text

    is_bold = [text.get("font-weight") == "bold" for text in digits]
    assert is_bold == [given != 0 for given in PUZZLE]

    _paper, *squares = elements(picture, "rect")
    shades = [square.get("fill") for square in squares]
    assert shades == [palette.RING_COLOURS[10 - weight] for weight in cpmodel.TARGET]


def test_a_picture_is_saved_as_svg_alone(tmp_path):
    picture = cpmodel.draw(PUZZLE)
    picture.save(tmp_path / "board.svg")
    assert (tmp_path / "board.svg").read_text() == picture.svg
    with pytest.raises(cpmodel.InputError):
        picture.save(tmp_path / "board.png")


def test_marked_cells_and_clashing_givens_get_a_circle():
    clash, _ = example("clash")
    assert len(elements(cpmodel.draw(PUZZLE), "circle")) == 0
    assert len(elements(cpmodel.draw(PUZZLE, marked=[0, 1, 2]), "circle")) == 3
    assert len(elements(cpmodel.draw(clash), "circle")) == 2


def test_the_trace_chart_shows_each_runs_scores_and_bound():
    sparse, _ = example("sparse")
    runs = cpmodel.solve(sparse).runs
    for run, axes in zip(runs, trace_chart(runs).axes, strict=True):
        bound_line, score_line = axes.lines
        scores = list(score_line.get_ydata())
        assert scores == [point.score for point in run.trace if point.score]
        assert scores[-1] == run.score
        assert bound_line.get_ydata()[-1] == run.score

        low, high = axes.get_ylim()
        assert low < scores[0]
        assert run.score < high < run.score + 100
    assert elements(cpmodel.draw_trace(*runs), "path")
