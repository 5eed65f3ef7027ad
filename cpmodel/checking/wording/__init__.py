"""The checker's findings, put into words.

Students read them, so they never quote the reference. The one exception is idle_rules.py, which
runs only when the reference is checked against itself.

    messages.py     a mistake, with its counter-example and the lines at fault
    grounds.py      a pass, and what it rests on
    idle_rules.py   the reference's rules that its instances never put to the test
"""
