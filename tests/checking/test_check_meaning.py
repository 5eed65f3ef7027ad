"""`meaning`, by its three uses, and what it may rely on."""

from functools import partial
from itertools import combinations

import numpy
import pytest
from ortools.sat.python.cp_model import CpModel
from support import slow

import cpmodel


def check(build, reference, instances, meaning):
    return cpmodel.check_model(build, reference=reference, instances=instances, meaning=meaning)


# Talks in one room, of which any may be left out.

TALKS = [([2, 1, 2], 4), ([3, 3], 4)]


def talks(lengths, day, spare=0, is_optional=True):
    model = CpModel()
    held = [model.new_bool_var(f"held{talk}") for talk in range(len(lengths))]
    starts, slots = [], []
    for talk, length in enumerate(lengths):
        start = model.new_int_var(-spare, day - length, f"start{talk}")
        model.add(start >= 0).only_enforce_if(held[talk])
        present = held[talk] if is_optional else True
        slots.append(model.new_optional_fixed_size_interval_var(start, length, present, ""))
        starts.append(start)
    model.add_no_overlap(slots)
    model.maximize(sum(held))
    return model, {"held": held, "starts": starts}


def talks_by_the_hour(lengths, day, only_once=True):
    """Whether a talk is held is a sum here, and not a boolean."""
    model = CpModel()
    at = [[model.new_bool_var("") for _ in range(day - length + 1)] for length in lengths]
    if only_once:
        for hours in at:
            model.add_at_most_one(hours)
    for now in range(day):
        running = [hours[max(0, now - n + 1) : now + 1] for hours, n in zip(at, lengths)]
        model.add(sum(map(sum, running)) <= 1)
    model.maximize(sum(map(sum, at)))
    starts = [sum(hour * chosen for hour, chosen in enumerate(hours)) for hours in at]
    return model, {"starts": starts, "held": [sum(hours) for hours in at]}


def start_if_held(model, decisions, lengths, day):
    counted = []
    for is_held, start in zip(decisions["held"], decisions["starts"]):
        value = model.new_int_var(-99, 99, "")
        model.add(value == start).only_enforce_if(is_held)
        model.add(value == 0).only_enforce_if(~is_held)
        counted.append(value)
    return decisions["held"] + counted


@pytest.mark.parametrize("build", [partial(talks, spare=2), talks_by_the_hour])
def test_the_start_of_a_talk_that_is_left_out_means_nothing(build):
    assert not check(build, talks, TALKS, meaning=None)
    assert check(build, talks, TALKS, start_if_held).proved


def test_a_counter_example_is_in_terms_of_the_decisions():
    diagnosis = check(partial(talks, is_optional=False), talks, [([2, 2], 4)], start_if_held)
    assert diagnosis.mistake == "too tight"
    assert "A legal solution: held0=" in diagnosis.message
    assert "model.add_no_overlap(slots)" in diagnosis.message


def test_a_decision_that_meaning_needs_as_a_boolean_may_not_exceed_1():
    diagnosis = check(partial(talks_by_the_hour, only_once=False), talks, TALKS, start_if_held)
    assert diagnosis.mistakes == ("illegal value",)
    assert "can only be 0 or 1" in diagnosis.message


# Jobs on one machine, within a horizon.

JOBS = [([1, 2],), ([2, 1, 2],)]


def jobs(lengths, spare=0):
    model = CpModel()
    horizon = sum(lengths) + spare
    starts = [model.new_int_var(0, horizon - length, "") for length in lengths]
    model.add_no_overlap(map(partial(model.new_fixed_size_interval_var, name=""), starts, lengths))
    return model, starts


def within_our_horizon(model, starts, lengths):
    for start, length in zip(starts, lengths):
        model.add(start + length <= sum(lengths))
    return starts


def test_a_longer_horizon_passes_under_meaning():
    assert check(partial(jobs, spare=9), jobs, JOBS, within_our_horizon).proved


def test_a_shorter_horizon_is_too_tight_under_meaning():
    reference = partial(jobs, spare=1)

    def within_that(model, starts, lengths):
        return within_our_horizon(model, starts, [*lengths, 1])

    diagnosis = check(jobs, reference, JOBS, within_that)
    assert diagnosis.mistake == "too tight"
    assert None not in diagnosis.example  # a part of it might fit a plan that is ruled out


def test_a_value_that_is_merely_out_of_range_hints_at_meaning():
    diagnosis = check(partial(jobs, spare=9), jobs, JOBS, meaning=None)
    assert diagnosis.mistakes == ("illegal value",)
    assert "`meaning`" in diagnosis.message


def test_a_negative_start_gets_no_hint_at_meaning():
    diagnosis = check(partial(talks, spare=2), talks, TALKS, meaning=None)
    assert "`meaning`" not in str(diagnosis)


# Guests at tables, whose numbers do not matter.

RIVALS = [([(0, 1), (1, 2)],), ([(0, 3)],)]


