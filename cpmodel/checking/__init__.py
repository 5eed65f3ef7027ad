"""The checker, which compares somebody's model with a reference.

The two models share nothing but their decisions. A *point* is a value for each decision, and a
model either refuses a point or gives it a *cost*. The checker looks for a point on which the
models disagree. If it can list the points of both, that is a proof. If not, it tries samples.
Before it reports a point, it solves both models again with the decisions fixed at that point. So a
search that goes astray can miss a mistake, but its counter-examples are real.

Words that are used throughout:

    fix          to give a decision one value, in a copy of a model
    auxiliary    a variable that is not a decision, such as a makespan. Each model has its own
    rule         a constraint, or a variable's range. A *family* is the rules from one line
    settled      answered by CP-SAT with a proof, and not given up
    proto        a model as OR-Tools stores it, where variables and constraints go by their indexes
    presolve     CP-SAT's rewriting of a model into a simpler one, before it searches
    LP           the linear relaxation, from which CP-SAT gets bounds

For the idea alone, read checker.py, model/built_model.py and verdicts/instance_check.py. In this
list, each part imports only from those below it:

    checker.py   check_model(), and the order of its steps
    problem.py   the reference and its instances, made ready once for any number of models
    sudoku/      the default problem. No other part knows the grid
    wording/     the findings, put into words
    verdicts/    the comparison of the two models, which gives evidence
    points/      the searches for points to try, and for the reason that one is refused
    intake/      the call of a user's `build`, and advice on what goes wrong there
    model/       a built model, and the questions that can be put to it
"""
