"""Run outside programs, and judge them as the contest would.

Read the files in this order:

    programs.py   finding a program, or saying why it cannot be run
    attempts.py   one run on one puzzle, and its verdict
    stress.py     cases that are likely to find a fault, and making a failure small
    report.py     what `cpmodel stress` says
    cases.py      cases saved as a judge keeps them

The limits on time, memory and output are enforced by system/limits.py.
"""
