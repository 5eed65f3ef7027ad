"""The lessons' Gantt charts and maps put things where the data says."""

import re
from xml.etree import ElementTree

import pytest

from cpmodel.course import draw_routes, draw_schedule


def elements(picture, tag):
    return list(ElementTree.fromstring(picture.svg).iterfind(f".//{{*}}{tag}"))


def test_a_gantt_chart_draws_its_bars_to_the_scale_of_its_axis():
    picture = draw_schedule([("oven", 0, 2, "bread"), ("oven", 3, 1, "buns"), ("mixer", 1, 3, "")])
    axis = {text.text: float(text.get("x")) for text in elements(picture, "text")}
    rows = []
    for group, (start, end) in zip(elements(picture, "g"), ["02", "34", "14"], strict=True):
        x, y = map(float, re.findall(r"[\d.]+", group.get("transform")))
        assert x == pytest.approx(axis[start], abs=0.1)
        assert x + float(group[0].get("width")) == pytest.approx(axis[end], abs=0.1)
        rows.append(y)
    assert rows[0] == rows[1] < rows[2]


@pytest.mark.parametrize("end", [0, 29, 30, 12_007])
def test_a_gantt_chart_of_any_length_has_a_readable_axis(end):
    assert 2 <= len(elements(draw_schedule([(0, 0, end, 1)]), "path")) <= 30


def test_a_gantt_chart_keeps_its_labels_as_text():
    picture = draw_schedule([("<b>", 0, 1, "R&D")])
    assert {"<b>", "R&D"} <= {text.text for text in elements(picture, "text")}


def test_a_map_has_north_at_the_top_and_a_colour_for_each_route():
    picture = draw_routes([(0, 0), (4, 0), (0, 2)], [[0, 1, 0], [0, 2, 0]])
    spots = [(float(dot.get("cx")), float(dot.get("cy"))) for dot in elements(picture, "circle")]
    depot, east, north = spots
    assert east[0] - depot[0] == 2 * (depot[1] - north[1]) > 0
    out, back, other_out, other_back = (leg.get("stroke") for leg in elements(picture, "path"))
    assert out == back != other_out == other_back
