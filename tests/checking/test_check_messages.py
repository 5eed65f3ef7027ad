"""What a message says: the counter-example, the instance's data, and the lines at fault."""

import linecache
import runpy
from functools import partial
from pathlib import Path

import pytest
from knapsack import check, knapsack, line_of
from ortools.sat.python.cp_model import CpModel


def test_a_pass_on_few_solutions_is_a_proof_that_counts_each_once():
    diagnosis = check()
    assert diagnosis.proved
    assert diagnosis.mistakes == ()
    assert diagnosis.seconds > 0
    assert str(diagnosis) == (  # 44 + 15
        "No mistake on these 2 instances. That is proved, by comparing every solution (59 in all)."
    )


def test_every_mistake_is_reported_in_the_references_terms():
    diagnosis = check(room=6, rule=lambda model, x: model.add(x[0] != 1), goal=CpModel.minimize)
    assert diagnosis.mistakes == ("too tight", "too loose", "wrong direction")
    tight, loose, _ = diagnosis.findings
    assert tight.example == (1, None, None)
    assert tight.instance == (3,)
    assert "the model does not allow x0=1, but the problem does." in tight.message
    assert sum(filter(None, loose.example)) == 6
    assert 'the rule "the room"' in loose.message
    assert "\n    The model's solution: x0=" in loose.message
    assert (diagnosis.message, diagnosis.example) == (tight.message, tight.example)


def not_one(model, x):
    model.add(x[0] != 1)


def in_camel_case(model, x):
    model.AddForbiddenAssignments([x[0]], [(1,)])


def around_a_generator(model, x):
    model.add_bool_and(is_not_one(model, amount) for amount in x[:1])


def is_not_one(model, amount):
    literal = model.new_bool_var("")
    model.add(amount != 1).only_enforce_if(literal)
    return literal


@pytest.mark.parametrize("rule", [not_one, in_camel_case, around_a_generator])
def test_too_tight_quotes_the_line_and_shows_a_legal_solution(rule):
    message = check(rule=rule).message
    assert f"\n    test_check_messages{line_of(rule, 1)}" in message
    assert "\n    A legal solution: x0=1, x1=0, x2=0\n" in message
    assert "the room" not in message


def test_a_line_in_a_helper_comes_with_the_line_that_called_it():
    message = check(rule=around_a_generator).message
    call = f"reached from test_check_messages{line_of(around_a_generator, 1)}"
    assert f"{line_of(is_not_one, 2)}\n      {call}" in message


def test_a_statement_on_several_lines_is_quoted_whole():
    def rule(model, x):
        model.add(
            x[0] != 1,
        )

    assert ": model.add(x[0] != 1, )" in check(rule=rule).message


def test_a_cloned_model_keeps_its_source_lines():
    def build(count):
        model, x = knapsack(count, rule=not_one)
        return model.clone(), x

    assert line_of(not_one, 1) in check(build).message


def test_a_range_that_is_too_narrow_is_shown_where_it_was_made():
    message = check(most=2).message
    assert "In the model, x1 can only be 0 to 2." in message
    assert line_of(knapsack, 2) in message


@pytest.mark.parametrize(
    ("name", "shown"), [("exam 1 in room 0", '"exam 1 in room 0"=1'), ("at[1, 0]", "at[1, 0]=1")]
)
def test_a_name_of_several_words_is_put_in_quotes(name, shown):
    def seated(most):
        model = CpModel()
        return model, [model.new_int_var(0, most, name)]

    message = check(lambda: seated(0), lambda: seated(1), [()]).message
    assert message.startswith(f"the model does not allow {shown}, but")


def test_counting_from_0_is_recognised():
    def slots(first):
        model = CpModel()
        return model, [model.new_int_var(first, first + 2, "slot") for _ in range(2)]

    assert "count from 0" in check(lambda: slots(0), lambda: slots(1), [()]).message


def contradiction(model, x):
    model.add(x[0] >= 2)
    model.add(x[1] <= 2)
    model.add(x[0] + x[1] <= 1)


@pytest.mark.parametrize("keep", ["all", "optimum"])
def test_a_model_with_no_solution_says_so_with_the_lines_that_conflict(keep):
    diagnosis = check(rule=contradiction, keep=keep)
    assert diagnosis.mistakes == ("too tight",)
    assert "solution at all" in diagnosis.message
    quoted = [line_of(contradiction, offset) in diagnosis.message for offset in (1, 2, 3)]
    assert quoted == [True, False, True]


