"""Run the named solvers on a puzzle, and return an answer that has been checked.

No solver is trusted. Each one's work on a puzzle is a `Run`, which is only a claim. The runs are
then checked against the rules and against each other, and what they show together is the `Result`.

Read it in this order:

    solve.py       solve(): run each solver in turn, and check the runs
    crosscheck.py  the check of our own solvers' runs
    builtin.py     our solvers by name, and the runners that call cp/ and dfs/
    solvers.py     from what the user wrote, such as "cp+num_workers=8", to runners
    own.py         the runner for a function of one's own, which lives in a worker process
    in_worker.py   what happens in that process
    referee.py     the verdict on a solver of one's own

report.py, data.py and trace_chart.py show a result: to a person, to a program, and as a chart.
"""
