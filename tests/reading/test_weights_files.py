"""Files of weights: read in any form that a puzzle could have, or refused with the cause."""

import json

import numpy
import pandas
import pytest
from forms import BARE, HEADER, NESTED, joined, labelled, markdown, numbers, table

import cpmodel
from cpmodel import InputError

WEIGHTS = tuple(range(920, 1001))


TARGET_ROWS = table(cpmodel.TARGET)


@pytest.mark.parametrize("between", [" ", ",", ";", "\t", ", "])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("top", ["", "# mine\n", "Weights 2026\n"])
def test_weights_are_read_with_any_delimiter_encoding_or_title(tmp_path, between, encoding, top):
    (tmp_path / "w").write_text(top + joined(table(WEIGHTS), between, "\r\n"), encoding, newline="")
    assert cpmodel.read_weights(tmp_path / "w") == WEIGHTS


@pytest.mark.parametrize(
    "write",
    [
        lambda rows: "param weight: " + labelled(rows, " ", " :=") + ";",
        lambda rows: labelled(rows, ","),
        lambda rows: markdown([HEADER, *rows]),
        lambda rows: markdown([["", *HEADER]] + [[a, *row] for a, row in zip(HEADER, rows)]),
        lambda rows: str(pandas.DataFrame(numbers(rows))),
        lambda rows: pandas.DataFrame(numbers(rows)).to_csv(index=False),
        lambda rows: str(numpy.array(numbers(rows))),
        lambda rows: json.dumps({"size": 9, "weights": numbers(rows)}, indent=1),
        lambda rows: joined([[f"{cell}.000" for cell in row] for row in rows], " "),
        lambda rows: json.dumps([numbers(rows)[0], *(int(c) for row in rows[1:] for c in row)]),
        *(BARE[form] for form in ("c", "java", "minizinc", "numpy scalars", "one to a line")),
    ],
)
def test_weights_are_read_from_tables_and_lists(tmp_path, write):
    for weights in (WEIGHTS, cpmodel.TARGET):
        (tmp_path / "w").write_text(write(table(weights)))
        assert cpmodel.read_weights(tmp_path / "w") == weights


@pytest.mark.parametrize("between", [" ", ";", "\t"])
@pytest.mark.parametrize("thousand", ["1.000", "1,000"])
def test_a_thousands_separator_is_not_a_decimal_point(tmp_path, between, thousand):
    rows = table(cpmodel.TARGET)
    rows[4][4] = thousand
    (tmp_path / "w").write_text(joined(rows, between))
    with pytest.raises(InputError, match=r"w:5: .* could be 1 or 1000|more than 81"):
        cpmodel.read_weights(tmp_path / "w")


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("", "w:2: 80 weights"),
        ("1 1", "w:2: more than 81"),
        *(
            (bad, f"w:2: the weight of r9c9 is '{bad}'")
            for bad in ("-1", "1001", "2.5", "ten", "nan", "#N/A")
        ),
    ],
)
def test_a_bad_weight_is_refused_with_its_line_and_cause(tmp_path, last, cause):
    (tmp_path / "w").write_text("1 " * 40 + "\n" + "1 " * 40 + last)
    with pytest.raises(InputError, match=cause):
        cpmodel.read_weights(tmp_path / "w")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(dict(zip(HEADER, numbers(TARGET_ROWS)))), "rows or columns"),
        (json.dumps({"puzzle": NESTED}), "has a puzzle"),
        (
            json.dumps(numbers([TARGET_ROWS[0] + ["6"], TARGET_ROWS[1][1:], *TARGET_ROWS[2:]])),
            "fewer than",
        ),
        ("9\n" + joined(TARGET_ROWS, " ")[2:], "either the size"),
        pytest.param('{"a":' * 5000 + "1" + "}" * 5000, "too deep", id="deep"),
    ],
)
def test_what_only_resembles_weights_is_refused(tmp_path, text, cause):
    (tmp_path / "w").write_text(text)
    with pytest.raises(cpmodel.InputError, match=cause):
        cpmodel.read_weights(tmp_path / "w")


@pytest.mark.parametrize("form", ["contest", "csv", "trailing commas", "json"])
@pytest.mark.parametrize("labels", ["012345678", "123456789"])
@pytest.mark.parametrize("weights", [cpmodel.TARGET, (1,) * 81, WEIGHTS], ids=max)
def test_labels_do_not_make_up_for_lost_weights(tmp_path, weights, labels, form):
    rows = table(weights)
    (tmp_path / "w").write_text(BARE[form]([list(labels), *rows[1:]]))
    with pytest.raises(InputError, match="w:1: row 1 may be labels"):
        cpmodel.read_weights(tmp_path / "w")

    (tmp_path / "w").write_text(BARE[form]([[n, *row[1:]] for n, row in zip(labels, rows)]))
    with pytest.raises(InputError, match="w:1: column 1 may be labels"):
        cpmodel.read_weights(tmp_path / "w")


RULES = {
    "row times column": lambda row, column: (row + 1) * (column + 1),
    "row plus column": lambda row, column: row + column,
    "column": lambda row, column: column + 1,
    "row": lambda row, column: row,
    "1 to 81": lambda row, column: 9 * row + column + 1,
    "distance from the diagonal": lambda row, column: abs(row - column),
}


@pytest.mark.parametrize("rule", RULES)
def test_weights_may_count_up_if_the_whole_table_does(tmp_path, rule):
    weights = tuple(RULES[rule](*divmod(cell, 9)) for cell in range(81))
    (tmp_path / "w").write_text(joined(table(weights), " "))
    assert cpmodel.read_weights(tmp_path / "w") == weights


def test_a_header_over_eight_rows_of_a_counting_table_is_refused(tmp_path):
    rows = [[str(row * column) for column in range(1, 10)] for row in range(1, 9)]
    (tmp_path / "w").write_text(joined(["012345678", *rows], ","))
    with pytest.raises(InputError, match="may be labels"):
        cpmodel.read_weights(tmp_path / "w")


def test_weights_that_start_like_labels_are_read_from_one_line_or_under_labels(tmp_path):
    weights = (*range(9), *WEIGHTS[9:])
    for text in (" ".join(map(str, weights)), labelled(table(weights), ",")):
        (tmp_path / "w").write_text(text)
        assert cpmodel.read_weights(tmp_path / "w") == weights


@pytest.mark.parametrize("after", ["end;", "[9 rows x 9 columns]", "The centre counts most."])
def test_words_may_follow_weights(tmp_path, after):
    (tmp_path / "w").write_text(labelled(TARGET_ROWS, " ") + after)
    assert cpmodel.read_weights(tmp_path / "w") == cpmodel.TARGET
