"""Lessons 1 to 4 show what they say, and what they say without showing it is true."""

import re
import runpy
from ast import literal_eval

import pytest
from course_support import COURSE, names_before, numbers, run_lesson, source
from ortools.sat.python import cp_model
from support import slow

from cpmodel.grid import cell_name


def solver_for(model):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model) == cp_model.OPTIMAL
    return solver


@slow
def test_lesson_1_shows_what_it_says(tmp_path):
    output = run_lesson("1_model.py", tmp_path)
    assert "The score: 113" in output
    [any_grid], [best] = numbers(r"^OPTIMAL with the score (\d+)", output)
    assert any_grid < best
    assert re.search(r"INFEASIBLE\nFEASIBLE with.*\nUNKNOWN", output)


def test_lesson_1_marks_the_cell_that_it_names():
    text = source(COURSE / "1_model.py")
    [[marked]] = numbers(r"marked=\[(\d+)\]", text)
    assert f"**{cell_name(int(marked))}**" in text


@slow
def test_lesson_2_shows_what_it_says(tmp_path):
    output = run_lesson("2_logic.py", tmp_path)
    assert re.search(r"^if: .*\nor: .*\nmax: .*\na == 1\n", output)
    assert re.search(r"or: Invalid boolean literal.*\nif: Invalid boolean literal", output)
    assert re.search(r"One direction.*\(3, 0\).*\(4, 0\)", output)
    assert "(a, big) = (1, 0) (2, 0) (3, 1) (4, 1)" in output
    [one_way], [both_ways] = numbers(r"has (\d) high digits", output)
    assert one_way > 2
    assert both_ways == 2
    broken, scores = zip(*numbers(r"(\d) wishes broken, score (\d+)", output))
    assert broken[0] > broken[1] > broken[2]
    assert scores[0] > scores[1] > scores[2]


@pytest.mark.parametrize(
    "python",
    ["a > 1 and b > 1", "not a > 1", "min(a, b)", "abs(a)", "any([a > 1, b > 1])", "1 <= a <= 5"],
)
def test_python_cannot_ask_about_a_variable(python):
    model = cp_model.CpModel()
    variables = {name: model.new_int_var(1, 9, name) for name in "ab"}
    with pytest.raises(NotImplementedError):
        eval(python, variables)


@pytest.mark.parametrize("python", ["~(a >= 3)", "sum([a >= 3, a <= 5])"])
def test_a_comparison_cannot_be_negated_or_counted(python):
    with pytest.raises(TypeError):
        eval(python, {"a": cp_model.CpModel().new_int_var(1, 9, "a")})


def test_a_line_that_fails_leaves_half_a_constraint_behind():
    model = cp_model.CpModel()
    a = model.new_int_var(1, 9, "a")
    with pytest.raises(TypeError):
        model.add(a == 1).only_enforce_if(a >= 3)
    model.maximize(a)
    assert solver_for(model).value(a) == 1


@slow
def test_lesson_3a_shows_what_it_says(tmp_path):
    output = run_lesson("3a_blank_page.py", tmp_path)
    assert "int gives 114 and round 115" in output
    assert re.search(r"Not linked: {'stools': 7.*'lathe': 0}", output)
    assert re.search(r"Linked: +{'stools': 0.*'lathe': 0}", output)
    assert "make:  [1, 4, 4]\nstock: [0, 3, 0]" in output


def test_plus_makes_a_new_sum_but_plus_equals_changes_the_old_one():
    model = cp_model.CpModel()
    a, b, c = (model.new_int_var(0, 9, name) for name in "abc")
    total = a + b
    earlier = total
    total = total + c
    assert str(earlier) == "(a + b)"
    total = a + b
    earlier = total
    total += c
    assert str(earlier) == "(a + b + c)"


@pytest.mark.parametrize(("number", "expected"), [(7, (2, 1)), (-7, (-2, -1))])
def test_division_and_modulo_round_toward_zero(number, expected):
    model = cp_model.CpModel()
    a = model.new_int_var(number, number, "")
    quotient = model.new_int_var(-9, 9, "")
    remainder = model.new_int_var(-9, 9, "")
    model.add_division_equality(quotient, a, 3)
    model.add_modulo_equality(remainder, a, 3)
    solver = solver_for(model)
    assert (solver.value(quotient), solver.value(remainder)) == expected


