"""The shapes in which `build` may return its decisions."""

from functools import partial
from itertools import repeat

import numpy
import pandas
import pytest
from knapsack import check, knapsack, line_of

import cpmodel


def by_name(x):
    return {amount.name: amount for amount in x}


@pytest.mark.parametrize(
    "returned",
    [
        tuple,
        iter,
        numpy.array,
        pandas.Series,
        lambda x: dict(enumerate(x)),
        lambda x: [x[0], [x[1:]]],
        lambda x: numpy.array([x]),
        lambda x: pandas.DataFrame([x]),
    ],
)
def test_any_nesting_is_read_in_row_order(returned):
    assert check(returned=returned).proved
    assert check(reference=partial(knapsack, returned=returned)).proved


def test_dicts_are_matched_by_key():
    reference = partial(knapsack, returned=lambda x: (x[0], by_name(x[1:])))
    assert check(reference=reference, returned=lambda x: [x[0], by_name(x[:0:-1])]).proved


def test_a_nameless_decision_is_called_by_its_place():
    def returned(x):
        return {"first": [1 * x[0] + 0 * x[1], 7], "sums": [sum(x)]}

    reference = partial(knapsack, returned=returned)
    message = check(reference=reference, returned=returned, room=6).message
    assert "decisions['sums'][0]=6" in message


@pytest.mark.parametrize(
    ("words", "returned"),
    [
        ("has 2 items, not 3", lambda x: x[1:]),
        ("is a set", set),
        ("is a dict", by_name),
        ("decisions[0] has a decimal", lambda x: [0.5 * amount for amount in x]),
        ("decisions[0] is a comparison", lambda x: [amount > 1 for amount in x]),
        ("decisions[1] is of the type str", lambda x: [x[0], "x1", x[2]]),
        ("has over 100,000 items", lambda x: repeat(x[0])),
    ],
)
def test_decisions_in_a_wrong_form_are_refused_with_the_return_line(words, returned):
    diagnosis = check(returned=returned)
    assert diagnosis.mistakes == ("wrong form",)
    assert words in diagnosis.message
    assert diagnosis.message.endswith(line_of(knapsack, 7))


@pytest.mark.parametrize(
    ("words", "returned"),
    [
        ("needs a dict with the keys ['x0', 'x1', 'x2']", list),
        ("lacks the key 'x0'", lambda x: by_name(x[1:])),
        ("has the key 'spare'", lambda x: by_name(x) | {"spare": 0}),
    ],
)
def test_decisions_without_the_references_keys_are_refused(words, returned):
    diagnosis = check(reference=partial(knapsack, returned=by_name), returned=returned)
    assert diagnosis.mistakes == ("wrong form",)
    assert words in diagnosis.message


def test_a_series_is_matched_by_its_labels_or_else_in_order():
    reference = partial(knapsack, returned=lambda x: pandas.Series(by_name(x)))
    assert check(reference=reference, returned=lambda x: pandas.Series(by_name(x[::-1]))).proved
    assert check(reference=reference, returned=list).proved


class Item:
    """Two of these are equal only if they are one object."""


def test_objects_of_the_instance_may_be_keys():
    def build(items):
        return knapsack(len(items), returned=lambda x: {(i, 0): v for i, v in zip(items, x)})

    def meaning(model, decisions, items):
        return [decisions[item, 0] for item in items]

    instances = [([Item(), Item()],)]
    assert cpmodel.check_model(build, 20, build, instances, meaning=meaning).proved