def test_two_lines_of_one_kind_are_two_causes():
    def rule(model, x):
        model.add(x[0] != 1)
        model.add(x[1] != 2)

    assert check(rule=rule).mistakes == ("too tight", "too tight")


def test_the_constraints_of_one_loop_are_one_cause():
    def rule(model, x):
        for amount in x:
            model.add(amount != 1)

    assert check(rule=rule).mistakes == ("too tight",)


class Crate:
    def __init__(self, label):
        self.label = label


@pytest.mark.parametrize("changes", [{"room": 4}, {"room": 6}, {"goal": CpModel.minimize}])
def test_a_long_instance_is_given_in_full(changes):
    data = (list(range(40)), {"b": 1, "a": 2}, Crate("tea"))
    diagnosis = check(lambda *_: knapsack(2, **changes), lambda *_: knapsack(2), [data])
    call = f"build({list(range(40))}, {{'b': 1, 'a': 2}}, Crate({{'label': 'tea'}}))"
    assert f"\n    The instance: {call}" in diagnosis.message


def test_the_references_source_is_not_quoted():
    def reference(count):
        return knapsack(count, rule=not_one)

    diagnosis = check(reference=reference)
    assert diagnosis.mistakes == ("too loose",)
    assert "line" not in diagnosis.message


@pytest.mark.parametrize(
    ("file", "place"),
    [
        ("/tmp/ipykernel_81/3520.py", "line 2 of its cell"),
        ("hw1.ipynb, cell 3", "hw1.ipynb, cell 3, line 2"),
        ("<stdin-3>", "line 2"),
    ],
)
def test_a_cell_gets_no_made_up_file_name(file, place, monkeypatch):
    source = "def rule(model, x):\n    model.add(x[0] != 1)\n"
    monkeypatch.setitem(linecache.cache, file, (len(source), None, source.splitlines(True), file))
    names = {}
    exec(compile(source, file, "exec"), names)
    assert f"\n    {place}: model.add(x[0] != 1)" in check(rule=names["rule"]).message


def test_a_path_in_an_instance_is_shown_without_its_folders():
    data = (Path("/home/teacher/exam/costs.csv"),)
    message = check(lambda _: knapsack(2, room=4), lambda _: knapsack(2), [data]).message
    assert "costs.csv" in message
    assert "teacher" not in message


TEACHERS_FILE = """
from knapsack import knapsack

class Data:
    def price(self, item):
        return [4, 5, 6, 7][item]
    def forbid(self, model, amount):
        model.add(amount != 1)

def build(data):
    return knapsack(2)
"""


@pytest.mark.parametrize(
    "rule",
    [
        lambda data, model, x: data.price(x[0]),
        lambda data, model, x: data.forbid(model, x[0]),
    ],
)
def test_the_references_code_in_an_instance_is_not_quoted(rule, tmp_path):
    (tmp_path / "teachers.py").write_text(TEACHERS_FILE)
    names = runpy.run_path(str(tmp_path / "teachers.py"))

    def build(data):
        return knapsack(2, rule=partial(rule, data))

    feedback = str(check(build, names["build"], [(names["Data"](),)]))
    assert line_of(rule) in feedback
    assert "teachers" not in feedback


def two_numbers(rule=None, least=0):
    """Two different numbers up to 2, with the greatest sum."""
    model = CpModel()
    x = [model.new_int_var(least, 2, f"x{i}") for i in range(2)]
    model.add_all_different(x)
    if rule:
        rule(model, x)
    model.maximize(sum(x))
    return model, x


@pytest.mark.parametrize("first", [0, 1])
def test_a_lost_optimum_is_not_blamed_on_sound_symmetry_breaking(first):
    def rule(model, x):
        model.add(x[first] < x[1 - first])
        model.add(sum(x) <= 2)

    message = check(two_numbers, two_numbers, [()], keep="optimum", rule=rule).message
    assert line_of(rule, 2) in message
    assert line_of(rule, 1) not in message


def test_a_contradiction_that_comes_from_a_range_quotes_the_range():
    assert line_of(two_numbers, 3) in check(two_numbers, two_numbers, [()], least=2).message
