"""The table of the exercises, and `check`, which tries a student's function on one of them.

A lesson must run to its end while its exercises are still wrong. So whatever goes wrong in a
student's function comes back as feedback, and only a wrong call of `check` itself is raised.
"""

from collections.abc import Callable

from cpmodel.course import (
    branch_and_bound,
    infeasibility,
    knapsack_prices,
    learning,
    redundancy,
    references,
    searches,
)
from cpmodel.course.feedback import Feedback, NotYet, StudentFunction, is_unwritten
from cpmodel.course.problems import bakery, deliveries, exams, job_shop, knapsack, rotas, rows, team
from cpmodel.errors import InputError
from cpmodel.system.tracebacks import describe_error

ExerciseCheck = Callable[[StudentFunction], str]  # returns its praise, or raises NotYet

# In the order of the lessons.
EXERCISES: dict[str, ExerciseCheck] = {
    "knapsack": knapsack.KNAPSACK.check,
    "sudoku": references.SUDOKU.check,
    "dots": rows.DOTS.check,
    "rises": rows.RISES.check,
    "rota": rotas.ROTA.check,
    "wishes": rotas.WISHES.check,
    "bakery": bakery.BAKERY.check,
    "exams": exams.EXAMS.check,
    "job shop": job_shop.JOB_SHOP.check,
    "deliveries": deliveries.DELIVERIES.check,
    "team": team.TEAM.check,
    "timetable": infeasibility.check_timetable,
    "repair": infeasibility.check_repair,
    "search": searches.check_search,
    "choose": searches.check_choose,
    "propagate": searches.check_propagate,
    "fractions": branch_and_bound.check_fractions,
    "branch and bound": branch_and_bound.check_branch_and_bound,
    "limits": knapsack_prices.check_limits,
    "redundant": redundancy.check_redundant,
    "blame": learning.check_blame,
}


def check(exercise: str, answer: StudentFunction) -> Feedback:
    """Check your answer to an exercise of the course.

    Args:
        exercise: Its name, as the lesson gives it.
        answer: Your function.

    Returns:
        Feedback, which is true if the answer is right, and prints as "Correct", or as "Not yet"
        and the reason. An error in your function is such a reason, and is not raised.

    Raises:
        InputError: If there is no such exercise, or `answer` is not a function.

    >>> check("choose", lambda grid: -1)
    Not yet. Return the number of one cell, from 0 to 80. Your function returned -1.
    """
    check_answer = EXERCISES.get(exercise)
    if check_answer is None:
        raise InputError(f"there is no exercise {exercise!r}: choose from {', '.join(EXERCISES)}")
    if not callable(answer):
        raise InputError("check takes your function itself: write its name with no brackets")
    try:
        return Feedback(True, check_answer(answer))
    except NotYet as reason:
        return Feedback(False, str(reason))
    except Exception as error:
        if is_unwritten(error):
            return Feedback(False, f'The exercise "{exercise}" is waiting for your code.')
        return Feedback(False, f"Your function stopped with an error: {describe_error(error)}")
