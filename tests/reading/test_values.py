"""NumPy and pandas values give the same as plain ones, or raise InputError."""

import numpy
import pandas
import pytest
from forms import FULL, LINE, PUZZLE
from support import slow

import cpmodel
from cpmodel import TARGET, InputError
from cpmodel.cp import build_model

HEAVY = tuple(range(100, 181))  # weights that fit in a byte, though their products do not


def square(values, dtype=None):
    return numpy.array(values, dtype).reshape(9, 9)


CONTAINERS = {
    "uint8": lambda values: numpy.array(values, "uint8"),
    "tuple of uint8": lambda values: tuple(numpy.array(values, "uint8")),
    "square": square,
    "floats": lambda values: square(values, "float32"),
    "list of arrays": lambda values: list(square(values, "uint8")),
    "frame": lambda values: pandas.DataFrame(square(values)),
    "nullable frame": lambda values: pandas.DataFrame(square(values), dtype="Int16"),
    "one row": lambda values: pandas.DataFrame([values]),
    "one column": pandas.DataFrame,
    "series": lambda values: pandas.Series(values, index=range(81, 0, -1)),
    "strings": lambda values: square(values).astype(str),
    "iterator": iter,
}
# Each passes a puzzle and weights to a public function, and gives something to compare.
USES = {
    "score": cpmodel.score,
    "solve": lambda p, w: cpmodel.solve(p, "dfs", w).score,
    "export": lambda p, w: cpmodel.export(p, "minizinc", w),
    "build_model": lambda p, w: str(build_model(p, w)[0].proto),
    "search_tree": lambda p, w: cpmodel.search_tree(p, weights=w).run.score,
    "compare": lambda p, w: cpmodel.compare([p], "dfs", w, repeats=1).rows[0]["score"],
    "explain": lambda p, w: cpmodel.explain(p, w).result.score,
}


QUICK_USES = [use for use in USES if use != "explain"]


@pytest.mark.parametrize("use", [*QUICK_USES, pytest.param("explain", marks=slow)])
def test_any_container_gives_the_same_result(use):
    expected = USES[use](FULL, HEAVY)
    for name, make in CONTAINERS.items():
        found = USES[use](make(FULL), make(HEAVY))
        assert found == expected, name
        assert type(found) is type(expected), name


@pytest.mark.parametrize("container", CONTAINERS)
def test_compare_takes_one_puzzle_in_any_container(container):
    [row] = cpmodel.compare(CONTAINERS[container](PUZZLE), "dfs", repeats=numpy.int8(1)).rows
    assert row["score"] == 2863


@pytest.mark.parametrize("use", USES)
def test_what_is_no_grid_is_refused(use):
    frame = pandas.DataFrame(square(FULL))
    wrong = [None, 5, FULL[1:], set(FULL), dict(enumerate(FULL)), frame.to_dict("records")]
    wrong += [frame.to_dict(), frame.reset_index(), square(FULL) + 0.5, square(FULL) * 1j]
    for value in [*wrong, numpy.array(5), numpy.zeros((3, 3, 9)), [float("inf")] * 81]:
        for arguments in ((value, TARGET), (FULL, value)):
            with pytest.raises(InputError):
                USES[use](*arguments)


def test_missing_values_are_blanks_but_no_weights():
    frame = pandas.DataFrame(square(PUZZLE)).replace(0, numpy.nan)
    for puzzle in (frame, frame.astype("Int8"), numpy.ma.masked_equal(square(PUZZLE), 0)):
        assert cpmodel.solve(puzzle, "dfs").puzzle == PUZZLE
        with pytest.raises(InputError, match="the weight of r1c1"):
            cpmodel.score(FULL, puzzle)


def test_score_and_the_model_take_weights_of_any_size_or_sign():
    assert cpmodel.score(numpy.array(FULL, "int8")) == 2863
    assert cpmodel.score(FULL, [-(10**30)] * 81) == -405 * 10**30
    assert build_model(PUZZLE, [-5000] * 81)[0].validate() == ""
    with pytest.raises(InputError, match="from 0 to 1000"):
        cpmodel.solve(PUZZLE, weights=[-1] * 81)


def test_draw_takes_marked_cells_in_any_container():
    expected = cpmodel.draw(PUZZLE, marked=[0]).svg
    assert expected != cpmodel.draw(PUZZLE).svg
    for marked in (numpy.array([0]), pandas.Series([0], index=[5]), {0}, iter([0])):
        assert cpmodel.draw(square(PUZZLE), marked=marked).svg == expected


def test_generate_takes_any_integers():
    expected = list(cpmodel.generate(givens=25, count=2, seed=1))
    for givens in (numpy.int8(25), numpy.array([25]), pandas.Series([25], index=[3])):
        found = cpmodel.generate(givens=givens, count=numpy.uint8(2), seed=numpy.int64(1))
        assert list(found) == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda: cpmodel.read_puzzles(None),
        lambda: cpmodel.read_weights(None),
        lambda: cpmodel.read_comparison(None),
        lambda: cpmodel.parse(None),
        lambda: cpmodel.solve(LINE, TARGET),
        lambda: cpmodel.solve(LINE, square(TARGET)),
        lambda: cpmodel.solve(LINE, numpy.array(5)),
        lambda: cpmodel.solve(LINE, pandas.DataFrame(square(TARGET))),
        lambda: cpmodel.export(LINE, TARGET),
        lambda: cpmodel.export(LINE, square(TARGET)),
        lambda: cpmodel.search_tree(LINE, TARGET),
        lambda: cpmodel.search_tree(LINE, square(TARGET)),
        lambda: cpmodel.compare(LINE, repeats=2.5),
        lambda: cpmodel.compare(numpy.array(5)),
        lambda: cpmodel.generate([30]),
        lambda: cpmodel.generate(count="3"),
        lambda: cpmodel.generate(givens=2.5),
        lambda: cpmodel.generate(seed=[1]),
        lambda: cpmodel.draw(LINE, marked=square(PUZZLE).ravel() > 0),
        lambda: cpmodel.draw(LINE, marked=[(0, 1), (2, 3)]),
        lambda: cpmodel.draw(LINE, marked=[(0, 1)]),
        lambda: cpmodel.draw(LINE, marked=5),
        lambda: cpmodel.draw(LINE).save(None),
    ],
)
def test_a_wrong_argument_is_our_own_error(call):
    with pytest.raises(InputError):
        call()
