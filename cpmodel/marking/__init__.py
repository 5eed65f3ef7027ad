"""Marking a class: find each student's work, run it safely, and write one row for each hand-in.

checking/ judges a model, and docs/checking.md has the rules for the rest. Three kinds of process
share the work, so that no hand-in can stop the others.

The command:

    handins.py         which entries of a folder are hand-ins
    marking.py         shares them among the workers, with scheme.py for what they have in common
    marks.py           a row of the marks, and marks_file.py for the file of them

A worker, which has imported the checker, and runs nobody's code itself:

    reference_file.py  reads the reference, once
    one_handin.py      makes one hand-in's row, with privacy.py for the paths in its feedback
    work.py            tells the student's own files from the rest
    copies.py          the scratch copy, and zips. folders.py lists what to copy
    isolation.py       starts a child, and watches its memory

A child, which runs one file and is never used again:

    examining.py       the verdict on that file
    running.py         runs its top-level statements
    guard.py           keeps it inside its scratch folder
    logbook.py         records where it was, in case it dies
"""