def seating(rivals, fixed=()):
    model = CpModel()
    table = [model.new_int_var(0, 2, "") for _ in range(4)]
    for a, b in rivals:
        model.add(table[a] != table[b])
    for guest in fixed:
        model.add(table[guest] == guest)
    return model, numpy.array(table).reshape(2, 2)


def who_sits_together(model, tables, rivals):
    together = []
    for one, other in combinations(tables.flat, 2):
        is_same = model.new_bool_var("")
        model.add(one == other).only_enforce_if(is_same)
        model.add(one != other).only_enforce_if(~is_same)
        together.append(is_same)
    return together


def test_sound_symmetry_breaking_passes_even_as_a_flat_list():
    def build(rivals):
        model, tables = seating(rivals, fixed=[0])
        return model, list(tables.flat)

    assert check(build, seating, RIVALS, who_sits_together).proved


def test_unsound_symmetry_breaking_is_caught():
    diagnosis = check(partial(seating, fixed=[0, 1]), seating, RIVALS, who_sits_together)
    assert diagnosis.mistakes == ("too tight",)
    assert diagnosis.findings[0].instance == RIVALS[1]


def test_meaning_leaves_the_authors_own_model_alone():
    built = seating(*RIVALS[0])
    check(lambda _: built, seating, RIVALS[:1], who_sits_together)
    assert len(built[0].proto.variables) == 4


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("meaning fails on instance 1: .*ZeroDivisionError", lambda *_: 1 / 0),
        ("meaning fails on instance 1: .*NoneType", lambda *_: None),
        ("meaning must be a function", [1]),
    ],
)
def test_a_fault_of_meaning_is_the_references(words, meaning):
    with pytest.raises(cpmodel.InputError, match=words):
        check(jobs, jobs, JOBS, meaning)


@pytest.mark.parametrize("error", [KeyError, SystemExit])
def test_a_meaning_that_fails_on_one_model_gives_away_nothing_of_the_reference(error):
    def meaning(model, starts, lengths):
        if starts[0].domain.max() > 5:
            raise error("a secret")
        return starts

    with pytest.raises(cpmodel.InputError) as caught:
        check(partial(jobs, spare=9), jobs, JOBS, meaning)
    assert str(caught.value) == (
        f"the reference's meaning fails on this model's decisions: it raised {error.__name__}"
    )


def two_amounts(most=3, has_objective=False):
    model = CpModel()
    amounts = [model.new_int_var(0, 3, "") for _ in range(2)]
    model.add(sum(amounts) <= most)
    if has_objective:
        model.maximize(sum(amounts))
    return model, amounts


def total_up_to_3(model, amounts):
    total = model.new_int_var(0, 3, "total")
    model.add(total == sum(amounts))
    return [total]


def test_solutions_that_do_not_fit_meanings_ranges_leave_no_proof():
    assert check(partial(two_amounts), two_amounts, [()], total_up_to_3).proved
    diagnosis = check(partial(two_amounts, most=6), two_amounts, [()], total_up_to_3)
    assert not diagnosis.proved
    assert "were not judged" in diagnosis.message


def test_an_illegal_answer_cannot_hide_behind_meaning():
    reference = partial(two_amounts, has_objective=True)
    diagnosis = check(partial(reference, most=6), reference, [()], total_up_to_3)
    assert diagnosis.mistakes == ("too loose",)
    assert diagnosis.example == (3, 3)


def test_too_few_labels_are_shown_where_they_were_made():
    def build(rivals):
        model = CpModel()
        return model, [model.new_int_var(0, 1, "") for _ in range(4)]

    diagnosis = check(build, seating, [([],)], who_sits_together)
    assert "model.new_int_var(0, 1" in diagnosis.message


def apart_and_few(count, by_used_tables, first_may_share=False):
    """Guests who sit at as few tables as they can, where the first three are rivals."""
    model = CpModel()
    tables = [model.new_int_var(0, count - 1, f"table{guest}") for guest in range(count)]
    for one, other in combinations(tables[first_may_share:3], 2):
        model.add(one != other)
    if not by_used_tables:
        last = model.new_int_var(0, count - 1, "")
        model.add_max_equality(last, tables)
        model.minimize(last + 1)
        return model, numpy.array(tables)
    used = [model.new_bool_var("") for _ in range(count)]
    for table in tables:
        for number, is_used in enumerate(used):
            model.add(table != number).only_enforce_if(~is_used)
    model.minimize(sum(used))
    return model, tables


@slow
@pytest.mark.parametrize("first_may_share", [False, True])
def test_poor_solutions_whose_values_are_hard_to_prove_do_not_make_a_model_slow(first_may_share):
    build = partial(apart_and_few, by_used_tables=True, first_may_share=first_may_share)
    reference = partial(apart_and_few, by_used_tables=False)
    diagnosis = check(build, reference, [(11,)], who_sits_together)
    assert diagnosis.mistake == ("too loose" if first_may_share else None)
    assert first_may_share or "too hard to prove" in diagnosis.message
