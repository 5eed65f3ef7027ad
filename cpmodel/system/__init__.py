"""Processes, files and the machine. Nothing here knows about Sudoku.

Other people's code may hang, crash or exit, so it always runs in a process that we can end:

    processes.py   a group of processes that ends as one, and never outlives us
    workers.py     a Python process that calls functions for us
    parallel.py    `map` in several workers
    limits.py      an outside program, within limits on time and memory. launcher.py starts it

Running a user's file or notebook:

    scripts.py     runs it, one top-level statement at a time
    statements.py  splits its text into those statements. notebooks.py reads a notebook's cells
    tracebacks.py  says where it went wrong

files.py writes a file whole or not at all. cpu_time.py reads the CPU time of child processes.
importing.py and machine.py are small helpers.
"""
