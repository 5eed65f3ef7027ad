"""What is noted while `build` runs: the line of each rule, and whether its model is a new one."""

import sys
from functools import cache
from random import Random

import pandas
import pytest
from knapsack import check, knapsack
from ortools.sat.python.cp_model import CpModel
from random_problems import KINDS, random_constraint

from cpmodel.checking.intake.recording import LineRecorder

ONE_MODEL = "The same CpModel serves every call of build"


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_constraint_has_its_line(kind):
    def build():
        model = CpModel()
        variables = [model.NewIntVar(0, 2, "") for _ in range(4)]
        variables += list(model.new_bool_var_series("b", pandas.RangeIndex(3)))
        random_constraint(Random(0), kind).add_to(model, variables)
        return model

    recorder = LineRecorder()
    origins = recorder.origins_of(recorder.call(build, ()))
    assert origins.constraints
    assert all(origin[-1].file == __file__ for origin in origins.constraints)
    assert all(origin[-1].file == __file__ for origin in origins.variables[:7])


def test_other_code_in_build_is_not_watched():
    profilers = []
    check(rule=lambda *_: profilers.append(sys.getprofile()))
    assert set(profilers) == {sys.getprofile()}


def test_cp_model_is_left_as_it_was_after_an_error():
    before = CpModel.new_int_var
    with pytest.raises(ZeroDivisionError):
        check(rule=lambda *_: 1 / 0)
    assert CpModel.new_int_var is before


def filled(model, count):
    x = [model.new_int_var(0, 3, f"x{i}") for i in range(count)]
    model.add(sum(x) <= 5)
    model.maximize(sum(price * amount for price, amount in enumerate(x, 1)))
    return model, x


@pytest.mark.parametrize("is_made_by_the_first_call", [False, True])
def test_one_model_for_every_call_is_pointed_out(is_made_by_the_first_call):
    the_model = cache(CpModel)
    if not is_made_by_the_first_call:
        the_model()

    def build(count):
        model, x = filled(the_model(), count)
        if len(model.proto.variables) > count:
            model.add(x[0] == 0)
        return model, x

    diagnosis = check(build)
    assert diagnosis.mistakes == ("too tight",)
    assert f"{ONE_MODEL}, so it keeps whatever earlier calls added." in diagnosis.message
    assert "Create it inside build." in diagnosis.message


def test_one_model_is_pointed_out_where_it_shows_as_a_wrong_form():
    model, decisions = CpModel(), []

    def build(count):
        decisions.extend(filled(model, count)[1])
        return model, decisions

    diagnosis = check(build)
    assert diagnosis.mistakes == ("wrong form",)
    assert ONE_MODEL in diagnosis.message


def test_one_model_is_pointed_out_where_it_shows_as_an_error():
    model = CpModel()

    def build(count):
        _, x = filled(model, count)
        return model, [x[index] for index in range(len(model.proto.variables))]

    with pytest.raises(IndexError) as caught:
        check(build)
    assert ONE_MODEL in caught.value.__notes__[-1]


def test_one_model_that_does_no_harm_passes():
    model = CpModel()
    assert check(lambda count: filled(model, count)).proved


def test_a_clone_of_a_model_from_outside_is_a_new_model():
    base = CpModel()
    diagnosis = check(lambda count: filled(base.clone(), count), lambda count: knapsack(count, 4))
    assert diagnosis.mistakes == ("too loose",)
    assert ONE_MODEL not in diagnosis.message
