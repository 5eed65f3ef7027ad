"""Finding each student's work, and copying it to scratch. Nothing here runs anybody's code.

handins.py  which entries of a class's folder are hand-ins
work.py     which files of a hand-in are the student's own models
copies.py   the scratch copy, within its limits, and zips
folders.py  listing a folder
"""
