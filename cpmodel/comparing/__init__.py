"""Time solvers and outside programs on the same puzzles, and report what the times show.

Each solver is set against the first one named, puzzle by puzzle. docs/comparing.md has the method.
Read the code in this order:

    measurements.py   the data: a row for each puzzle, solver and repeat
    measuring/        how those rows are measured
    times.py          from the rows to one time for each solver on each puzzle
    ratios.py         the statistics: how many times as fast one solver is as another
    report/           the table, the sentences and the charts

The entry points for Python are compare.py, the `Comparison` of results.py, saving.py and
loading.py. versions.py says which software was measured.
"""
