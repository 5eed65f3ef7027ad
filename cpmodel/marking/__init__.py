"""Marking a class: find each student's work, run it, and write one row for each hand-in.

checking/ judges a model, and docs/checking.md has the rules for the rest. Three kinds of process
share the work, so that no hand-in can stop the others.

The command:

    marking.py         shares the hand-ins among the workers. scheme.py has the settings
    marks.py           a row of the marks, and marks_file.py for the file of them

A worker, which has imported the checker, and runs nobody's code itself:

    reference_file.py  reads the reference, once
    one_handin.py      makes one hand-in's row, with privacy.py for the paths in its feedback
    finding/           tells the student's own files from the rest, and copies them
    isolation.py       starts a child, and watches its memory

A child, which runs one file and is never used again:

    examining.py       the verdict on that file
    running.py         runs its top-level statements
    guard.py           stops it from starting a program, or changing a file outside its folder
    logbook.py         records where it was, in case it dies
"""
