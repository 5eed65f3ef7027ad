"""What holds for every lesson and every exercise."""

import ast
import builtins
import re

import pytest
from course_support import LESSONS, WITH_EXERCISES, exercises_in, output_of, solution_of, source
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver
from support import slow

from cpmodel import InputError, generate
from cpmodel.course import check
from cpmodel.course.exercises import EXERCISES
from cpmodel.cp import build_model

each_lesson = pytest.mark.parametrize("lesson", WITH_EXERCISES, ids=lambda lesson: lesson.stem)


@slow
@each_lesson
def test_each_worked_solution_passes_its_checks(lesson, tmp_path):
    output = output_of(solution_of(lesson), tmp_path)
    assert output.count("Correct. ") == len(exercises_in(lesson)), output


def test_every_exercise_is_set_in_a_lesson():
    exercises = []
    for lesson in LESSONS:
        exercises += exercises_in(lesson)
    assert exercises == list(EXERCISES)


@each_lesson
def test_every_exercise_has_a_worked_solution(lesson):
    assert exercises_in(solution_of(lesson)) == exercises_in(lesson)


def names_used_in(path):
    """Return the functions that the code calls but does not define, and the attributes it uses."""
    called = set()
    defined = set()
    attributes = set()
    for node in ast.walk(ast.parse(source(path))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            called.add(node.func.id)
        elif isinstance(node, ast.FunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.arg):
            defined.add(node.arg)
        elif isinstance(node, ast.Attribute):
            attributes.add(node.attr)
    return (called - defined) | attributes


@each_lesson
def test_a_worked_solution_uses_only_what_the_lessons_have_shown(lesson):
    known = set()
    for part_of_python in (builtins, str, list, dict, set):
        known.update(dir(part_of_python))
    known.remove("add")  # a set's method, but a model's too
    for read_so_far in LESSONS[: LESSONS.index(lesson) + 1]:
        known |= names_used_in(read_so_far)
    assert names_used_in(solution_of(lesson)) - known == set()


@each_lesson
def test_every_solver_has_one_worker_and_leaves_ctrl_c_alone(lesson):
    for text in (source(lesson), source(solution_of(lesson))):
        solvers = len(re.findall(r"CpSolver\(\)(?!\.parameters)", text))
        assert text.count("parameters.num_workers = 1") == solvers
        assert text.count("parameters.catch_sigint_signal = False") == solvers
        assert not re.search(r"(?m)^ *(solver\.solve|lp\.Solve)\(", text)  # a status left unread


def solve_helpers():
    """Yield each function of the course that solves a model and returns a solver or values."""
    for lesson in WITH_EXERCISES:
        for path in (lesson, solution_of(lesson)):
            for node in ast.parse(source(path)).body:
                if isinstance(node, ast.FunctionDef) and node.name in ("solved", "best_values"):
                    yield pytest.param(node, id=f"{path.parent.name}/{path.stem}")


def impatient_solver():
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.stop_after_first_solution = True
    return solver


@pytest.mark.parametrize("helper", list(solve_helpers()))
def test_no_helper_of_a_lesson_throws_away_a_feasible_answer(helper, capsys, monkeypatch):
    monkeypatch.setattr(cp_model, "CpSolver", impatient_solver)
    names = {"cp_model": cp_model, "new_solver": impatient_solver}
    exec(ast.unparse(helper), names)
    (puzzle,) = generate(givens=26, seed=1)
    model, x = build_model(puzzle)
    if helper.name == "solved":
        assert names["solved"](model).objective_value > 0
    else:
        assert sum(names["best_values"](model, x.values())) == 81
    assert "may not be the best" in capsys.readouterr().out


@slow
@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_function_that_returns_nothing_is_told_so(exercise):
    feedback = check(exercise, lambda *arguments: None)
    assert not feedback
    assert "None" in str(feedback)
    assert "with an error" not in str(feedback)


def test_an_unknown_exercise_is_refused():
    with pytest.raises(InputError, match="choose from knapsack, sudoku"):
        check("rotas", min)


def test_a_result_in_place_of_a_function_is_refused():
    with pytest.raises(InputError, match="no brackets"):
        check("blame", 50)
