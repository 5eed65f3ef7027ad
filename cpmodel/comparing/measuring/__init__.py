"""Run the solvers fairly, check their answers, and keep a row for every run.

timed_solvers.py   our solvers, the user's functions and outside programs, behind one interface
experiment.py      the order of the runs
sweep.py           the puzzles that `compare` makes for itself
"""
