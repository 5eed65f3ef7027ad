"""The checks and the pictures for the lessons in docs/course: `print(check("rota", build))`.

A check never compares an answer with the worked solution. It tests the rule that the exercise
states, on many inputs, so that any right answer passes. Read the files in this order:

    exercises.py         `check`, and the table of all the exercises
    feedback.py          what a check says
    references.py        how a model is checked against a reference
    problems/            each modelling problem's reference and instances (lessons 1 to 4)

The other exercises ask for a function that works something out. Plain Python verifies its results:

    infeasibility.py     conflicts and repairs (lesson 4)
    searches.py          search and propagation, on the grids of small_grids.py (lesson 5)
    branch_and_bound.py  a bound and a search, on the knapsacks of knapsacks.py (lesson 6)
    knapsack_prices.py   prices, on the same knapsacks (lesson 6)
    redundancy.py        a redundant constraint (lesson 7)
    learning.py          a learnt clause (lesson 8)

pictures.py draws the lessons' schedules and routes.
"""

from cpmodel.course.exercises import check
from cpmodel.course.pictures import draw_routes, draw_schedule

__all__ = ["check", "draw_routes", "draw_schedule"]