@slow
def test_lesson_3b_shows_what_it_says(tmp_path):
    output = run_lesson("3b_which_and_when.py", tmp_path)
    assert re.search(r"one copy kept: \[0(, [01]){4}\]", output)
    assert "starts: [4, 1, 2] objective: 14.0\nobjective: 14.0" in output
    [[first, second, _]] = numbers(r"starts: \[(\d), (\d), (\d)\] objective: 5", output)
    assert first + 4 <= second or second + 1 <= first


def test_lesson_3b_s_recipe_for_a_second_aim_works():
    names = names_before("3b_which_and_when.py", "Jobs 0 and 1 would need")
    model, makespan = names["model"], names["makespan"]
    solver = solver_for(model)
    recipe = re.search(r"`(model.add\(makespan ==.*?)`", source(COURSE / "3b_which_and_when.py"))
    eval(recipe[1], {"model": model, "makespan": makespan, "solver": solver})
    model.minimize(sum(names["end"]))
    assert solver_for(model).value(makespan) == 5


def test_a_sum_of_booleans_starts_an_interval_only_through_a_linked_variable():
    names = names_before("3b_which_and_when.py", "## Symmetry")
    model, formula = names["model"], names["bike_of"][0]
    with pytest.raises(TypeError):
        model.clone().new_fixed_size_interval_var(formula, 2, "")
    start = model.new_int_var(0, 4, "")
    model.add(start == formula)
    model.new_fixed_size_interval_var(start, 2, "")
    solver = solver_for(model)
    assert solver.value(start) == solver.value(formula)


class SolutionCounter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1


@pytest.mark.parametrize(
    ("next_line", "expected"),
    [("for earlier, later in", 40), ("model.add(bike_of[0] == 0)", 4), ("With one copy", 2)],
)
def test_each_rule_against_symmetry_leaves_as_many_as_is_said(next_line, expected):
    names = names_before("3b_which_and_when.py", next_line)
    model = names["model"]
    model.clear_objective()
    model.add(sum(names["used"]) == 2)
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.catch_sigint_signal = False
    counter = SolutionCounter()
    assert solver.solve(model, counter) == cp_model.OPTIMAL
    assert counter.count == expected


@slow
def test_lesson_3c_shows_what_it_says(tmp_path):
    output = run_lesson("3c_routes.py", tmp_path)
    assert numbers(r"cost: (\d+)", output) == [[22], [18], [25], [28], [31], [22]]
    plans = [literal_eval(routes) for routes in re.findall(r"routes: (.*) cost", output)]
    [everyone], [by_post], two, within_limit, together, waiting = plans
    shared = two + within_limit
    assert any({2, 4} <= set(route) for route in together)
    assert not any({2, 4} <= set(route) for route in within_limit)
    assert waiting == [[0, 1, 2, 4, 3, 0]]  # it reaches customer 2 at minute 4
    assert set(everyone) == {0, 1, 2, 3, 4}
    assert set(by_post) == {0, 1, 2, 3}

    kilos = [0, 3, 4, 2, 1]
    loads = []
    for route in shared:
        loads.append(sum(kilos[place] for place in route))
    assert sorted(loads[:2]) == [3, 7]  # before the limit of 6
    assert sorted(loads[2:]) == [4, 6]


def test_carrying_time_with_equals_makes_the_courier_ride_further(capsys):
    text = source(COURSE / "3c_routes.py").partition("# ## Exercise")[0]
    exec(text.replace("time[b] >= time[a]", "time[b] == time[a]"), {})
    assert capsys.readouterr().out.endswith("cost: 28.0\n")


def test_a_balance_on_the_legs_into_the_depot_leaves_no_solution():
    names = names_before("3c_routes.py", "## Two stops")
    model, leg, load = names["model"], names["leg"], names["load"]
    for customer in names["CUSTOMERS"]:
        model.add(load[customer] == 0).only_enforce_if(leg[customer, 0])
    with pytest.raises(AssertionError, match="INFEASIBLE"):
        names["solved"](model)


