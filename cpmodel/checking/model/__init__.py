"""A built model, and the questions that can be put to it.

Read it in this order:

    built_model.py     the constraints, the decisions and the objective, kept apart
    questions.py       the ways to ask CP-SAT something, and the parameters for each
    decisions.py       decisions of any shape, as one flat list
    costs.py           an objective in exact arithmetic, with single_precision.py for float32
    rules.py           a model as a list of rules, each of which can be dropped
    diagnosis.py       the result that a user gets

The rest are tools for those:

    linear.py          sums and conditions that can be put into any copy of a model
    source_lines.py    the lines that made a model, and how to quote them
    decomposition.py   two kinds of constraint that CP-SAT gets wrong, said another way
"""
