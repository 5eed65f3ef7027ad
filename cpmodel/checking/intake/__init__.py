"""The call of a user's `build`, and advice on what goes wrong there.

Read it in this order:

    building.py         calling `build`, and taking apart what it returns
    recording.py        noting which line made each constraint
    meaning.py          applying the teacher's `meaning` to the decisions
    advice.py           advice on an error, with truth_advice.py for `if`, `and` and `or`
    invalid_models.py   advice on a model that CP-SAT refuses
    hints.py            advice on Python that raises no error, but does not do what was meant
"""