@pytest.mark.parametrize(
    ("solution", "call", "best"),
    [
        ("1_model.py", "knapsack([6, 5, 4], [4, 3, 2], 5)", 9),
        ("3a_blank_page.py", "bakery([4.5, 7.25], [0.5, 0.75], [3, 10], 3, 4)", 1900),  # pence
        ("3b_which_and_when.py", "exams(5, [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]])", 3),
        ("3b_which_and_when.py", "job_shop(THREE_JOBS, 14)", 9),
        ("3c_routes.py", "deliveries(MINUTES, {1: 5, 2: 3, 3: 4}, {3: 9}, 2)", 15),
    ],
)
def test_an_exercise_s_example_has_the_answer_that_is_given(solution, call, best):
    names = runpy.run_path(str(COURSE / "solutions" / solution))
    model, _ = eval(call, names)
    assert solver_for(model).objective_value == best


# Each of these is impossible, when `one` is 1 and both tasks take up the same hours.
IMPOSSIBLE = [
    "model.add_all_different([one, one])",
    "model.add_bool_or([~one])",
    "model.add_exactly_one([one, one])",
    "model.add_at_most_one([one, one])",
    "model.add_max_equality(one, [one, 2])",
    "model.add_abs_equality(one, one - 3)",
    "model.add_element(one, [5, 6], one)",
    "model.add_multiplication_equality(one + 1, [one, one])",
    "model.add_division_equality(one, one, 3)",
    "model.add_modulo_equality(one, one + 1, 3)",
    "model.add_allowed_assignments([one], [(0,)])",
    "model.add_no_overlap([task, other_task])",
    "model.add_cumulative([task, other_task], [1, 1], 1)",
    "model.add_circuit([(0, 1, one), (1, 0, ~one)])",
    "model.add_multiple_circuit([(0, 1, one), (1, 0, ~one)])",
]


@pytest.mark.parametrize("constraint", IMPOSSIBLE)
def test_any_constraint_of_the_lessons_can_go_behind_a_switch(constraint):
    model = cp_model.CpModel()
    one = model.new_bool_var("")
    model.add(one == 1)
    task = model.new_fixed_size_interval_var(one, 2, "")
    other_task = model.new_fixed_size_interval_var(one, 2, "")
    switch = model.new_bool_var("")
    names = {"model": model, "one": one, "task": task, "other_task": other_task}
    eval(constraint, names).only_enforce_if(switch)
    model.maximize(switch)
    assert solver_for(model).value(switch) == 0


@slow
def test_lesson_4_shows_what_it_says(tmp_path):
    output = run_lesson("4_debugging.py", tmp_path)
    assert "[2, 2] too loose: [] too tight: []" in output
    for first_talk, second_talk in numbers(r"too \w+: \[\((\d), (\d)\)", output):
        assert second_talk < first_talk
    assert 'the rule "one talk at a time"' in output
    core = "'Ann is before Bob', 'Bob is before Cat', 'Cat starts by 11', 'Dev starts by 11']"
    assert f"['one at a time', {core}" in output
    assert re.search(r"Drop: \['[^']+'\]", output)
    [[core_size, conflict_size]] = numbers(r"the core has (\d+), and needs only (\d+)", output)
    assert core_size > conflict_size


@slow
def test_lesson_4b_shows_what_it_says(capsys):
    # A limit on work takes the place of the clock, so that a busy machine gets as far.
    text = source(COURSE / "4b_real_size.py").replace("seconds=10", "seconds=7")
    exec(text.replace("max_time_in_seconds = seconds", "max_deterministic_time = seconds / 5"), {})
    output = capsys.readouterr().out
    runs = numbers(r"^\w+: cost (\d+), bound (\d+), gap ([\d.]+)%", output)
    (cost, bound, gap), (team_cost, team_bound, team_gap) = runs[:2]
    assert gap > 40
    assert team_gap < gap / 2
    assert team_bound - bound > cost - team_cost

    [[hint_cost]] = numbers(r"The hint costs (\d+)", output)
    assert runs[-1][0] <= hint_cost
    assert "UNKNOWN with no plan" in output or runs[2][0] > 1.2 * hint_cost
