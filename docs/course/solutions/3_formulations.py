"""The exercise of lesson 3, solved. It runs the lesson first, for its functions."""

import runpy
from pathlib import Path

import cpmodel

lesson = runpy.run_path(str(Path(__file__).parent.parent / "3_formulations.py"))
puzzle, not_equal = lesson["puzzle"], lesson["not_equal"]
timed, SETTINGS = lesson["timed"], lesson["SETTINGS"]
print("\nThe exercise, solved:")


def build(puzzle, weights):
    model, cells = not_equal(puzzle, weights)
    for unit in cpmodel.UNITS:
        model.add(sum(cells[c] for c in unit) == 45)
    return model, cells


diagnosis = cpmodel.check_model(build)
if diagnosis:
    took = timed(build(puzzle, cpmodel.TARGET)[0], SETTINGS["more LP"], seconds=15)
    print("Not yet: it is sound, but no help." if took == "time-out" else f"Correct: {took}.")
else:
    print(diagnosis)
